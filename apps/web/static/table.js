// The screen of a game in progress.

import { amountControl } from "./amount.js";
import { Board } from "./board.js";
import { pair } from "./controls.js";
import { announce, attempt, button, capital, fill, make } from "./dom.js";
import { Palette } from "./markers.js";
import { memory } from "./memory.js";
import { isGiven, matchup, nameOf, seatLabel } from "./players.js";
import { showReview } from "./review.js";
import { address, home, replace } from "./router.js";
import { askText, confirm, dialog, rulesButton, show } from "./shell.js";
import { say, t } from "./words.js";
import { finishedTrick, withZonesClosed } from "./zones.js";

/** @import { Choice } from "./shell.js" */
/** @import { App, Game, Lineup, Move, Offer, Page, Scene, Sitter, Table } from "./types.js" */

/** The computer's move waits this long after the person's, so that both can be followed. */
const BEAT_MS = 260;
/** A cover cannot be lifted for this long, so that a double press shows no one's secrets. */
const COVER_MS = 700;
/** A finished trick lies this long before it is taken, unless the person taps a card. */
const TRICK_MS = 1300;
/** A title with more letters than this takes two lines on a small phone. */
const LONG_TITLE = 20;

/** A double tap must not begin two games. */
let isBeginning = false;

/**
 * @param {App} app
 * @param {Lineup} lineup
 */
export async function begin(app, lineup, isGuided = false) {
  // Browsers are likelier to grant this in answer to a tap.
  if (app.settings.edition) navigator.storage?.persist?.().catch(() => false);
  if (isBeginning) return;
  isBeginning = true;
  try {
    const page = await app.ask({ New: lineup });
    if (isGuided) memory.set("guided", page.at?.game ?? "");
    await open(app, page);
  } finally {
    isBeginning = false;
  }
}

/**
 * Begins a game with tips, against the gentlest opponent.
 * @param {App} app
 * @param {Offer} offer
 */
export function beginGuided(app, offer) {
  /** @type {Sitter[]} */
  const seats = offer.seats.map((_, seat) => (seat === 0 ? "Me" : { Computer: offer.gentlest }));
  return begin(app, { game: app.games.indexOf(offer), seats }, true);
}

/**
 * @param {App} app
 * @param {string} id
 */
export async function resume(app, id) {
  const page = await app.ask({ Resume: id });
  if (address() === `play/${id}`) await open(app, page);
}

/**
 * Shows an answer about a game on this device.
 * @param {App} app
 * @param {Page} page
 */
export async function open(app, { at, table, handover, review }) {
  replace(review ? `review/${review.number}` : `play/${at?.game}`);
  if (review) {
    await showReview(app, review);
  } else if (table) {
    const [game, isGuided] = [await app.rules(table.rules), at?.game === memory.get("guided")];
    if (game.idle) new (await import("./live.js")).LiveScreen(app, game, table, isGuided);
    else new TableScreen(app, game, table, { isGuided, hasHints: app.status.hints }).draw(table);
  } else if (handover) {
    showCover(app, handover);
  }
}

/**
 * @param {App} app
 * @param {NonNullable<Page["handover"]>} next
 */
function showCover(app, { seat, person }) {
  const name = isGiven(person) ? person : say(seat);
  const title = make("h1", { tabindex: "-1", "data-first": "" }, t("pass-to", { name }));
  const takeOver = async () => open(app, await app.ask("TakeOver"));
  const ready = button(t("i-am", { name }), takeOver, { class: "main", disabled: "" });
  const leave = button(t("home"), home, { "data-command": "menu" });
  show("menu cover", title, make("p", {}, t("pass-help", { name })), ready, leave);
  announce(title.textContent ?? "");
  setTimeout(() => (ready.disabled = false), COVER_MS);
}

/**
 * Asks before a resignation.
 * @param {() => unknown} resign
 * @returns {Choice}
 */
export function resignation(resign, consequence = t("resign-help")) {
  return [t("resign"), () => confirm(t("resign-question"), consequence, [t("resign"), resign])];
}

/**
 * A game's word for a button, with a capital unless it is a move's notation, such as `e2-e4`.
 * @param {string} label
 */
function buttonLabel(label) {
  return /^[a-z]{2,}( |$)/.test(label) ? capital(say(label)) : say(label);
}

