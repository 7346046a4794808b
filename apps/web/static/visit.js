// A table with other devices: keeping its link alive on whichever screen the person is, and showing
// the stage that it is at.

import { wire } from "./backend.js";
import { attempt, isUnreachable, paragraph, warn } from "./dom.js";
import { Lobby } from "./lobby.js";
import { memory } from "./memory.js";
import { nameOf } from "./players.js";
import { clearPresence, drawPresence } from "./presence.js";
import { askToLeave } from "./remote.js";
import { showReview } from "./review.js";
import { address, home, redraw } from "./router.js";
import { bar, show } from "./shell.js";
import { TableScreen } from "./table.js";
import { listed, say, t } from "./words.js";

/** @import { Choice } from "./shell.js" */
/** @import { App, Game, Link, Move, Plan, Player, Remote, RemotePage, Table } from "./types.js" */
/** @import { PageTransport, Report } from "./transports.js" */

const POLL_MS = 200;
/** The most events that wait for the back end. The protocol makes up for any that are dropped. */
const BACKLOG = 1000;

/** @type {Visit | null} */
let current = null;
/** The back end numbers its own calls from 1. */
let incoming = 2 ** 30;

/** @type {(kind: number, peer: number, bytes: Iterable<number>) => void} */
function post(kind, peer, bytes) {
  if (wire.events.length < BACKLOG)
    wire.events.push(Uint8Array.of(kind, peer >> 24, peer >> 16, peer >> 8, peer, ...bytes));
  current?.poll();
}

/** @type {Report} */
export const report = {
  connected: (peer, limit) => post(0, peer, [limit >> 8, limit]),
  frame: (peer, bytes) => post(1, peer, bytes),
  closed: (peer, why) => post(2, peer, new TextEncoder().encode(why)),
  fresh: () => incoming++,
};

export class Visit {
  /**
   * @param {App} app
   * @param {Plan} plan
   * @param {PageTransport | null} transport With none, the server has the link.
   */
  constructor(app, plan, transport) {
    this.app = app;
    this.plan = plan;
    this.transport = transport;
    /** @type {Game | null} */
    this.game = null;
    /** @type {RemotePage} The latest answer. */
    this.page = {};
    /** @type {Link | null} */
    this.link = null;
    /** What is on the screen: its kind, and what it was drawn from. */
    this.shown = { screen: "", content: "" };
    /** @type {TableScreen | null} */
    this.table = null;
    this.lobby = new Lobby(this);
    /** The code that both ends of this device's link should show. */
    this.code = "";
    this.timer = 0;
    this.isPolling = false;
    this.isGivingUp = false;
    this.isLeaving = false;
    /** Whether to show the invitation until every link is up, though a game has begun. */
    this.isInviting = plan.way === "webrtc";
    this.finish = () => {};
    /** @type {Promise<void>} */
    this.ended = new Promise((resolve) => (this.finish = resolve));
    app.visit = current = this;
    wire.events.length = 0;
    wire.obey = (order) => {
      const [peer, bytes] = [new DataView(order.buffer).getUint32(1), order.subarray(5)];
      const text = () => new TextDecoder().decode(bytes);
      if (order[0] === 0) transport?.connect(peer, text());
      else if (order[0] === 1) transport?.send(peer, bytes);
      else if (order[0] === 2) transport?.close(peer);
      else transport?.listen(text());
    };
  }

  async open() {
    try {
      await this.lobby.prepare();
      // A server has kept the table open across a reload.
      const page = this.transport ? null : await this.app.ask({ Remote: "Poll" });
      if (!page?.link) await this.send(this.opening());
      if (this.plan.isGivingUp) await this.giveUp();
    } catch (error) {
      if (!isUnreachable(error)) memory.set("table", "");
      this.stop();
      throw error;
    }
    if (current === this) this.timer = setInterval(() => this.poll(), POLL_MS);
    this.poll();
  }

  /** @returns {Remote} */
  opening() {
    const { way, address, lineup, secret } = this.plan;
    const paired = way === "webrtc" && address !== null ? "paired" : address;
    return { Open: { way, address: paired, lineup, secret } };
  }

  /**
   * Keeps what a reload will need.
   * @param {Partial<Plan>} change
   */
  note(change) {
    const plan = { ...this.plan, ...change };
    if (JSON.stringify(plan) !== JSON.stringify(this.plan))
      memory.write("table", (this.plan = plan));
  }

  isOver() {
    return Boolean(this.page.review);
  }

  poll() {
    if (this.isPolling || !this.timer) return;
    this.isPolling = true;
    attempt(async () => {
      try {
        await this.send("Poll");
        if (wire.events.length > 0 || this.link?.is_busy) setTimeout(() => this.poll());
      } catch (error) {
        // A server that is away may come back, but a link that has failed has nothing to go on with.
        this.isLeaving ||= !isUnreachable(error);
        throw error;
      } finally {
        this.isPolling = false;
      }
    });
  }

