// Games with another device: keeping the link alive, and showing whatever stage it is at.

import { wire } from "./backend.js";
import { announce, attempt, button, byId, capital, fill, make, paragraph } from "./dom.js";
import { showReview } from "./review.js";
import { bar, gameNamed, show } from "./shell.js";
import { TableScreen } from "./table.js";

/** @import { App, Link, Move, Remote, RemotePage, Table } from "./types.js" */
/** @import { Report, Transport } from "./transports.js" */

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

class RemoteTable extends TableScreen {
  /**
   * @override
   * @param {Move} move
   */
  async send(move) {
    if (move !== "Think") await current?.ask(move);
  }
}

export class Visit {
  /**
   * @param {App} app
   * @param {(Transport & {trouble?: string, state?: string}) | null} transport With none, the server has the link.
   * @param {() => unknown} back Where to go if no game begins.
   */
  constructor(app, transport, back) {
    this.back = back;
    this.outer = app;
    this.app = { ...app, hello: { ...app.hello, hints: false }, home: () => this.leave() };
    this.transport = transport;
    this.channel = new BroadcastChannel("bluffkit");
    this.address = "";
    /** What is on the screen: the last answer, its kind, and the code that was asked about. */
    this.shown = { page: "", screen: "", code: "" };
    /** @type {TableScreen | null} */
    this.table = null;
    this.line = make("div", { class: "link", role: "status" });
    this.lobby = make("div", { class: "lobby" });
    this.timer = 0;
    this.isPolling = false;
    this.isLeaving = false;
    /** Whether to stay on the invitation until the link is up, though a game has begun. */
    this.isInviting = false;
    /** @type {Remote} */
    this.opening = "Poll";
    this.isCutOff = false;
    current = this;
    fill(byId("warning"));
    wire.events.length = 0;
    wire.obey = (order) => {
      const [peer, bytes] = [new DataView(order.buffer).getUint32(1), order.subarray(5)];
      const text = () => new TextDecoder().decode(bytes);
      if (order[0] === 0) transport?.connect(peer, text());
      else if (order[0] === 1) transport?.send(peer, bytes);
      else if (order[0] === 2) transport?.close(peer);
      else transport?.listen(text());
    };
    show("menu list", bar(this.app, "Play on two devices"), this.line, this.lobby);
  }

  /**
   * @param {number} game
   * @param {string} transport
   * @param {string | null} address
   */
  async open(game, transport, address) {
    this.timer = setInterval(() => this.poll(), POLL_MS);
    this.opening = { Open: { game, way: transport, address } };
    this.isInviting = address === null;
    await this.ask(this.opening);
  }

  /**
   * Shows a link for the other device, as text and as a QR code.
   * @param {string} advice
   * @param {string} end
   * @param {...Node} more
   */
  async invite(advice, end, ...more) {
    const url = new URL(end, location.href).href;
    const { width, dots } = await this.app.ask({ Remote: { Picture: url } });
    const canvas = make("canvas", {
      width: `${width}`,
      height: `${width}`,
      role: "img",
      "aria-label": "QR code",
    });
    const pen = canvas.getContext("2d");
    [...dots].forEach(
      (dot, at) => dot === "1" && pen?.fillRect(at % width, Math.floor(at / width), 1, 1),
    );
    const field = make("input", { readonly: "", value: url, "aria-label": "Link" });
    const copy = button("Copy", async () => {
      field.select();
      await (navigator.clipboard?.writeText(url) ?? document.execCommand("copy"));
      copy.textContent = "Copied";
    });
    const isLocal =
      ["localhost", "127.0.0.1"].includes(location.hostname) && end.startsWith("#join");
    const warning =
      isLocal &&
      paragraph("Others need this computer's network address in place of its own.", "faint");
    fill(
      this.lobby,
      paragraph(advice),
      canvas,
      make("div", { class: "buttons" }, field, copy),
      ...more,
      warning,
    );
  }

  poll() {
    if (this.isPolling || !this.timer) return;
    this.isPolling = true;
    attempt(() =>
      this.ask("Poll").finally(() => {
        this.isPolling = false;
        if (wire.events.length > 0) this.poll();
      }),
    );
  }

