// Starts the page: its settings, its back end, and the screen that its address names.

import { connect } from "./backend.js";
import { linkField } from "./controls.js";
import { attempt, button, byId, fill, isUnreachable, paragraph } from "./dom.js";
import { showHistory } from "./history.js";
import { showHome } from "./home.js";
import { listen } from "./keys.js";
import { dress } from "./look.js";
import { memory } from "./memory.js";
import { showNewGame } from "./new-game.js";
import { openReview } from "./review.js";
import { address, home, isLink, redraw, startRouter } from "./router.js";
import { showSettings } from "./settings.js";
import { closeDialog, show } from "./shell.js";
import { resume } from "./table.js";
import { showTells } from "./tells.js";
import { loadWords, say, t } from "./words.js";

/** @import { App, Game, Settings } from "./types.js" */

/** @type {Record<string, (app: App, argument: string) => unknown>} By the first part of their addresses. */
const SCREENS = {
  new: (app, name) => showNewGame(app, offerNamed(app, name)),
  play: resume,
  review: (app, number) => openReview(app, Number(number)),
  history: (app, skip) => showHistory(app, Number(skip)),
  tells: (app, name) => showTells(app, offerNamed(app, name)),
  settings: showSettings,
  join: async (app) => (await remote(app)).showJoin(app),
  table: async (app) => (await remote(app)).showTable(app),
};

async function start() {
  /** @type {Settings} */
  const settings = await (await fetch("app.json")).json();
  document.body.classList.toggle("keypad", settings.is_keypad);
  dress(settings);
  listen(settings);
  await loadWords(settings);
  document.title = say(settings.title);
  // Another link, opened in this tab, changes nothing but the hash.
  addEventListener("hashchange", () => isLink() && !passesAnswer() && location.reload());
  const link = location.href;
  if (passesAnswer()) return show("menu", paragraph(t("answer-passed")), linkField(link));
  if (location.hash.startsWith("#study="))
    return (await import("./researcher.js")).showProgress(location.hash.slice(7));
  if (settings.edition && (await isUpdating())) return;

  const invitation = /^#(join|pair)=/.test(location.hash) ? location.hash : "";
  const app = await openApp(settings);
  if (isLink()) history.replaceState(null, "", location.pathname);
  addEventListener("reconnected", () => attempt(redraw));
  addEventListener("displaced", () => showDisplaced(app));
  if (settings.edition) navigator.serviceWorker?.register("offline.js").catch(() => null);
  await attempt(() =>
    startRouter((screen, argument) => render(app, screen, argument), closeDialog),
  );
  if (invitation) await attempt(async () => (await remote(app)).follow(app, invitation));
  else if (app.status.remote && memory.read("table"))
    await attempt(async () => (await remote(app)).reopen(app));
}

/**
 * @param {Settings} settings
 * @returns {Promise<App>}
 */
async function openApp(settings) {
  const [ask, name] = [await connect(settings), memory.get("name")];
  const { games, ...status } = await ask(settings.edition && name ? { Name: name } : "Hello");
  /** @type {Map<string, Game>} */
  const known = new Map(games.map((game) => [game.key, game]));
  const rules = async (/** @type {string} */ key) => {
    const game = known.get(key) ?? (await ask({ Rules: key }));
    known.set(key, game);
    return game;
  };
  return { ask, settings, games, status, rules, visit: null };
}

/**
 * An address that names nothing, such as a game that has been deleted, leads Home.
 * @param {App} app
 * @param {string} name
 * @param {string} argument
 */
async function render(app, name, argument) {
  const [screen, wanted] = [Object.hasOwn(SCREENS, name) && SCREENS[name], address()];
  try {
    if (screen && (!app.status.study || ["play", "review"].includes(name)))
      return await screen(app, argument);
    if (name) return home();
    app.status = await app.ask("Status");
  } catch (error) {
    if (name && !isUnreachable(error)) home();
    throw error;
  } finally {
    if (!name && address() === wanted) {
      if (app.status.study) (await import("./study.js")).showStudy(app, app.status.study);
      else showHome(app);
    }
  }
}

/**
 * @param {App} app
 * @param {string} name
 */
function offerNamed(app, name) {
  const game = app.games.find((offered) => offered.name === name);
  if (!game) throw new Error("that game is not on offer here");
  return game;
}

/** @param {App} app */
function remote(app) {
  if (!app.status.remote) throw new Error("there are no games with other devices here");
  return import("./remote.js");
}

/** @param {App} app */
function showDisplaced(app) {
  app.visit?.stop();
  fill(byId("warning"));
  const again = button(t("play-here"), () => location.reload(), { class: "main" });
  show("menu cover", paragraph(t("displaced")), again);
}

/** Hands another phone's answer to the tab that invited it, if that is what this link is. */
function passesAnswer() {
  if (!location.hash.startsWith("#answer=")) return false;
  new BroadcastChannel("bluffkit").postMessage(location.hash);
  if (byId("screen").dataset["address"] !== undefined) history.back();
  else history.replaceState(null, "", location.pathname);
  return true;
}

/** Changes to a version that was fetched last time, before anything of this one is in use. */
async function isUpdating() {
  const waiting = (await navigator.serviceWorker?.getRegistration().catch(() => null))?.waiting;
  if (!waiting || !navigator.serviceWorker.controller) return false;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
  return true;
}

attempt(() =>
  start().catch((error) => {
    // The words may be what failed to come.
    const label = t("try-again") === "try-again" ? "↻" : t("try-again");
    addEventListener("reconnected", () => location.reload());
    show(
      "menu",
      button(label, () => location.reload(), { class: "main" }),
    );
    throw error;
  }),
);
