// The person's name, the language, the skin and the keys.

import { chips, linkField, pair } from "./controls.js";
import { button, capital, make, paragraph } from "./dom.js";
import { bindings, rebind } from "./keys.js";
import { dress } from "./look.js";
import { memory } from "./memory.js";
import { personName } from "./players.js";
import { redraw } from "./router.js";
import { askText, bar, dialog, show } from "./shell.js";
import { language, loadWords, say, t } from "./words.js";

/** @import { Choice } from "./shell.js" */
/** @import { App, Settings } from "./types.js" */

/**
 * Adds to the names that have games here, and returns them all.
 * @param {string[]} names
 * @returns {string[]}
 */
export function remember(names) {
  const all = [...new Set([...(memory.read("names") ?? []), ...names])];
  memory.write("names", all);
  return all;
}

/**
 * Turns to another of the people who share this device.
 * @param {App} app
 * @param {string} name
 */
export async function become(app, name) {
  const before = await app.ask("Status");
  app.status = await app.ask({ Name: name });
  if (before.played + before.unfinished.length > 0) remember([before.player]);
  memory.set("name", app.status.player);
}

/**
 * Gives the person a name, under which they keep their games.
 * @param {App} app
 * @param {string} name
 */
export async function rename(app, name) {
  const others = remember([]).filter((known) => known !== app.status.player);
  app.status = await app.ask({ Rename: name.normalize() });
  memory.write("names", others);
  memory.set("name", app.status.player);
}

/** @param {App} app */
export function showSettings(app) {
  const { settings, status } = app;
  const skins = ["", ...settings.skins.map((skin) => skin.name)];
  const setSkin = (/** @type {number} */ index) => {
    memory.set("skin", skins[index] ?? "");
    dress(settings);
    return redraw();
  };
  const askName = () =>
    askText(t("your-name"), t("your-name-help"), status.is_nameless ? "" : status.name, (name) =>
      rename(app, name).then(redraw),
    );
  const ownLink = new URL(`#${memory.get("token")}`, location.href).href;
  const showLink = () => dialog(t("own-link"), [paragraph(t("own-link-help")), linkField(ownLink)]);
  show(
    "menu list",
    bar(t("settings")),
    pair(t("name"), personName(status.name), status.may_rename ? askName : null),
    status.is_private && button(t("switch-player"), () => askWhoPlays(app)),
    !settings.edition && button(t("own-link"), showLink),
    languageChoice(settings),
    chips(
      t("look"),
      skins.map((name) => (name ? capital(say(name)) : t("automatic"))),
      Math.max(0, skins.indexOf(memory.get("skin") ?? "")),
      setSkin,
    ),
    keyChoice(app),
  );
}

/** @param {Settings} settings */
export function languageChoice(settings) {
  const tags = Object.keys(settings.languages);
  const set = async (/** @type {number} */ index) => {
    memory.set("language", tags[index] ?? "");
    await loadWords(settings);
    document.title = say(settings.title);
    await redraw();
  };
  const names = Object.values(settings.languages);
  return chips(t("language"), names, tags.indexOf(language), set, t("language-note").trim());
}

/** @param {App} app */
function askWhoPlays(app) {
  const turnTo = (/** @type {string} */ name) => become(app, name).then(redraw);
  const others = remember([]).filter((name) => name !== app.status.player);
  /** @type {Choice[]} */
  const known = others.map((name) => [personName(name), () => turnTo(name)]);
  const askNew = () => askText(t("who-plays"), t("who-plays-help"), "", turnTo);
  if (known.length === 0) askNew();
  else dialog(t("who-plays"), [], [...known, [t("someone-new"), askNew]], t("cancel"));
}

/** @param {App} app */
function keyChoice({ settings, games }) {
  const hasMarkers = games.some((game) => game.markers.length > 0);
  const bound = Object.entries(bindings(settings));
  const rows = bound
    .filter(([command]) => hasMarkers || command !== "mark")
    .map(([command, keys]) => {
      const change = async () => {
        row.lastElementChild?.replaceChildren(t("press-key"));
        await rebind(settings, command);
        await redraw();
      };
      const names = keys.map((key) => (key === " " ? "Space" : key));
      const row = pair(t("command", { command }), names.join(", "), change);
      return row;
    });
  const reset = () => {
    memory.set("keys", "");
    return redraw();
  };
  const usual = button(t("usual-keys"), reset, { "data-key": "reset" });
  return make("div", { class: "choice" }, make("h2", {}, t("keys")), ...rows, usual);
}
