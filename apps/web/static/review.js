// The screen of a finished game: its result, its replay, and how the player was read.

import { Board } from "./board.js";
import { chips } from "./controls.js";
import { announce, attempt, button, capital, fill, make, paragraph } from "./dom.js";
import { standingOf } from "./history.js";
import { nameOf } from "./players.js";
import { go, home, turnTo } from "./router.js";
import { bar, focusByKey, show } from "./shell.js";
import { say, t } from "./words.js";

/** @import { App, Game, Offer, Reading, Review, Suspect } from "./types.js" */

/**
 * @param {App} app
 * @param {number} number
 */
export async function openReview(app, number) {
  const { review } = await app.ask({ Review: { number, step: null, side: null } });
  await showReview(app, review);
}

/**
 * @param {App} app
 * @param {Review} first
 * @param {boolean} isAtTable Then any other screen would leave the table, and a rematch is offered elsewhere.
 */
export async function showReview(app, first, isAtTable = false) {
  const game = await app.rules(first.rules);
  /** @type {Board} */
  const board = game.idle
    ? new (await import("./walls.js")).WalledBoard(game)
    : new Board(game, null, first.players);
  const [happened, reminder] = [make("p", { class: "note" }), make("p", { class: "reminder" })];
  const [sides, reading] = [make("div"), make("div", { class: "reading" })];
  const range = { type: "range", min: "0", max: String(first.steps) };
  const slider = make("input", { ...range, "aria-label": t("step") });
  const offer = !isAtTable && !app.status.study && app.games.find(({ name }) => name === game.name);
  let wanted = { step: first.step, side: first.seat };

  const draw = (/** @type {Review} */ review) => {
    const { scene, seat, step } = review;
    board.draw(scene, ({ object }) =>
      object?.[0] === seat && review.reading?.badges[object[1]] !== undefined
        ? `${review.reading.badges[object[1]]}%`
        : "",
    );
    happened.textContent =
      review.happened === null ? t("the-start") : board.tell(review.happened || scene.status);
    happened.hidden = review.happened === first.reason && step === first.steps;
    reminder.textContent = board.tell(scene.reminder);
    slider.value = String(step);
    const focused = document.activeElement?.getAttribute("data-key");
    const turn = (/** @type {number} */ side) => view(wanted.step, side);
    fill(
      sides,
      first.has_other_sides && chips(t("seen-from"), game.seats.map(say), wanted.side, turn),
    );
    fill(reading, ...(review.reading ? readingOf(review.reading, offer || null) : []));
    focusByKey(focused);
  };
  const view = async (/** @type {number} */ step, side = wanted.side) => {
    const asked = (wanted = { step: Math.max(0, Math.min(first.steps, step)), side });
    const { review } = await app.ask({ Review: { number: first.number, ...asked } });
    if (asked !== wanted) return;
    draw(review);
    announce(happened.textContent ?? "");
  };
  slider.addEventListener("input", () => attempt(() => view(Number(slider.value))));
  const steps = make(
    "div",
    { class: "buttons steps" },
    button("◀", () => view(wanted.step - 1), { "aria-label": t("step-back"), class: "icon" }),
    slider,
    button("▶", () => view(wanted.step + 1), { "aria-label": t("step-on"), class: "icon" }),
  );
  const next = make(
    "div",
    { class: "buttons" },
    offer && button(t("play-again"), () => turnTo(`new/${game.name}`)),
    button(t("done"), home, { class: "main" }),
  );
  const hasBadges = first.reading?.badges.length && first.scene.tokens.some(({ object }) => object);
  const legend = hasBadges ? t("badges") : "";
  const verdict = board.tell(first.verdict);
  show(
    "game reviewing",
    bar(verdict),
    board.element,
    board.trays,
    make(
      "div",
      { class: "prompt" },
      legend && make("p", { class: "faint legend" }, legend),
      first.reason && paragraph(board.tell(first.reason), "status"),
      ...first.remarks.map((remark) => paragraph(say(remark), "refused")),
      next,
      steps,
      happened,
      reminder,
    ),
    make("div", { class: "side" }, game.seats.length > 1 && results(game, first), sides, reading),
  );
  draw(first);
  announce(verdict);
}

/**
 * @param {Game} game
 * @param {Review} review
 */
function results(game, { players, results }) {
  const rows = results.map(({ standing, amount }, seat) => {
    const player = players[seat];
    return make(
      "p",
      { class: `stop result ${standing === 1 ? "winner" : ""}`, tabindex: "-1" },
      make("span", {}, say(game.seats[seat] ?? "")),
      make("span", {}, player && nameOf(player)),
      make("b", {}, amount ? say(amount) : t("standing", standingOf(standing))),
    );
  });
  return make("div", {}, make("h2", {}, t("players")), ...rows);
}

/**
 * @param {Reading} reading
 * @param {Offer | null} offer The game, if its tells' screen may be opened from here.
 */
function readingOf({ title, legend, suspects, tells }, offer) {
  return [
    make("h2", {}, say(title)),
    paragraph(say(legend), "faint"),
    ...suspects.map(suspectRow),
    make("h2", {}, t("your-tells")),
    ...tells.map((tell) => paragraph(say(tell))),
    offer?.has_tells && button(t("about-tells"), () => go(`tells/${offer.name}`)),
  ];
}

/** @param {Suspect} suspect */
function suspectRow({ home, truth, guess, is_live, percent, trace }) {
  const bars = trace.map((height) => Object.assign(make("i"), { style: `height: ${height}%` }));
  const what = home ? t("suspect", { home, truth: say(truth) }) : capital(say(truth));
  return make(
    "p",
    { class: `stop suspect ${is_live ? "" : "faint"}`, tabindex: "-1" },
    make("span", {}, what),
    make("span", { class: "trace", "aria-hidden": "true" }, ...bars),
    make("b", {}, t("suspicion", { percent, guess: say(guess) })),
  );
}
