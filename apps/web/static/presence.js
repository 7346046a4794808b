// The banner that says who is away from the table, and offers what can be done about it.

import { button, byId, capital, fill, make } from "./dom.js";
import { personName } from "./players.js";
import { go } from "./router.js";
import { confirm } from "./shell.js";
import { say, t } from "./words.js";

/** @import { Choice } from "./shell.js" */
/** @import { Link } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** It changes every second, which must neither be read out nor take a button from under a finger. */
const clock = make("span", { role: "timer" });
let shown = "";

export function clearPresence() {
  shown = "";
  fill(byId("presence"));
}

/**
 * @param {Visit} visit
 * @param {Link} link
 * @param {"lobby" | "table" | "review" | "elsewhere"} screen
 */
export function drawPresence(visit, link, screen) {
  const { presence } = link;
  if (screen === "lobby") return clearPresence();
  const isElsewhere = screen === "elsewhere";
  const absences = isElsewhere ? [] : presence.absences;
  const words = isElsewhere ? summary(visit, link) : news(visit, link);
  /** @type {Choice[]} */
  const choices = isElsewhere ? [[t("return"), () => go("table")]] : remedies(visit, link);
  if (!words && absences.length + choices.length === 0) return clearPresence();
  clock.textContent = absences.map(say).join(" ");
  const look = JSON.stringify([words, choices.map(([label]) => label)]);
  if (look === shown) return;
  shown = look;
  fill(
    byId("presence"),
    make("p", {}, clock, " ", make("span", { role: "status" }, words)),
    ...choices.map(([label, action]) => button(label, action)),
  );
}

/**
 * @param {Visit} visit
 * @param {Link} link
 */
function summary({ page }, link) {
  if (page.review) return t("table-ended");
  if (link.presence.pause === "Agreed") return t("table-paused");
  if (page.table?.has_turn) return t("table-your-move");
  if (link.is_shut_out) return t("table-no-host");
  return t(link.may_start ? "table-ready" : "table-open");
}

/**
 * @param {Visit} visit
 * @param {Link} link
 */
function news({ transport, page }, { presence, may_rematch }) {
  const status = presence.is_routine ? "" : say(presence.status);
  const words = [status, capital(say(transport?.trouble ?? ""))].filter(Boolean).join(" ");
  return words || (page.review && may_rematch ? t("another-game") : "");
}

/**
 * @param {Visit} visit
 * @param {Link} link
 * @returns {Choice[]}
 */
function remedies(visit, { presence, may_rematch, is_host }) {
  const { pause, replaceable, may_claim, claim_wins, is_lost } = presence;
  const send = (/** @type {import("./types.js").Remote} */ request) => () => visit.send(request);
  const name = personName(replaceable ?? "");
  const end = () => confirm(t("end-question"), t("end-help"), [t("end-game"), send("Claim")]);
  const invite = () => {
    visit.isInviting = true;
    return visit.draw();
  };
  const mustPair = is_lost && visit.plan.way !== "websocket" && !visit.isOver();
  /** @type {(Choice | false)[]} */
  const all = [
    pause === "Offered" && [t("agree-pause"), send({ Pause: true })],
    pause === "Offered" && [t("refuse-pause"), send({ Pause: false })],
    (pause === "Asked" || pause === "Agreed") && !is_lost && [t("play-on"), send({ Pause: false })],
    replaceable !== null && [t("substitute", { name }), send("Substitute")],
    may_claim && (claim_wins ? [t("claim"), send("Claim")] : [t("end-game"), end]),
    may_rematch && [t("rematch"), send("Rematch")],
    mustPair && [t("pair-again"), is_host ? invite : () => go("join")],
  ];
  return all.filter((choice) => choice !== false);
}
