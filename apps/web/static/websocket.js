// Through the page's own server. A message is a kind, a peer (u32) and a payload.

/** @import * as T from "./transports.js" */

const [OPEN, FRAME, CLOSE, ALIVE] = [0, 1, 2, 3];
const LIMIT = 4096;
const LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const ABSENT = "no relay answers; check the network (a static host has none: use bluffkit serve)";
const LOST = "the connection was lost; check the network";
const LEFT = "the other player closed the connection; try again";
const BAD = "a message was not understood; reload both pages";

/** @implements {T.Transport} */
export class Relayed {
  code = "";
  trouble = "";
  #report;
  /** @type {Map<number, T.RelayLink>} */
  #links = new Map();
  /** @type {WebSocket | undefined} */
  #host;
  #retry = 0;
  /** Asks the relay for an echo, and gives the host's socket up if none comes. */
  #probe = () => {};

  /** @param {T.Report} report */
  constructor(report) {
    this.#report = report;
  }

  /** @type {T.Listen} */
  listen(seed) {
    this.#unlisten();
    const bits = parseInt(seed.slice(0, 8), 16);
    this.code = [27, 22, 17, 12, 7, 2].map((at) => LETTERS[(bits >> at) & 31]).join("");
    this.trouble = "waiting for the relay";
    const register = () => {
      this.#host = this.#dial(`host=${this.code}&key=${seed.slice(8)}`, (why) => {
        this.#unlisten();
        this.trouble = why;
        this.#retry = setTimeout(register, 500);
      });
    };
    register();
  }

  /** @type {T.Connect} */
  connect(peer, address) {
    this.close(peer);
    const code = /(?:^|#JOIN=)([2-9A-HJ-NP-Z]{6})$/.exec(address.trim().toUpperCase())?.[1];
    const socket = code ? this.#dial(`join=${code}`, (why) => this.#fail(peer, why)) : undefined;
    this.#links.set(peer, { socket, id: 0 });
    if (!socket) this.#fail(peer, code ? ABSENT : "that is no code; type the host's 6 characters");
  }

  /** @type {T.Send} */
  send(peer, bytes) {
    const { socket, id = 0, isOpen } = this.#links.get(peer) ?? {};
    if (!socket || !isOpen) return;
    if (bytes.length > LIMIT) this.#fail(peer, BAD);
    else if (socket.bufferedAmount > 2e6) this.#fail(peer, LOST);
    else put(socket, FRAME, id, bytes);
  }

  /** @type {T.Close} */
  close(peer) {
    const link = this.#links.get(peer);
    this.#links.delete(peer);
    if (link?.id) put(link.socket, CLOSE, link.id, new TextEncoder().encode(LEFT));
    else hangUp(link?.socket);
    // The guest's silence may be our own socket's.
    if (link?.id) this.#probe();
  }

  stop() {
    this.#links.forEach((_, peer) => this.close(peer));
    this.#unlisten();
    this.code = this.trouble = "";
  }

  #unlisten() {
    clearTimeout(this.#retry);
    hangUp(this.#host);
    this.#links.forEach((link, peer) => link.id && this.#fail(peer, LOST));
  }

  /** @type {T.Fail} */
  #fail(peer, why) {
    const link = this.#links.get(peer);
    queueMicrotask(() => {
      if (!link || this.#links.get(peer) !== link) return;
      this.close(peer);
      this.#report.closed(peer, why);
    });
  }

  /** @type {(query: string, end: (why: string) => void) => WebSocket | undefined} */
  #dial(query, end) {
    const url = new URL(`link?${query}`, location.href).href.replace(/^http/, "ws");
    /** @type {WebSocket} */
    let socket;
    try {
      socket = new WebSocket(url);
    } catch {
      this.trouble = ABSENT;
      return;
    }
    let silence = ABSENT;
    const giveUp = () => socket.onclose && end(silence);
    // After many failures, Chromium holds a new socket back for up to 5 s.
    let timer = setTimeout(giveUp, 6000);
    socket.binaryType = "arraybuffer";
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      if (!(data.byteLength > 4)) return end(BAD);
      const view = new DataView(data);
      const [kind, id, bytes] = [view.getUint8(0), view.getUint32(1), new Uint8Array(data, 5)];
      const [peer = -1, link] =
        [...this.#links].find(([, link]) => link.socket === socket && link.id === id) ?? [];
      const isHost = socket === this.#host;
      if (kind === FRAME) {
        if (bytes.length > LIMIT) this.#fail(peer, BAD);
        else if (link?.isOpen) this.#report.frame(peer, bytes);
      } else if (kind === CLOSE) {
        const why = new TextDecoder().decode(bytes.slice(0, 200)).replace(/\s+/g, " ") || LEFT;
        if (!id) return end(why);
        if (link) link.socket = undefined;
        this.#fail(peer, why);
      } else if (!id && (kind === OPEN || kind === ALIVE)) {
        silence = LOST;
        clearTimeout(timer);
        if (isHost) {
          this.trouble = "";
          this.#probe = () => {
            this.#probe = () => {};
            clearTimeout(timer);
            put(socket, ALIVE, 0);
            timer = setTimeout(giveUp, 4000);
          };
          timer = setTimeout(() => socket.onclose && this.#probe(), 15000);
        } else if (link && !link.isOpen) {
          link.isOpen = true;
          this.#report.connected(peer, LIMIT);
        }
      } else if (kind === OPEN && isHost && !link) {
        const peer = this.#report.fresh();
        this.#links.set(peer, { socket, id, isOpen: true });
        this.#report.connected(peer, LIMIT);
      } else end(BAD);
    };
    return socket;
  }
}

/** @type {(socket: WebSocket | undefined, kind: number, id: number, bytes?: Uint8Array) => void} */
function put(socket, kind, id, bytes = new Uint8Array()) {
  if (socket?.readyState !== 1) return;
  socket.send(Uint8Array.of(kind, id >> 24, id >> 16, id >> 8, id, ...bytes));
}

/** @param {WebSocket} [socket] */
function hangUp(socket) {
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
}
