// The skin, the person's name and the keys.

import { button, capital, make, memory, paragraph } from "./dom.js";
import { bindings, rebind } from "./keys.js";
import { dress } from "./look.js";
import { askText, bar, dialog, show } from "./shell.js";

/** @import { App } from "./types.js" */

/**
 * Adds to the names that have games here, and returns them all.
 * @param {string[]} names
 * @returns {string[]}
 */
export function remember(names) {
  const all = [...new Set([...JSON.parse(memory.get("names") || "[]"), ...names])];
  memory.set("names", JSON.stringify(all));
  return all;
}

/**
 * @param {App} app
 * @param {string} name
 */
export async function become(app, name) {
  const before = await app.ask("Hello");
  app.hello = await app.ask({ Name: name.normalize() });
  if (before.played + before.unfinished.length > 0) remember([before.player]);
  memory.set("name", app.hello.player);
}

/**
 * @param {App} app
 * @param {string} focus The setting to stay on.
 */
export function showSettings(app, focus = "") {
  const { settings, hello } = app;
  const at = (/** @type {string} */ name) => ({
    class: "row",
    ...(name === focus && { "data-first": "" }),
  });
  const skins = ["automatic", ...settings.skins.map((skin) => skin.name)];
  const skin = Math.max(0, skins.indexOf(memory.get("skin") ?? ""));
  const nextSkin = () => {
    memory.set("skin", skins[(skin + 1) % skins.length] ?? "");
    dress(settings);
    showSettings(app, "skin");
  };
  const rename = async (/** @type {string} */ name) => {
    await become(app, name);
    showSettings(app, "name");
  };
  const askName = () =>
    askText("Who is playing?", "Each name has its own games", hello.player, rename);
  const others = remember([]).filter((name) => name !== hello.player);
  /** @type {[string, () => unknown][]} */
  const known = others.map((name) => [name, () => rename(name)]);
  const chooseName = () =>
    known.length > 0
      ? dialog("Who is playing?", [], [...known, ["Someone new", askName]])
      : askName();
  const hasMarkers = hello.games.some((game) => game.markers.length > 0);
  const bound = Object.entries(bindings(settings)).filter(
    ([command]) => hasMarkers || command !== "mark",
  );
  const keys = bound.map(([command, assigned]) => {
    const change = async () => {
      row.textContent = `${capital(command)}: press a key…`;
      await rebind(settings, command);
      showSettings(app, command);
    };
    const row = button(
      `${capital(command)}: ${assigned.map((key) => (key === " " ? "Space" : key)).join(", ")}`,
      change,
      at(command),
    );
    return row;
  });
  const reset = () => {
    memory.set("keys", "");
    showSettings(app, "reset");
  };
  show(
    "menu list",
    bar(app, "Settings"),
    button(`Look: ${skins[skin]}`, nextSkin, at("skin")),
    hello.is_private
      ? button(`Name: ${hello.player}`, chooseName, at("name"))
      : paragraph(`You are ${hello.player}.`),
    make("h2", {}, "Keys"),
    ...keys,
    button("Go back to the usual keys", reset, at("reset")),
  );
}
