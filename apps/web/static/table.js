// The screen of a game in progress.

import { amountControl } from "./amount.js";
import { Board } from "./board.js";
import { announce, attempt, button, fill, make, memory } from "./dom.js";
import { Palette } from "./markers.js";
import { showReview } from "./review.js";
import { askText, dialog, gameNamed, show, showRules } from "./shell.js";
import { finishedTrick, withZonesClosed } from "./zones.js";

/** @import { App, Game, Move, Page, Scene, Table } from "./types.js" */

/** The computer's move waits this long after the person's, so that both can be followed. */
const BEAT_MS = 260;
/** A cover cannot be lifted for this long, so that a double press shows no one's secrets. */
const COVER_MS = 700;
/** A finished trick lies this long before it is taken, unless the person taps a card. */
const TRICK_MS = 1300;

/**
 * @param {App} app
 * @param {Move} move
 * @param {boolean} [isGuided] Given when a game begins.
 */
export async function play(app, move, isGuided) {
  const page = await app.ask(move);
  if (page.occupied && typeof move === "object" && "New" in move) {
    const replace = () => play(app, { New: { ...move.New, replace: true } }, isGuided);
    const warning = make("p", {}, "The game in progress will be erased.");
    return dialog("Give up your game?", [warning], [["Start a new one", replace]], "Keep it");
  }
  if (isGuided !== undefined) memory.set("tip", isGuided ? "0" : "");
  await open(app, page);
}

/**
 * @param {App} app
 * @param {Page} page
 */
async function open(app, { table, handover, review }) {
  if (review) {
    await showReview(app, review, true);
  } else if (table) {
    const game = gameNamed(app, table.game);
    if (game.idle) new (await import("./live.js")).LiveScreen(app, game, table);
    else new TableScreen(app, game, table).draw(table);
  } else if (handover) {
    showCover(app, handover);
  }
}

/**
 * @param {App} app
 * @param {NonNullable<Page["handover"]>} next
 */
function showCover(app, { seat, person }) {
  const title = make("h1", { tabindex: "-1", "data-first": "" }, `Pass to ${seat}`);
  const ready = button(`I am ${seat}`, () => play(app, "TakeOver"), {
    class: "main",
    disabled: "",
  });
  const who = `${seat} is ${person ?? "a friend"}. No one else should see the screen.`;
  show(
    "menu cover",
    title,
    make("p", {}, who),
    ready,
    button("Home", app.home, { "data-command": "menu" }),
  );
  announce(`Pass to ${seat}.`);
  setTimeout(() => (ready.disabled = false), COVER_MS);
}

export class TableScreen {
  /**
   * @param {App} app
   * @param {Game} game
   * @param {Table} table
   */
  constructor(app, game, table) {
    this.app = app;
    this.game = game;
    this.seat = table.seat;
    this.logged = table.logged;
    this.isWaiting = false;
    this.hasMoved = false;
    this.idle = "Thinking…";
    /** @type {{table: Table, timer: number} | null} What is drawn once a finished trick has been seen. */
    this.pause = null;
    /** @type {Page | null} The answer to the last request. */
    this.latest = null;
    this.board = new Board(game, async (place) => {
      if (this.pause) this.resume();
      else await (this.palette?.tap(place) ?? this.send({ Pick: { Place: place } }));
    });
    /** @type {Palette | null} */
    this.palette =
      game.markers.length > 0 ? new Palette(this.board, (move) => this.send(move)) : null;
    this.reminder = make("p", { class: "reminder" });
    this.status = make("p", { class: "status" });
    this.note = make("p", { class: "note" });
    this.buttons = make("div", { class: "buttons" });
    this.log = make("ol", { class: "log", "aria-label": "Moves, the latest first" });
    const icon = (/** @type {string} */ label) => ({
      class: "icon",
      "aria-label": label,
      "data-command": label.toLowerCase(),
    });
    const joint = game.cooperative ? "with" : "against";
    const bar = make(
      "header",
      { class: "bar" },
      button("☰", () => this.menu(), icon("Menu")),
      make("h1", {}, game.seats > 1 ? `${table.seat} ${joint} ${table.opponent}` : game.title),
      app.hello.hints && button("Hint", () => this.hint(), icon("Hint")),
      button("?", () => showRules(game), icon("Rules")),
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
    const side = make(
      "div",
      { class: "side" },
      make("p", { class: "faint" }, table.acquaintance),
      this.log,
    );
    show("game playing", bar, this.board.element, this.board.trays, prompt, side);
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
    if (!this.log.isConnected) return;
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
    if (this.log.isConnected) this.drawNow(table);
  }

  /** @param {Table} table */
  drawNow(table) {
    const { scene, log } = table;
    const [news, wasSaying] = [
      log.slice(log.length - (table.logged - this.logged)),
      this.status.textContent,
    ];
    const hadFocus = this.buttons.contains(document.activeElement);
    const isFirst = !this.board.scene;
    this.logged = table.logged;
    this.board.draw(table.has_turn ? scene : withZonesClosed(scene), undefined, table.markers);
    if (this.palette) this.palette.markers = table.markers;
    this.reminder.textContent = scene.reminder;
    this.status.textContent = table.has_turn ? scene.status : this.idle;
    this.status.dataset["turn"] = String(table.has_turn);
    const tip = this.tip(table);
    this.note.textContent = table.notice ?? tip;
    this.note.classList.toggle("refused", table.notice !== null);
    const isRepeated = log.at(-1) === this.status.textContent;
    const lines = isRepeated ? log.slice(0, -1) : [...log];
    fill(this.log, ...lines.reverse().map((line) => make("li", {}, line)));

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
      const said = table.notice ?? this.status.textContent;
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
      button("Try again", () => this.send("Look"), { class: "main" }),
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
        ? amountControl(label, amounts, (nth) => this.send({ Pick: { Button: id + nth } }))
        : button(label, () => this.send({ Pick: { Button: id } }), {
            class: hasMain && !aside ? "main" : "",
          }),
    );
    fill(this.buttons, ...(has_turn ? buttons : []));
    this.buttons.dataset["labels"] = labels;
  }

  /**
   * In a guided game, a tip for each of the person's turns.
   * @param {Table} table
   */
  tip(table) {
    const index = memory.get("tip");
    if (!index) return "";
    const tips =
      this.game.guide.length > 0 ? this.game.guide : this.game.rules.split("\n").filter(Boolean);
    if (!table.has_turn) this.hasMoved = true;
    const next = Number(index) + Number(table.has_turn && this.hasMoved);
    if (table.has_turn) this.hasMoved = false;
    memory.set("tip", String(next));
    return tips[next] ?? "";
  }

  async hint() {
    this.note.textContent = "Thinking…";
    this.note.classList.remove("refused");
    this.note.textContent = (await this.app.ask("Hint")).hint;
    announce(this.note.textContent);
  }

  menu() {
    const resign = () => dialog("Resign?", [], [["Resign", () => this.send("Resign")]], "Play on");
    const example = this.board.scene?.typing ? `For example: ${this.board.scene.typing}` : "";
    const type = () => askText("Your move", example, "", (text) => this.send({ Text: text }));
    /** @type {[string, () => unknown][]} */
    const random = this.app.hello.study ? [] : [["Play a random move", () => this.send("Random")]];
    dialog(
      this.game.title,
      [],
      [
        ["Home (the game is saved)", this.app.home],
        ["Type a move", type],
        ...random,
        ["Resign", resign],
      ],
    );
  }
}