  /**
   * @param {Remote} request
   * @returns {Promise<void>}
   */
  async send(request) {
    const page = await this.app.ask({ Remote: request });
    if (current !== this) return;
    if (page.has_left) return (await this.wasDropped()) ? this.send(this.opening()) : this.end();
    const { link } = page;
    if (!link || this.isLeaving) return;
    this.game = link.rules ? await this.app.rules(link.rules) : this.game;
    if (link.number === this.link?.number) announceSubstitutes(this.page.table, page.table);
    const pauses = [this.link?.presence.pause, link.presence.pause];
    if (request === "Poll" && page.table && `${pauses}` === "Asked,None") warn(t("pause-refused"));
    [this.page, this.link] = [page, link];
    this.note({ hasBegun: link.number > 0, code: this.transport?.code || link.address || "" });
    if (this.isGivingUp && !link.is_giving_up) return this.send("GiveUp");
    // A person who has the link has been invited. A radio is open to anyone near.
    if (link.confirm && link.confirm.code !== this.code && this.plan.way !== "bluetooth")
      return this.send({ Confirm: [(this.code = link.confirm.code), true] });
    await this.draw();
  }

  /** Whether the server has lost the table, as when it is started again, and no one has closed it. */
  async wasDropped() {
    if (this.isLeaving || this.transport || !memory.read("table")) return false;
    const isKept = Boolean((await this.app.ask("Status")).remote?.kept);
    return isKept || !(this.plan.hasBegun || this.isGivingUp);
  }

  giveUp() {
    this.isGivingUp = true;
    this.note({ isGivingUp: true });
    return this.send("GiveUp");
  }

  leave() {
    this.isLeaving = true;
    clearPresence();
    return this.send("Leave");
  }

  /** Closes the link and keeps the table, to be opened in another way. */
  async suspend() {
    this.stop();
    await this.app.ask({ Remote: "Leave" });
  }

  stop() {
    if (current !== this) return;
    this.app.visit = current = null;
    clearInterval(this.timer);
    this.timer = 0;
    this.transport?.stop();
    this.lobby.close();
    clearPresence();
    this.finish();
  }

  async end() {
    this.stop();
    memory.set("table", "");
    if (address() === "table") home();
    else if (address() === "" && !document.querySelector("[role=dialog]")) await redraw();
  }

  show() {
    this.shown.screen = "";
    return this.draw();
  }

  async draw() {
    const { app, link, game, shown } = this;
    if (!link || this.isLeaving) return;
    if (this.isGivingUp) return this.drawFarewell();
    if (address() !== "table") {
      // The person has seen how it ended, and has gone on to something else.
      if (shown.screen.startsWith("review")) return this.leave();
      shown.screen = "";
      return drawPresence(this, link, "elsewhere");
    }
    this.isInviting &&= link.presence.is_lost || link.number === 0;
    const { table, review } = this.isInviting ? {} : this.page;
    const kind = review ? "review" : table ? "table" : "lobby";
    const screen = `${kind} ${link.number} ${JSON.stringify(table?.players)}`;
    const [isNew, content] = [screen !== shown.screen, JSON.stringify(table ?? null)];
    this.shown = { screen, content };
    drawPresence(this, link, kind);
    if (review) {
      if (isNew) await showReview(app, review, true);
    } else if (table && game) {
      if (isNew) this.table = new RemoteTable(this, game, table);
      if (isNew || content !== shown.content) this.table?.draw(table);
    } else {
      this.lobby.draw(link, isNew);
    }
  }

  drawFarewell() {
    clearPresence();
    if (address() !== "table" || this.shown.screen === "farewell") return;
    this.shown.screen = "farewell";
    show("menu list", bar(t("table")), paragraph(t("table-giving-up")));
  }

  /** Who can see what. A page with no back end of its own cannot keep anything from its server. */
  trust() {
    const words = say(this.link?.presence.trust ?? "");
    return this.transport || !words ? words : `${words} ${t("server-knows")}`;
  }
}

/**
 * @param {Table | undefined} before
 * @param {Table | undefined} now
 */
function announceSubstitutes(before, now) {
  const isReplaced = (/** @type {Player} */ { agent }, /** @type {number} */ seat) =>
    agent === null && typeof now?.players[seat]?.agent === "string";
  const names = before?.players.filter(isReplaced).map(nameOf) ?? [];
  if (names.length > 0) warn(t("substituted", { name: listed(names) }));
}

class RemoteTable extends TableScreen {
  /**
   * @param {Visit} visit
   * @param {Game} game
   * @param {Table} table
   */
  constructor(visit, game, table) {
    super(visit.app, game, table, { isGuided: false, hasHints: false });
    this.visit = visit;
    const [other, ...more] = table.players.filter((player) => !player.is_you);
    this.idle =
      other && more.length === 0 ? t("waiting-for", { name: nameOf(other) }) : t("waiting");
    this.acquaintance.textContent = visit.trust();
  }

  /**
   * @override
   * @param {Move} move
   */
  async send(move) {
    if (move !== "Think") await this.visit.send(move);
  }

  /** @override */
  menuNotes() {
    return [paragraph(t("table-advice"), "faint")];
  }

  /** @override */
  resignHelp() {
    const mayBeReplaced = this.players.length > 2 && !this.visit.link?.is_host;
    return mayBeReplaced ? t("resign-for-all") : super.resignHelp();
  }

  /**
   * @override
   * @returns {(Choice | false)[]}
   */
  waysOut() {
    const { visit } = this;
    return [
      [t("home-open"), home],
      visit.link?.presence.pause === "None" && [t("ask-pause"), () => visit.send({ Pause: true })],
      this.players.length > 2 && [t("leave-table"), () => askToLeave(visit.app, home)],
    ];
  }
}
