// The list of finished games, and backups of them.

import { download, row } from "./controls.js";
import { attempt, button, make, paragraph } from "./dom.js";
import { emblem } from "./look.js";
import { matchup } from "./players.js";
import { go, redraw } from "./router.js";
import { become, remember } from "./settings.js";
import { bar, dialog, show } from "./shell.js";
import { dateOf, say, t } from "./words.js";

/** @import { App, Summary } from "./types.js" */

const LARGEST_BACKUP = 50e6;

/**
 * @param {App} app
 * @param {number} skip
 */
export async function showHistory(app, skip) {
  const { history, next } = await app.ask({ History: { skip } });
  const { is_private } = app.status;
  const file = make("input", { type: "file", hidden: "" });
  file.addEventListener("change", () => attempt(() => restore(app, file.files?.[0])));
  show(
    "menu list",
    bar(t("history")),
    make(
      "div",
      { class: "buttons" },
      (history.length > 0 || is_private) && button(t("export"), () => backUp(app)),
      is_private && button(t("import"), () => file.click()),
    ),
    file,
    history.length === 0 && paragraph(t("no-games")),
    ...history.map((summary) => summaryRow(app, summary)),
    next !== null && button(t("older-games"), () => go(`history/${next}`)),
  );
}

/**
 * @param {App} app
 * @param {Summary} summary
 */
function summaryRow(app, { number, game, title, started, players, teams, standing, percent }) {
  const offer = app.games.find(({ name }) => name === game);
  const result = percent !== null ? t("scored", { percent }) : t("standing", standingOf(standing));
  const lines = [players.length > 1 && matchup(players, teams, true), started && dateOf(started)];
  const heading = `${result} · ${say(title)}`;
  const open = () => go(`review/${number}`);
  return row(heading, lines.filter(Boolean).join("\n"), open, offer && emblem(offer));
}

/**
 * The values of the message `standing`.
 * @param {number | null} standing
 */
export function standingOf(standing) {
  return { standing: ["lost", "drew", "won"][(standing ?? NaN) + 1] ?? "none" };
}

/** @param {App} app */
async function backUp(app) {
  const pieces = [];
  let damaged = 0;
  for (let skip = /** @type {number | null} */ (0); skip !== null;) {
    const piece = await app.ask({ Export: { skip } });
    pieces.push(piece.text);
    damaged += piece.damaged;
    skip = piece.next;
  }
  download("games.ron", pieces);
  if (damaged > 0) throw new Error(t("backup-damaged", { count: damaged }));
}

/**
 * @param {App} app
 * @param {File | undefined} file
 */
async function restore(app, file) {
  if (!file) return;
  if (file.size > LARGEST_BACKUP) throw new Error(t("backup-too-large"));
  const { message, people } = await app.ask({ Import: (await file.text()).normalize() });
  await redraw();
  remember(people);
  const [name] = people;
  const report = paragraph(say(message));
  if (!name || name === app.status.player) return dialog(t("import"), [report]);
  const change = () => become(app, name).then(redraw);
  const whose = paragraph(t("backup-owner", { name }));
  dialog(t("import"), [report, whose], [[t("play-as", { name }), change]]);
}