  /**
   * @param {Remote} request
   * @returns {Promise<void>}
   */
  async ask(request) {
    const page = await this.app.ask({ Remote: request }).catch((error) => {
      // A server that is away may come back, and is complained of once.
      if (error.cause === "unreachable" && this.table) {
        if (request === "Poll" && this.isCutOff) return null;
        this.isCutOff = true;
      } else {
        // What could not be opened needs no goodbye, and another tab may have its own.
        attempt(() => (request === this.opening ? this.end() : this.leave()));
      }
      throw error;
    });
    if (current !== this || !page) return;
    if (this.isCutOff) fill(byId("warning"));
    this.isCutOff = false;
    // A server that was started again has the game in its store.
    const isDropped = page.has_left && this.table && !this.isLeaving;
    if (isDropped && (await this.app.ask("Hello")).remote?.kept) return this.ask(this.opening);
    if (page.has_left) return this.end();
    if (page.link && !this.isLeaving) this.draw(page, page.link);
  }

  async leave() {
    if (this.isLeaving) return;
    this.isLeaving = true;
    await this.app.ask({ Remote: "Leave" }).then(
      (page) => (page.has_left ? this.end() : show("menu", paragraph("Saying goodbye…"))),
      () => this.end(),
    );
  }

  async end() {
    if (current !== this) return;
    current = null;
    clearInterval(this.timer);
    this.transport?.stop();
    this.channel.close();
    await (this.table ? this.outer.home() : this.back());
  }

  /**
   * @param {RemotePage} answer
   * @param {Link} link
   */
  draw(answer, link) {
    this.isInviting &&= link.is_lost || link.number === 0;
    const { table, review } = this.isInviting ? {} : answer;
    const isUnpaired =
      link.is_lost &&
      this.transport?.state === "lost" &&
      "If it stays lost, go Home and pair again.";
    const words = [link.status, capital(this.transport?.trouble ?? ""), isUnpaired]
      .filter(Boolean)
      .join(" ");
    const [page, screen] = [
      JSON.stringify([table, link, words]),
      `${link.number} ${!table} ${!review}`,
    ];
    const { shown } = this;
    this.address = link.address ?? "";
    this.shown = { page, screen, code: link.confirm?.code ?? "" };
    if (page === shown.page && screen === shown.screen) return;
    if (screen !== shown.screen && review) {
      showReview(this.app, review, true);
    } else if (screen !== shown.screen && table) {
      this.table = this.sit(table);
    }
    if (table) this.table?.draw(table);
    if (table || review)
      byId("screen")
        .querySelector(".prompt")
        ?.append(...(this.line.isConnected ? [] : [this.line]));
    const note = make("span", { class: link.is_lost ? "refused" : "faint" }, words);
    const actions = [
      link.may_claim && button("Claim the win", () => this.ask("Claim")),
      link.may_rematch && button("Rematch", () => this.ask("Rematch")),
    ];
    const said = words + link.may_claim + link.may_rematch;
    if (this.line.dataset["said"] !== said) fill(this.line, note, ...actions);
    this.line.dataset["said"] = said;
    if (this.shown.code !== shown.code) this.confirm(link);
  }

  /** @param {Table} table */
  sit(table) {
    const shown = { ...table, acquaintance: this.trust(table.acquaintance) };
    fill(byId("warning"));
    const screen = new RemoteTable(this.app, gameNamed(this.app, table.game), shown);
    screen.idle = `Waiting for ${table.opponent}…`;
    return screen;
  }

  /**
   * A page with no back end of its own cannot keep anything from its server.
   * @param {string} words
   */
  trust(words) {
    return this.transport ? words : `${words} This page's server knows yours.`;
  }

  /** @param {Link} link */
  confirm({ confirm, title, trust }) {
    this.lobby.hidden = Boolean(confirm);
    this.question?.remove();
    if (!confirm) return;
    const { name, code } = confirm;
    const answer = (/** @type {boolean} */ isSame) => () => this.ask({ Confirm: [code, isSame] });
    this.question = make(
      "div",
      { class: "lobby" },
      make("h2", {}, `${title} with ${name}`),
      make("p", { class: "code" }, code),
      paragraph("Is this code on their screen too?"),
      button("Yes, it is the same", answer(true), { class: "main" }),
      button("No", answer(false)),
      paragraph(this.trust(trust), "faint"),
    );
    this.lobby.after(this.question);
    this.question.querySelector("button")?.focus();
    announce(`${name} is here. The code is ${code}.`);
  }
}