export class TableScreen {
  /**
   * @param {App} app
   * @param {Game} game
   * @param {Table} table
   * @param {{isGuided: boolean, hasHints: boolean}} aids
   */
  constructor(app, game, table, { isGuided, hasHints }) {
    this.app = app;
    this.game = game;
    this.address = address();
    this.seat = table.seat;
    this.players = table.players;
    this.logged = table.logged;
    this.isGuided = isGuided;
    this.isWaiting = false;
    this.idle = t("thinking");
    /** @type {{table: Table, timer: number} | null} What is drawn once a finished trick has been seen. */
    this.pause = null;
    /** @type {Page | null} The answer to the last request. */
    this.latest = null;
    const pick = async (/** @type {number} */ place) => {
      if (this.pause) this.resume();
      else await (this.palette?.tap(place) ?? this.send({ Pick: { Place: place } }));
    };
    this.board = new Board(game, pick, table.players);
    /** @type {Palette | null} */
    this.palette =
      game.markers.length > 0 ? new Palette(this.board, (move) => this.send(move)) : null;
    this.reminder = make("p", { class: "reminder" });
    this.status = make("p", { class: "status" });
    this.note = make("p", { class: "note" });
    this.buttons = make("div", { class: "buttons" });
    this.log = make("ol", { class: "log", "aria-label": t("log") });
    this.acquaintance = make("p", { class: "faint" }, say(table.acquaintance));
    const menu = { class: "icon", "aria-label": t("menu"), "data-command": "menu" };
    const bar = make(
      "header",
      { class: "bar" },
      button("☰", () => this.menu(), menu),
      this.heading(),
      hasHints && button(t("hint"), () => this.hint(), { class: "icon", "data-command": "hint" }),
      rulesButton(game),
      button("", () => this.cancel(), { hidden: "", "data-command": "cancel" }),
    );
    const prompt = make(
      "div",
      { class: "prompt" },
      this.palette?.element,
      this.status,
      this.note,
      this.buttons,
      this.reminder,
    );
    const side = make("div", { class: "side" }, this.log, this.acquaintance);
    show("game playing", bar, this.board.element, this.board.trays, prompt, side);
  }

  /** Who plays whom, and in which seat the person is. */
  heading() {
    const { game, players } = this;
    if (players.length === 1) return make("h1", {}, say(game.title));
    const seat = say(game.seats[this.seat] ?? "");
    const isShared = !players.some((player) => player.is_you);
    const names = matchup(players, game.teams, false);
    const [title, detail] = isShared ? [seat, names] : [names, t("you-are", { seat })];
    const kind = { class: title.length > LONG_TITLE ? "long" : "" };
    return make("h1", kind, make("span", {}, title), " ", make("small", {}, detail));
  }

  isShown() {
    return this.log.isConnected && address() === this.address;
  }

  /** @param {Move} move */
  async send(move, leastMs = 0) {
    const [answer] = await Promise.all([
      this.app.ask(move).then((page) => (this.latest = page)),
      new Promise((done) => setTimeout(done, leastMs)),
    ]);
    // Where seats act at once, the person may have moved while this answer was held back.
    const page = this.latest ?? answer;
    if (move === "Think") this.isWaiting = false;
    if (!this.isShown()) return;
    // On a shared device the seat may have changed.
    if (page.table?.seat === this.seat) this.draw(page.table);
    else await open(this.app, page);
  }

  cancel() {
    this.palette?.hold(-1);
    return this.send("Cancel");
  }

  /** @param {Table} table */
  draw(table) {
    const trick = !this.pause && this.board.scene && finishedTrick(this.board.scene, table.scene);
    if (this.pause) this.pause.table = table;
    else if (trick) this.showTrick(trick, table);
    else this.drawNow(table);
  }

  /**
   * @param {Scene} trick
   * @param {Table} table
   */
  showTrick(trick, table) {
    this.pause = { table, timer: setTimeout(() => attempt(() => this.resume()), TRICK_MS) };
    this.board.draw(trick, undefined, table.markers);
    this.status.textContent = "";
    this.status.dataset["turn"] = "false";
    this.drawButtons({ ...table, has_turn: false }, "");
    if (document.activeElement === document.body) this.refocus();
  }

  resume() {
    if (!this.pause) return;
    const { table, timer } = this.pause;
    clearTimeout(timer);
    this.pause = null;
    if (this.isShown()) this.drawNow(table);
  }

