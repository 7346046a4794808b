// The home screen: the games on offer, and those in progress.

import { row } from "./controls.js";
import { button, make, paragraph } from "./dom.js";
import { emblem } from "./look.js";
import { matchup, personName } from "./players.js";
import { go, redraw } from "./router.js";
import { confirm, show, showRules } from "./shell.js";
import { beginGuided } from "./table.js";
import { say, t } from "./words.js";

/** @import { App, Offer, Unfinished } from "./types.js" */

/** @param {App} app */
export function showHome(app) {
  const { games, status } = app;
  const [first] = games;
  if (!first) throw new Error("there is no game on offer");
  const running = [...tableRow(app), ...status.unfinished.map((game) => savedRow(app, game))];
  running[0]?.firstElementChild?.setAttribute("data-first", "");
  const withTells = status.tells && games.find((game) => game.has_tells);
  const isAlone = games.length === 1;
  // Safari on iOS has this property, and erases a site that has not been opened for a week.
  const isAtRisk = status.is_private && Reflect.get(navigator, "standalone") === false;
  const ways = [
    status.remote && button(t("join-table"), () => go("join")),
    make(
      "div",
      { class: "buttons" },
      button(t("history"), () => go("history")),
      withTells && button(t("tells"), () => go(`tells/${withTells.name}`)),
      button(t("settings"), () => go("settings")),
    ),
  ];
  show(
    isAlone ? "menu home" : "menu list home wide",
    isAlone && emblem(first, "crest"),
    make("h1", {}, say(app.settings.title)),
    running.length > 0 && make("h2", {}, t("in-progress")),
    ...running,
    ...(isAlone
      ? [...oneGame(app, first, running.length > 0), ...ways]
      : [...ways, ...allGames(games)]),
    isAtRisk && paragraph(t("install-advice"), "faint"),
  );
}

/**
 * @param {App} app
 * @param {Offer} game
 * @param {boolean} isPlaying
 */
function oneGame(app, game, isPlaying) {
  const main = isPlaying ? "" : app.status.played === 0 ? "learn" : "new-game";
  /** @type {(id: string, action: () => unknown) => HTMLElement} */
  const way = (id, action) => button(t(id), action, { class: id === main ? "main" : "" });
  const rules = button(t("rules"), () => showRules(game), { "data-command": "rules" });
  const learn = way("learn", () => beginGuided(app, game));
  return [
    way("new-game", () => go(`new/${game.name}`)),
    make("div", { class: "buttons" }, learn, rules),
  ];
}

/** @param {Offer[]} games */
function allGames(games) {
  const tiles = games.map((game) => {
    const tile = button("", () => go(`new/${game.name}`));
    tile.append(emblem(game), make("b", {}, say(game.title)));
    return tile;
  });
  return [make("h2", {}, t("new-game")), make("div", { class: "games" }, ...tiles)];
}

/**
 * @param {HTMLElement} open
 * @param {string} label
 * @param {() => unknown} remove
 */
function removable(open, label, remove) {
  const cross = button("✕", remove, { class: "icon quiet", "aria-label": label });
  return make("div", { class: "removable" }, open, cross);
}

/**
 * @param {App} app
 * @param {Unfinished} unfinished
 */
function savedRow(app, { id, game: name, players, turns }) {
  const game = app.games.find((offer) => offer.name === name);
  const teams = game?.teams.length === players.length ? game.teams : [...players.keys()];
  const isOneSide = game && game.teams.length > 1 && new Set(game.teams).size === 1;
  const who = players.length > 1 && matchup(players, isOneSide ? teams.map(() => 0) : teams, true);
  const detail = [who, t("moves-made", { count: turns })].filter(Boolean).join("\n");
  const title = say(game?.title ?? name);
  const discard = () => app.ask({ Discard: id }).then(redraw);
  return removable(
    row(title, detail, () => go(`play/${id}`), game && emblem(game)),
    t("delete-game"),
    () => confirm(t("delete-question"), t("delete-help", { title }), [t("delete"), discard]),
  );
}

/**
 * The table with other devices, if there is one.
 * @param {App} app
 */
function tableRow(app) {
  const [kept, visit] = [app.status.remote?.kept, app.visit];
  if (!kept && !visit) return [];
  const game = app.games.find(({ name }) => name === (kept?.game ?? visit?.game?.name));
  const name = personName(kept?.others ?? "");
  const detail = visit?.isGivingUp
    ? t("table-giving-up")
    : kept?.has_begun
      ? t("table-with", { name })
      : t("table-not-begun");
  const title = game ? say(game.title) : t("table");
  return [
    removable(
      row(title, detail, () => go("table"), game && emblem(game)),
      t("leave-table"),
      async () => (await import("./remote.js")).askToLeave(app, redraw),
    ),
  ];
}
