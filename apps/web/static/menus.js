// The home screen, and a study's.

import { button, capital, make, memory, paragraph } from "./dom.js";
import { showHistory } from "./history.js";
import { picture } from "./look.js";
import { showSettings } from "./settings.js";
import { dialog, show, showRules } from "./shell.js";

/** @import { App, Game } from "./types.js" */

/** @param {App} app */
export function showHome(app) {
  const { games, unfinished, played, study, remote } = app.hello;
  const index = Math.max(
    0,
    games.findIndex((offered) => offered.name === memory.get("game")),
  );
  const game = games[index];
  if (!game) throw new Error("there is no game on offer");
  if (study) return showStudy(app, game, study);
  const opponent = Math.max(0, game.opponents.indexOf(memory.get("opponent") ?? ""));
  /** @type {(opponent: number | null, isGuided?: boolean) => () => unknown} */
  const begin =
    (opponent, isGuided = false) =>
    () =>
      app.play({ New: { game: index, opponent } }, isGuided);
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
  const hasGame = unfinished.includes(game.name);
  const isNew = played === 0 && !hasGame;
  const guided = button("Learn to play", begin(game.gentlest, true), {
    class: isNew ? "main" : "",
  });
  show(
    "menu",
    crest(game),
    make("h1", {}, games.length > 1 ? game.title : app.settings.title),
    hasGame && button("Go on with your game", () => app.play({ Resume: index }), { class: "main" }),
    isNew && guided,
    button("New game", begin(opponent), { class: hasGame || isNew ? "" : "main" }),
    game.seats > 1 &&
      button(
        `Opponent: ${game.opponents[opponent]}`,
        choose(
          "opponent",
          "Opponent",
          game.opponents.map((name) => [capital(name), name]),
        ),
      ),
    games.length > 1 &&
      button(
        `Game: ${game.title}`,
        choose(
          "game",
          "Game",
          games.map((offered) => [offered.title, offered.name]),
        ),
      ),
    game.seats > 1 && button("Play a friend here", begin(null)),
    remote &&
      game.seats > 1 &&
      button(remote.kept ? `Go on with ${remote.kept.others}` : "Play on two devices", async () =>
        (await import("./remote.js")).showRemote(app, index),
      ),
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
  const { played, unfinished, player } = app.hello;
  const hasGame = unfinished.length > 0;
  const title = make("h1", {}, app.settings.title);
  const name = paragraph(`You are ${player}.`, "faint");
  if (!has_consented) {
    const agree = button("I agree to take part", () => app.ask("Consent").then(app.home));
    return show("menu", title, ...consent.split("\n").map((line) => paragraph(line)), name, agree);
  }
  const start = () => app.play({ New: { game: 0, opponent: 0 } }, played === 0 && !hasGame);
  const next = button(`${hasGame ? "Go on with" : "Start"} game ${played + 1} of ${games}`, start, {
    class: "main",
  });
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
