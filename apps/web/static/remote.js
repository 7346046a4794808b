// Opening, joining and leaving a table with other devices.

import { button, make, paragraph } from "./dom.js";
import { memory } from "./memory.js";
import { personName } from "./players.js";
import { address, home, redraw, replace, turnTo } from "./router.js";
import { rename } from "./settings.js";
import { bar, confirm, dialog, show, textBox } from "./shell.js";
import { Visit, report } from "./visit.js";
import { t } from "./words.js";

/** @import { App, Lineup, Plan } from "./types.js" */

/** How long a new table waits for those at the old one to hear that it was given up. */
const FAREWELL_MS = 6000;
/** A code is shorter than this, and an invitation to pair is longer. */
const LONGEST_CODE = 20;

/** @type {Promise<void> | null} Set while the table is being opened. */
let opening = null;
/** @type {Promise<unknown> | null} Set while a new one is, since a double tap must not open two. */
let hosting = null;

/**
 * Opens a table for a lineup.
 * @param {App} app
 * @param {Lineup} lineup
 */
export function host(app, lineup) {
  const plan = { way: hostingWay(app), address: null, lineup, secret: newSecret() };
  return (hosting ??= startOver(app, plan).finally(() => (hosting = null)));
}

/** @param {App} app */
function hostingWay(app) {
  const ways = (app.status.remote?.links ?? []).filter((link) => link !== "bluetooth");
  return ways.find((way) => way === memory.get("way")) ?? ways[0] ?? "";
}

function newSecret() {
  return crypto.getRandomValues(new Uint32Array(4)).join();
}

/**
 * Joins by a code, or by either kind of link.
 * @param {App} app
 * @param {string} text
 */
