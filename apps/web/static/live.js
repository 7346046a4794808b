// The screen of a game that a person steers in real time. It keeps the beat.

import { announce, attempt, button, byId, fill, make } from "./dom.js";
import { bindings } from "./keys.js";
import { home } from "./router.js";
import { dialog, show, showRules } from "./shell.js";
import { open, resignation } from "./table.js";
import { WalledBoard } from "./walls.js";
import { say, t } from "./words.js";

/** @import { App, Game, Move, Table } from "./types.js" */

/** After a sudden stop, steering is ignored for this long, since it was meant for the game that was. */
const SHOCK_MS = 700;
/** How far a finger must move, in pixels, to steer. */
const SWIPE = 18;
/** The most turns that are kept for the coming beats. */
const QUEUE = 2;
const ARROWS = { up: "▲", left: "◀", right: "▶", down: "▼" };

export class LiveScreen {
  /**
   * @param {App} app
   * @param {Game} game
   * @param {Table} table
   * @param {boolean} isGuided
   */
  constructor(app, game, table, isGuided) {
    this.isGuided = isGuided;
    this.app = app;
    this.game = game;
    this.table = table;
    /** @type {number | null} When the next beat falls, unless the game stands still. */
    this.due = null;
    this.timer = 0;
    this.isAsking = false;
    this.deafUntil = 0;
    /** @type {number[]} The buttons to press, one a beat. */
    this.turns = [];
    this.board = new WalledBoard(game);
    this.board.grid.style.setProperty("--beat", `${table.tick_ms}ms`);
    this.banner = this.board.grid.appendChild(make("p", { class: "banner" }));
    this.status = make("p", { class: "status" });
    this.note = make("p", { class: "faint" });
    this.tip = make("p", { class: "note" });
    this.log = make("ol", { class: "log", "aria-label": t("log") });

    /** @type {(label: string, name: string, action: () => unknown) => HTMLElement} */
    const icon = (label, name, action) =>
      button(label, () => this.pause().then(action), {
        class: "icon",
        "aria-label": t(name),
        "data-command": name,
      });
    this.toggle = button("", () => (this.due === null ? this.go() : this.pause()), {
      class: "icon toggle",
      "data-command": "cancel",
      "data-first": "",
    });
    const bar = make(
      "header",
      { class: "bar" },
      icon("☰", "menu", () => this.menu()),
      make("h1", {}, say(game.title)),
      this.toggle,
      app.status.hints && icon(t("hint"), "hint", () => this.hint()),
      icon("?", "rules", () => showRules(game)),
    );
    const prompt = make("div", { class: "prompt" }, this.status, this.note, this.pad());
    const side = make("div", { class: "side" }, this.tip, this.log);
    show("game playing live", bar, this.board.element, this.board.trays, prompt, side);
    this.listen();
    this.draw(table);
  }

  pad() {
    const keys = Object.entries(ARROWS).map(([key, arrow]) => {
      const label = t("command", { command: key });
      const element = make("button", { type: "button", class: key, "aria-label": label }, arrow);
      element.addEventListener("pointerdown", () => this.steer(key));
      element.addEventListener("click", (event) => event.detail === 0 && this.steer(key));
      // The focus stays on Pause, for the pick key.
      element.addEventListener("mousedown", (event) => event.preventDefault());
      return element;
    });
    return make("div", { class: "pad" }, ...keys);
  }

