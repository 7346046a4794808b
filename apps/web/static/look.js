// Applying a skin, and drawing a token's art in it.

import { make } from "./dom.js";
import { memory } from "./memory.js";

/** @import { Art, Game, Settings, Skin } from "./types.js" */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
/** The longest side, in pixels, of a screen that gets the compact layout. */
const TINY = 420;
const isTiny = matchMedia(`(max-width: 330px) and (max-height: ${TINY}px)`);
/** @type {Skin | undefined} */
let skin;

/**
 * Takes the skin that the person chose, or else one that is as dark as their system.
 * @param {Settings} settings
 */
export function dress(settings) {
  const { skins } = settings;
  const root = document.documentElement;
  skin = skins.find((candidate) => candidate.name === memory.get("skin"));
  skin ??= skins.find((candidate) => candidate.dark === prefersDark.matches) ?? skins[0];
  prefersDark.onchange = () => dress(settings);
  if (!skin) return;
  root.removeAttribute("style");
  root.style.colorScheme = skin.dark ? "dark" : "light";
  /** @type {(name: string, value: string) => void} */
  const set = (name, value) => root.style.setProperty(`--${name}`, value);
  Object.entries(skin.colours).forEach(([name, value]) => set(name, value));
  Object.entries(skin.fonts).forEach(([name, value]) => set(`${name}-font`, value));
  for (const [name, layout] of Object.entries({
    portrait: skin.portrait,
    landscape: skin.landscape,
  })) {
    if (!layout) continue;
    set(`${name}-areas`, layout.areas.map((row) => `"${row}"`).join(" "));
    set(`${name}-columns`, layout.columns);
    set(`${name}-rows`, layout.rows);
  }
  // A build for a tiny screen keeps to that size in a larger window.
  const longest = settings.screen ? Math.max(...settings.screen) : Infinity;
  if (longest <= TINY) set("widest", `${longest}px`);
  root.classList.toggle("tiny", longest <= TINY || isTiny.matches);
  isTiny.onchange = prefersDark.onchange;
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", skin.colours["page"] ?? "");
}

/**
 * The skin's smallest image that is sharp at this size, or the game's drawing, or its sign on a tile.
 * @param {Game} game
 * @param {Art} art
 * @param {number} side In CSS pixels.
 */
export function picture(game, art, side) {
  const images = [...(skin?.images[`${game.name}/${art.name}`] ?? [])].sort((a, b) => a[0] - b[0]);
  const image = images.find(([pixels]) => pixels >= side * devicePixelRatio) ?? images.pop();
  const src = image?.[1] ?? (art.svg && `data:image/svg+xml,${encodeURIComponent(art.svg)}`);
  if (src) return make("img", { class: "art", src, alt: "", draggable: "false" });
  // A tile is its own frame, so a sign needs no ring or brackets.
  const sign = (art.pictures[0]?.[0] ?? "?").normalize("NFKC").replace(/^\[(.+)\]$/, "$1");
  const tile = make("span", { class: `art tile ${art.tone}`, "aria-hidden": "true" }, sign);
  tile.style.background = `var(--${art.tone.toLowerCase()})`;
  return tile;
}

/**
 * A few of a game's pieces, as its picture. A game with none has its initial.
 * @param {Game} game
 */
export function emblem(game, kind = "") {
  const named = game.emblem.flatMap((name) => game.art.find((art) => art.name === name) ?? []);
  const pieces = (named.length > 0 ? named : game.art).slice(0, 3);
  const pictures = pieces.map((art) => picture(game, art, kind ? 96 : 48));
  const initial = pieces.length === 0 && make("span", { class: "initial" }, [...game.title][0]);
  return make("span", { class: `emblem ${kind}`, "aria-hidden": "true" }, ...pictures, initial);
}
