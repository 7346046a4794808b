// The screen of a finished game: its replay, and how the player was read.

import { Board } from "./board.js";
import { announce, attempt, button, fill, make, paragraph } from "./dom.js";
import { bar, gameNamed, show } from "./shell.js";

/** @import { App, Review, Suspect } from "./types.js" */

/**
 * @param {App} app
 * @param {Review} first
 * @param {boolean} isJustPlayed
 */
export async function showReview(app, first, isJustPlayed) {
  const game = gameNamed(app, first.game);
  /** @type {Board} */
  const board = game.idle
    ? new (await import("./walls.js")).WalledBoard(game)
    : new Board(game, null);
  const [happened, side] = [make("p", { class: "note" }), make("div", { class: "side" })];
  const reminder = make("p", { class: "reminder" });
  const slider = make("input", {
    type: "range",
    min: "0",
    max: String(first.steps),
    "aria-label": "Step",
  });
  let wanted = first.step;

  const draw = (/** @type {Review} */ { scene, seat, reading, step, ...review }) => {
    board.draw(
      scene,
      ({ object }) =>
        (object?.[0] === seat && reading?.badges[object[1]]?.toString().concat("%")) || "",
    );
    happened.textContent = (review.happened ?? "The start.") || scene.status;
    reminder.textContent = scene.reminder;
    slider.value = String(step);
    if (!reading) return;
    fill(
      side,
      make("h2", {}, "Your tells"),
      ...reading.tells.map((tell) => paragraph(tell)),
      make("h2", {}, reading.title),
      paragraph(`The ${reading.legend}, move by move.`, "faint"),
      ...reading.suspects.map(row),
    );
  };
  const go = async (/** @type {number} */ step) => {
    const asked = (wanted = Math.max(0, Math.min(first.steps, step)));
    const { review } = await app.ask({ Review: { number: first.number, step: asked } });
    if (asked !== wanted) return;
    draw(review);
    announce(happened.textContent ?? "");
  };
  slider.addEventListener("input", () => attempt(() => go(Number(slider.value))));
  const steps = make(
    "div",
    { class: "buttons steps" },
    button("◀", () => go(wanted - 1), { "aria-label": "Step back", class: "icon" }),
    slider,
    button("▶", () => go(wanted + 1), { "aria-label": "Step on", class: "icon" }),
    isJustPlayed && button("Done", app.home, { class: "main" }),
  );
  show(
    "game reviewing",
    bar(app, first.verdict),
    board.element,
    board.trays,
    make(
      "div",
      { class: "prompt" },
      ...first.remarks.map((remark) => paragraph(remark, "refused")),
      steps,
      happened,
      reminder,
    ),
    side,
  );
  draw(first);
  announce(first.verdict);
}

/** @param {Suspect} suspect */
function row({ home, truth, is_live, percent, trace }) {
  const bars = trace.map((height) => Object.assign(make("i"), { style: `height: ${height}%` }));
  const chart = make("span", { class: "trace", "aria-hidden": "true" }, ...bars);
  const kind = `stop suspect ${is_live ? "" : "faint"}`;
  return make(
    "p",
    { class: kind, tabindex: "-1" },
    make("span", {}, `${home} ${truth}`),
    chart,
    make("b", {}, `${percent}%`),
  );
}
