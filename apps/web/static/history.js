// The list of finished games, and backups of them.

import { attempt, button, make, paragraph } from "./dom.js";
import { showReview } from "./review.js";
import { become, remember } from "./settings.js";
import { bar, dialog, show } from "./shell.js";

/** @import { App } from "./types.js" */

/**
 * @param {App} app
 * @param {number} skip
 */
export async function showHistory(app, skip) {
  const { history, next } = await app.ask({ History: { skip } });
  const rows = history.map(({ number, game, started, opponent, standing, percent }) => {
    const date =
      started &&
      new Date(1000 * started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = async () =>
      showReview(app, (await app.ask({ Review: { number, step: null } })).review, false);
    const result = standing === null ? "No result" : ["Lost", "Drew", "Won"][standing + 1];
    const outcome = percent !== null ? `Scored ${percent}%` : result;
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
    (rows.length > 0 || app.hello.is_private) && button("Export", () => download(app)),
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
  let damaged = 0;
  for (let skip = /** @type {number | null} */ (0); skip !== null;) {
    const piece = await app.ask({ Export: { skip } });
    pieces.push(piece.text);
    damaged += piece.damaged;
    skip = piece.next;
  }
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  make("a", { href, download: "games.ron" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (damaged > 0) throw new Error(`the backup leaves out damaged games: ${damaged}`);
}

/**
 * @param {App} app
 * @param {File | undefined} file
 */
async function restore(app, file) {
  if (!file) return;
  if (file.size > 50e6) throw new Error("that file is too large to be a backup");
  const { message, people } = await app.ask({ Import: (await file.text()).normalize() });
  await showHistory(app, 0);
  remember(people);
  const owner = people[0];
  if (!owner || owner === app.hello.player) return dialog("Import", [paragraph(message)]);
  const change = () => become(app, owner).then(() => showHistory(app, 0));
  dialog("Import", [paragraph(`${message} Most are ${owner}'s.`)], [[`Play as ${owner}`, change]]);
}