  /** @param {Table} table */
  drawNow(table) {
    const [{ scene }, { tell }] = [table, this.board];
    const log = table.log.map((line) => tell(line));
    const [news, wasSaying] = [
      log.slice(log.length - (table.logged - this.logged)),
      this.status.textContent,
    ];
    const hadFocus = this.buttons.contains(document.activeElement);
    const isFirst = !this.board.scene;
    this.logged = table.logged;
    this.board.draw(table.has_turn ? scene : withZonesClosed(scene), undefined, table.markers);
    if (this.palette) this.palette.markers = table.markers;
    this.reminder.textContent = tell(scene.reminder);
    this.status.textContent = table.has_turn ? tell(scene.status) : this.idle;
    this.status.dataset["turn"] = String(table.has_turn);
    const tip = this.isGuided ? say(table.tip ?? "") : "";
    const notice = table.notice && say(table.notice);
    this.note.textContent = notice ?? tip;
    this.note.classList.toggle("refused", table.notice !== null);
    const isRepeated = log.at(-1) === this.status.textContent;
    const lines = isRepeated ? log.slice(0, -1) : [...log];
    const isNews = lines.length !== this.log.childElementCount || news.length > 0;
    if (isNews) fill(this.log, ...lines.reverse().map((line) => make("li", {}, line)));

    const labels = (table.has_turn ? scene.buttons : [])
      .map(({ id, label, amounts }) => (amounts ? JSON.stringify([id, label, amounts]) : label))
      .join();
    const haveChanged = labels !== this.buttons.dataset["labels"];
    if (haveChanged || isFirst) this.drawButtons(table, labels);
    const only =
      this.buttons.childElementCount === 1 && haveChanged && this.buttons.querySelector("button");
    const isAside = scene.buttons.every((choice) => choice.aside);
    const mustPress = !isAside && !scene.places.some((place) => place.open);
    if (only && !isAside && (this.app.settings.is_keypad || this.board.element.hidden))
      only.focus();
    else if (
      isFirst ||
      ((hadFocus || mustPress) && haveChanged) ||
      document.activeElement === document.body
    )
      this.refocus();
    if (news.length > 0 || table.notice || wasSaying !== this.status.textContent) {
      const said = notice ?? this.status.textContent;
      announce(
        [...(isRepeated ? news.slice(0, -1) : news), said, news.length > 0 && tip]
          .filter(Boolean)
          .join(". "),
      );
    }
    if ((table.is_busy || table.tick_ms) && !this.isWaiting) {
      this.isWaiting = true;
      attempt(() =>
        this.send("Think", table.tick_ms ? table.tick_ms / 4 : BEAT_MS).catch((error) =>
          this.stall(error),
        ),
      );
    }
  }

  /**
   * The computer's move did not come, so the person is offered another try.
   * @param {unknown} error
   */
  stall(error) {
    this.isWaiting = false;
    fill(
      this.buttons,
      button(t("try-again"), () => this.send("Look"), { class: "main" }),
    );
    delete this.buttons.dataset["labels"];
    throw error;
  }

  refocus() {
    const hasPlaces = this.board.scene?.places.some((place) => place.open);
    const first = this.buttons.querySelector("button");
    if (first && !hasPlaces) first.focus();
    else this.board.focus();
  }

  /**
   * @param {Table} table
   * @param {string} labels
   */
  drawButtons({ scene, has_turn }, labels) {
    const hasMain = scene.buttons.filter((choice) => !choice.aside).length === 1;
    const buttons = scene.buttons.map(({ id, label, aside, amounts }) =>
      amounts
        ? amountControl(buttonLabel(label), amounts, (nth) =>
            this.send({ Pick: { Button: id + nth } }),
          )
        : button(buttonLabel(label), () => this.send({ Pick: { Button: id } }), {
            class: hasMain && !aside ? "main" : "",
          }),
    );
    fill(this.buttons, ...(has_turn ? buttons : []));
    this.buttons.dataset["labels"] = labels;
  }

  async hint() {
    this.note.textContent = t("thinking");
    this.note.classList.remove("refused");
    this.note.textContent = say((await this.app.ask("Hint")).hint);
    announce(this.note.textContent);
  }

  menu() {
    const { game, players } = this;
    const seats = players.map((player, seat) => pair(seatLabel(game, seat), nameOf(player), null));
    const showPlayers = () => dialog(t("players"), seats);
    const example = this.board.scene?.typing;
    const advice = example ? t("type-example", { example }) : "";
    const type = () => askText(t("your-move"), advice, "", (text) => this.send({ Text: text }));
    dialog(say(game.title), this.menuNotes(), [
      ...this.waysOut(),
      players.length > 1 && [t("players"), showPlayers],
      [t("type-move"), type],
      !this.app.status.study && [t("random-move"), () => this.send("Random")],
      resignation(() => this.send("Resign"), this.resignHelp()),
    ]);
  }

  resignHelp() {
    return t("resign-help");
  }

  /** @returns {Node[]} */
  menuNotes() {
    return [];
  }

  /** @returns {(Choice | false)[]} */
  waysOut() {
    return [[t("home-saved"), home]];
  }
}