  /** Hears keys and swipes, for as long as this screen is shown. */
  listen() {
    const [screen, gone] = [byId("screen"), new AbortController()];
    const options = { signal: gone.signal, capture: true };
    const watch = new MutationObserver(() => {
      gone.abort();
      watch.disconnect();
      this.due = null;
    });
    watch.observe(screen, { childList: true });
    const press = (/** @type {KeyboardEvent} */ event) => {
      const keys = bindings(this.app.settings);
      const key = Object.keys(ARROWS).find((arrow) => keys[arrow]?.includes(event.key));
      if (!key || screen.inert || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.steer(key);
    };
    /** @type {PointerEvent | null} */
    let anchor = null;
    const swipe = (/** @type {PointerEvent} */ event) => {
      if (!anchor || event.buttons === 0) return;
      const [x, y] = [event.clientX - anchor.clientX, event.clientY - anchor.clientY];
      if (Math.hypot(x, y) < SWIPE) return;
      anchor = event;
      if (Math.abs(x) > Math.abs(y)) this.steer(x > 0 ? "right" : "left");
      else this.steer(y > 0 ? "down" : "up");
    };
    const touch = (/** @type {PointerEvent} */ event) =>
      (anchor = event.target instanceof HTMLButtonElement ? null : event);
    const leave = () => attempt(() => this.pause());
    addEventListener("keydown", press, options);
    screen.addEventListener("pointerdown", touch, options);
    screen.addEventListener("pointermove", swipe, options);
    addEventListener("blur", leave, { signal: gone.signal });
    document.addEventListener("visibilitychange", leave, options);
  }

  /** @param {string} key */
  steer(key) {
    const id = this.table.scene.buttons.find((button) => button.key === key)?.id;
    if (id === undefined || performance.now() < this.deafUntil) return;
    if (this.turns.at(-1) !== id) this.turns.splice(QUEUE - 1, QUEUE, id);
    if (this.due === null) this.go();
  }

  go() {
    this.due = performance.now();
    this.toggle.focus();
    this.schedule();
    this.drawState();
  }

  /** A request that plays nothing has the back end store the last few beats. */
  async pause() {
    if (this.due === null) return;
    this.stop();
    if (!this.isAsking) await this.app.ask("Look");
  }

  stop() {
    [this.due, this.turns] = [null, []];
    clearTimeout(this.timer);
    this.drawState();
  }

  schedule() {
    if (this.due === null || this.isAsking) return;
    this.timer = setTimeout(() => attempt(() => this.beat()), this.due - performance.now());
  }

  async beat() {
    if (this.due === null) return;
    // A late beat does not put off the next, so long as that leaves time to see it.
    const tick = this.table.tick_ms ?? 0;
    this.due = Math.max(this.due + tick, performance.now() + tick / 2);
    const id = this.turns.shift();
    await this.send(id === undefined ? { Text: this.game.idle ?? "" } : { Pick: { Button: id } });
    this.schedule();
  }

  /** @param {Move} move */
  async send(move) {
    this.isAsking = true;
    const { table, review } = await this.app
      .ask(move)
      .catch((error) => {
        this.stop();
        throw error;
      })
      .finally(() => (this.isAsking = false));
    const wasPaused = this.due === null;
    if (!table || table.scene.waits) {
      this.stop();
      this.deafUntil = performance.now() + SHOCK_MS;
    }
    if (table) this.draw(table);
    if (table && wasPaused) await this.app.ask("Look");
    if (!review) return;
    this.board.draw(review.scene);
    this.deafUntil = Infinity;
    this.banner.textContent = t("game-over");
    this.toggle.disabled = true;
    await new Promise((done) => setTimeout(done, 2 * SHOCK_MS));
    if (this.log.isConnected) await open(this.app, { review });
  }

  /** @param {Table} table */
  draw(table) {
    const [{ scene, logged }, log] = [table, table.log.map(say)];
    if (logged > this.table.logged) announce(log.at(-1) ?? "");
    if (logged > this.table.logged || !this.board.scene)
      fill(this.log, ...[...log].reverse().map((line) => make("li", {}, line)));
    this.table = table;
    this.board.draw(scene);
    this.status.textContent = say(scene.status);
    this.note.textContent = say(table.notice ?? scene.reminder);
    // There is no time to read while it runs.
    if (this.isGuided && scene.waits && table.tip) this.tip.textContent = say(table.tip);
    this.tip.hidden = !this.tip.textContent;
    this.drawState();
  }

  drawState() {
    const { scene, logged } = this.table;
    const waiting = t(logged > 0 ? "steer-on" : "steer-first");
    const words = this.due !== null ? "" : scene.waits ? waiting : t("paused");
    if (words && words !== this.banner.textContent) announce(words);
    this.banner.textContent = words;
    // A tap is lost if the text under it is replaced meanwhile.
    const label = t(this.due === null ? "play" : "pause");
    if (this.toggle.textContent !== label) this.toggle.textContent = label;
  }

  async hint() {
    this.note.textContent = say((await this.app.ask("Hint")).hint);
    announce(this.note.textContent);
  }

  menu() {
    const resign = resignation(() => this.send("Resign"));
    dialog(say(this.game.title), [], [[t("home-saved"), home], resign]);
  }
}