export async function follow(app, text) {
  const bare = text.trim().replace(/.*#\w+=/, "");
  const way = text.includes("#pair=") || bare.length > LONGEST_CODE ? "webrtc" : "websocket";
  if (!app.status.remote?.links.includes(way)) throw new Error(t("other-app"));
  const code = bare.normalize("NFKC").replace(/[\s-]/g, "").toUpperCase();
  if (way === "websocket" && !/^[2-9A-HJ-NP-Z]{6}$/.test(code)) throw new Error(t("bad-code"));
  const plan = { way, address: way === "webrtc" ? bare : code, secret: newSecret() };
  /** @type {Plan | null} */
  const old = memory.read("table");
  if (old?.code === code || old?.address === code) return turnTo("table");
  await startOver(app, plan);
}

/**
 * A person is at one table at a time, so they are asked about a game that is not over.
 * @param {App} app
 * @param {Plan} plan
 */
async function startOver(app, plan) {
  const sit = () => {
    memory.write("table", plan);
    return turnTo("table");
  };
  const leaveAndSit = () => leave(app, FAREWELL_MS).then(sit);
  const kept = (app.status = await app.ask("Status")).remote?.kept;
  if (!kept?.has_begun || app.visit?.isGivingUp || app.visit?.isOver()) return leaveAndSit();
  const relink = async () => {
    await app.visit?.suspend();
    await sit();
  };
  const mayRelink = !kept.is_host && plan.address !== null;
  dialog(
    t("table-taken", { name: personName(kept.others) }),
    [],
    [
      [t("table-go-on"), mayRelink ? relink : () => turnTo("table")],
      [t("table-replace"), leaveAndSit],
    ],
    t("cancel"),
  );
}

/**
 * Leaves the table, as a loss if its game is not over.
 * @param {App} app
 * @param {number} patience How long to wait for the others to hear. With none, that goes on meanwhile.
 */
async function leave(app, patience) {
  const kept = (await app.ask("Status")).remote?.kept;
  if (kept?.has_begun && !app.visit) await reopen(app).catch(() => null);
  const { visit } = app;
  if (visit) {
    await visit.giveUp();
    const isLinked = visit.plan.way === "websocket" || !visit.link?.presence.is_lost;
    if (kept?.has_begun && isLinked && patience === 0) return;
    const timeout = new Promise((done) => setTimeout(done, patience || FAREWELL_MS));
    await Promise.race([visit.ended, timeout]);
    visit.stop();
  }
  memory.set("table", "");
  await app.ask({ Remote: "Discard" });
}

/**
 * @param {App} app
 * @param {() => unknown} after
 */
export async function askToLeave(app, after) {
  const kept = (await app.ask("Status")).remote?.kept;
  if (app.visit?.isGivingUp) {
    const stop = () => leave(app, 1).then(after);
    return confirm(t("untold-question"), t("untold-help"), [t("stop-waiting"), stop]);
  }
  const go = () => leave(app, 0).then(after);
  if (!kept?.has_begun || app.visit?.isOver()) return go();
  confirm(t("give-up-question"), t("give-up-help"), [t("give-up"), go]);
}

/**
 * Opens the table that was chosen or kept, unless it is open or the person has yet to give a name.
 * @param {App} app
 */
export function reopen(app) {
  return (opening ??= open(app).finally(() => (opening = null)));
}

/** @param {App} app */
async function open(app) {
  if (app.visit) return;
  const kept = (app.status = await app.ask("Status")).remote?.kept;
  /** @type {Plan | null} */
  let plan = memory.read("table");
  if (!kept && plan?.hasBegun) return memory.set("table", "");
  if (!kept && (!plan || app.status.is_nameless)) return;
  plan ??= { way: hostingWay(app), address: kept?.is_host ? null : "", secret: newSecret() };
  const transport = await transportFor(app, plan);
  await new Visit(app, plan, transport).open();
  if (address() === "" && !kept) await redraw();
}

/**
 * @param {App} app
 * @param {Plan} plan
 */
async function transportFor(app, { way }) {
  if (!app.settings.edition) return null;
  if (way === "websocket") return new (await import("./websocket.js")).Relayed(report);
  if (way === "webrtc") return new (await import("./webrtc.js")).Pairings(report);
  // A browser lets a page have a device only in answer to a tap.
  return radio ?? new (await import("./bluetooth.js")).Radio(report);
}

/** @type {import("./bluetooth.js").Radio | null} With the device that the person chose last. */
let radio = null;

/** @param {App} app */
export async function showTable(app) {
  await reopen(app);
  if (address() !== "table") return;
  if (app.visit) return app.visit.show();
  if (!memory.read("table")) return home();
  const name = textBox(t("your-name"));
  const done = () => rename(app, name.value).then(redraw);
  show(
    "menu list",
    bar(t("your-name")),
    paragraph(t("your-name-help")),
    name,
    button(t("go-on"), done, { class: "main" }),
  );
}

/** @param {App} app */
export async function showJoin(app) {
  const links = app.status.remote?.links ?? [];
  // Bluetooth's chooser must open straight from a tap, with no wait for a file.
  const bluetooth =
    links.includes("bluetooth") && navigator.bluetooth && (await import("./bluetooth.js"));
  const byRadio = async () => {
    if (!bluetooth) return;
    radio = new bluetooth.Radio(report);
    await startOver(app, { way: "bluetooth", address: await radio.choose(), secret: newSecret() });
  };
  const code = textBox(t("code-or-link"));
  const byCode = [
    paragraph(t("join-help")),
    code,
    button(t("join"), () => follow(app, code.value), { class: "main" }),
  ];
  const first = app.games.length === 1 && app.games[0];
  show(
    "menu list",
    bar(t("join-table")),
    ...(links.some((link) => link !== "bluetooth") ? byCode : []),
    links.includes("bluetooth") && make("h2", {}, "Bluetooth"),
    links.includes("bluetooth") &&
      (bluetooth ? button(t("join-by-radio"), byRadio) : paragraph(t("no-radio"), "faint")),
    paragraph(t("host-help"), "faint"),
    first && button(t("new-game"), () => turnTo(`new/${first.name}`)),
  );
}

/**
 * Has the host's table go on by another way.
 * @param {App} app
 * @param {string} way
 */
export async function changeWay(app, way) {
  const plan = { ...app.visit?.plan, way };
  await app.visit?.suspend();
  memory.set("way", way);
  memory.write("table", plan);
  replace("table");
  await redraw();
}
