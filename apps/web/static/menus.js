// The screens around a game: home, history, settings, and a study's.

import { attempt, button, capital, make, memory, paragraph, warn } from "./dom.js";
import { bindings, rebind } from "./keys.js";
import { dress, picture } from "./look.js";
import { showReview } from "./review.js";
import { askText, bar, dialog, show, showRules } from "./shell.js";

/** @import { App, Game } from "./types.js" */

/** @param {App} app */
export function showHome(app) {
  const { games, has_game, played, study } = app.hello;
  const index = Math.max(
    0,
    games.findIndex((own) => own.name === memory.get("game")),
  );
  const game = games[index];
  if (!game) throw new Error("there is no game on offer");
  if (study) return showStudy(app, game, study);
  const opponent = Math.max(0, game.opponents.indexOf(memory.get("opponent") ?? ""));
  /** @type {(opponent: number | null, isGuided?: boolean) => () => unknown} */
  const begin =
    (opponent, isGuided = false) =>
    () => {
      const start = () => app.play({ New: { game: index, opponent } }, isGuided);
      if (!has_game) return start();
      return dialog(
        "Give up your game?",
        [paragraph("The game in progress will be erased.")],
        [["Start a new one", start]],
        "Keep it",
      );
    };
  /** @type {(name: string, title: string, options: [string, string][]) => () => void} */
  const choose = (name, title, options) => () => {
    const set = (/** @type {string} */ value) => () => {
      memory.set(name, value);
      showHome(app);
    };
    dialog(
      title,
      [],
      options.map(([label, value]) => [label, set(value)]),
    );
  };
  const isNew = played === 0 && !has_game;
  const guided = button("Learn to play", begin(game.gentlest, true), {
    class: isNew ? "main" : "",
  });
  show(
    "menu",
    crest(game),
    make("h1", {}, games.length > 1 ? game.title : app.settings.title),
    has_game && button("Go on with your game", () => app.play("Look"), { class: "main" }),
    isNew && guided,
    button("New game", begin(opponent), { class: has_game || isNew ? "" : "main" }),
    button(
      `Opponent: ${game.opponents[opponent]}`,
      choose(
        "opponent",
        "Opponent",
        game.opponents.map((own) => [capital(own), own]),
      ),
    ),
    games.length > 1 &&
      button(
        `Game: ${game.title}`,
        choose(
          "game",
          "Game",
          games.map((own) => [own.title, own.name]),
        ),
      ),
    game.seats > 1 && button("Play a friend here", begin(null)),
    !isNew && guided,
    make(
      "div",
      { class: "buttons" },
      button("Rules", () => showRules(game), { "data-command": "rules" }),
      button("History", () => showHistory(app, 0)),
      button("Settings", () => showSettings(app)),
    ),
  );
}

/** @param {Game} game */
function crest(game) {
  return make(
    "div",
    { class: "crest" },
    ...game.art.slice(0, 3).map((art) => picture(game, art, 96)),
  );
}

/**
 * @param {App} app
 * @param {Game} game
 * @param {NonNullable<App["hello"]["study"]>} study
 */
function showStudy(app, game, { consent, has_consented, games }) {
  const { played, has_game, player } = app.hello;
  const title = make("h1", {}, app.settings.title);
  const name = paragraph(`You are ${player}.`, "faint");
  if (!has_consented) {
    const agree = button("I agree to take part", () => app.ask("Consent").then(app.home));
    return show("menu", title, ...consent.split("\n").map((line) => paragraph(line)), name, agree);
  }
  const start = () => app.play({ New: { game: 0, opponent: 0 } }, played === 0 && !has_game);
  const next = button(
    `${has_game ? "Go on with" : "Start"} game ${played + 1} of ${games}`,
    start,
    { class: "main" },
  );
  const rules = button("Rules", () => showRules(game), { "data-command": "rules" });
  show(
    "menu",
    crest(game),
    title,
    played < games ? next : paragraph("That was your last game. Thank you."),
    rules,
    name,
  );
}

/**
 * @param {App} app
 * @param {number} skip
 */
async function showHistory(app, skip) {
  const { history, next } = await app.ask({ History: { skip } });
  const rows = history.map(({ number, game, started, opponent, standing }) => {
    const date =
      started &&
      new Date(1000 * started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = async () =>
      showReview(app, (await app.ask({ Review: { number, step: null } })).review, false);
    const outcome = ["Lost", "Drew", "Won"][(standing ?? 0) + 1];
    const row = button(`${outcome}${opponent ? ` against ${opponent}` : ""}`, open, {
      class: "row",
    });
    row.append(
      make("small", {}, [app.hello.games.length > 1 && game, date].filter(Boolean).join(", ")),
    );
    return row;
  });
  const file = make("input", { type: "file", hidden: "" });
  file.addEventListener("change", () => attempt(() => restore(app, file.files?.[0])));
  const backup = make(
    "div",
    { class: "buttons" },
    rows.length > 0 && button("Export", () => download(app)),
    app.hello.is_private && button("Import", () => file.click()),
  );
  const more = next !== null && button("Older games", () => showHistory(app, next));
  show(
    "menu list",
    bar(app, "History"),
    backup,
    file,
    rows.length === 0 && paragraph("You have not finished a game yet."),
    ...rows,
    more,
  );
}

/** @param {App} app */
async function download(app) {
  const pieces = [];
  for (let skip = /** @type {number | null} */ (0); skip !== null;) {
    const piece = await app.ask({ Export: { skip } });
    pieces.push(piece.text);
    skip = piece.next;
  }
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  make("a", { href, download: "games.ron" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {App} app
 * @param {File | undefined} file
 */
async function restore(app, file) {
  if (!file) return;
  if (file.size > 50e6) throw new Error("that file is too large to be a backup");
  const { message } = await app.ask({ Import: (await file.text()).normalize() });
  await showHistory(app, 0);
  warn(message);
}

/**
 * @param {App} app
 * @param {string} focus The setting to stay on.
 */
function showSettings(app, focus = "") {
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
    app.hello = await app.ask({ Name: name.normalize() });
    memory.set("name", app.hello.player);
    showSettings(app, "name");
  };
  const askName = () =>
    askText("Who is playing?", "Each name has its own games", hello.player, rename);
  const keys = Object.entries(bindings(settings)).map(([command, own]) => {
    const change = async () => {
      row.textContent = `${capital(command)}: press a key…`;
      await rebind(settings, command);
      showSettings(app, command);
    };
    const row = button(
      `${capital(command)}: ${own.map((key) => (key === " " ? "Space" : key)).join(", ")}`,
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
      ? button(`Name: ${hello.player}`, askName, at("name"))
      : paragraph(`You are ${hello.player}.`),
    make("h2", {}, "Keys"),
    ...keys,
    button("Go back to the usual keys", reset, at("reset")),
  );
}
