// Browsers on one network, with no server.

/** @import * as T from "./transports.js" */

const LIMIT = 4096;
const LOST = "the other phone does not answer; use the same Wi-Fi, or pair again";
const LEFT = "the other player closed the connection; try again";
const BAD = "a message was not understood; reload both pages";
const ADDRESS = /([\da-f-]{36}\.local|(\d{1,3}\.){3}\d{1,3}|[\da-f]{0,4}(_[\da-f]{0,4}){2,7})/;
// Kind and version, the invitation's sum (in an answer), ufrag, password, fingerprint, addresses, sum.
const TEXT = RegExp(
  `^(I1|A1\\w{1,7})~[\\w-]{4,256}~[\\w-]{22,256}~[\\w-]{43}(~${ADDRESS.source}~\\d{1,5}){1,4}~\\w+$`,
);

/** @implements {T.Transport} */
export class Nearby {
  /** @type {"unpaired" | "pairing" | "paired" | "lost"} */
  state = "unpaired";
  #report;
  /** @type {Map<number, T.NearbyLink>} */
  #links = new Map();
  /** @type {RTCPeerConnection | undefined} */
  #pair;
  #expected = "";
  #accepted = "";

  /** @param {T.Report} report */
  constructor(report) {
    this.#report = report;
  }

  async invite() {
    const text = await this.#describe(this.#begin(), "I1");
    this.#expected = `A1${text.split("~").pop()}`;
    return text;
  }

  /** @param {string} invitation */
  async answer(invitation) {
    const fields = read(invitation);
    if (fields[0] !== "I1") throw Error("that is an answer; use the host's invitation");
    const pair = this.#begin();
    await this.#meet(pair, "offer", fields);
    return this.#describe(pair, `A1${fields.at(-1)}`);
  }

  /** @param {string} answer */
  async accept(answer) {
    const fields = read(answer);
    if (fields[0] === "I1") throw Error("that is an invitation; use the other player's answer");
    // A camera reads one code many times.
    if (this.#accepted === fields.join()) return;
    if (!this.#pair || fields[0] !== this.#expected || this.#accepted) {
      throw Error("that answers another invitation, or a used one; invite again");
    }
    this.#accepted = fields.join();
    await this.#meet(this.#pair, "answer", fields);
  }

  listen() {}

  /** @type {T.Connect} */
  connect(peer) {
    this.close(peer);
    /** @type {T.NearbyLink} */
    const link = {};
    const wasUp = this.state === "paired" || this.state === "lost";
    const deadline = performance.now() + (wasUp ? 4000 : 25000);
    const attempt = () => {
      if (this.#links.get(peer) !== link || link.isOpen) return;
      if (performance.now() > deadline) return this.#fail(peer, LOST);
      setTimeout(attempt, 100);
      // A channel would open even in a silence, and reach the host when it is stale.
      if (link.channel || this.state !== "paired" || this.#pair?.connectionState !== "connected")
        return;
      try {
        this.#attach(peer, link, this.#pair.createDataChannel(""));
      } catch {
        this.#fail(peer, LOST);
      }
    };
    this.#links.set(peer, link);
    attempt();
  }

  /** @type {T.Send} */
  send(peer, bytes) {
    const { channel, isOpen } = this.#links.get(peer) ?? {};
    if (!channel || !isOpen) return;
    if (bytes.length > LIMIT) return this.#fail(peer, BAD);
    if (channel.bufferedAmount > 2e6) return this.#fail(peer, LOST);
    try {
      channel.send(new Uint8Array(bytes));
    } catch {
      // It is closing, and says so after the last frames.
    }
  }

  /** @type {T.Close} */
  close(peer) {
    this.#links.get(peer)?.channel?.close();
    this.#links.delete(peer);
  }

  stop() {
    this.#links.forEach((_, peer) => this.close(peer));
    this.#unpair();
  }

  #unpair() {
    const pair = this.#pair;
    // Closing it drops queued frames.
    setTimeout(() => pair?.close(), 2000);
    this.#links.forEach((link, peer) => link.channel && this.#fail(peer, LOST));
    this.#pair = undefined;
    this.#expected = this.#accepted = "";
    this.state = "unpaired";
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

  /** @type {(peer: number, link: T.NearbyLink, channel: RTCDataChannel) => void} */
  #attach(peer, link, channel) {
    const isLive = () => this.#links.get(peer) === link;
    this.#links.set(peer, link);
    link.channel = channel;
    channel.binaryType = "arraybuffer";
    const open = () => {
      if (!isLive() || link.isOpen) return;
      link.isOpen = true;
      this.#report.connected(peer, LIMIT);
    };
    channel.onopen = open;
    channel.onclose = () => isLive() && this.#fail(peer, LEFT);
    channel.onmessage = ({ data }) => {
      open();
      if (!isLive()) return;
      if (data.byteLength <= LIMIT) this.#report.frame(peer, new Uint8Array(data));
      else this.#fail(peer, BAD);
    };
  }

  #begin() {
    if (!self.RTCPeerConnection) throw Error("this browser has no WebRTC; use another");
    this.#unpair();
    const pair = (this.#pair = new RTCPeerConnection({ iceServers: [] }));
    this.state = "pairing";
    // This channel lasts as long as the pairing.
    const bond = pair.createDataChannel("", { negotiated: true, id: 0 });
    bond.onopen =
      bond.onclose =
      pair.onconnectionstatechange =
        () => {
          if (pair !== this.#pair) return;
          const [now, isOpen] = [pair.connectionState, bond.readyState === "open"];
          if (isOpen && now === "connected") this.state = "paired";
          // A guest may fail while its answer is being carried, and still be reached afterwards.
          else if (
            bond.readyState === "closed" ||
            (now === "failed" && (isOpen || this.#accepted))
          ) {
            this.state = "lost";
            this.#links.forEach((link, peer) => link.channel && this.#fail(peer, LOST));
          }
        };
    pair.ondatachannel = ({ channel }) => {
      if (pair !== this.#pair || this.#links.size > 15) channel.close();
      else this.#attach(this.#report.fresh(), {}, channel);
    };
    return pair;
  }

  /** @type {(pair: RTCPeerConnection, kind: string) => Promise<string>} */
  async #describe(pair, kind) {
    await pair.setLocalDescription();
    await new Promise((resolve) => {
      pair.onicecandidate = ({ candidate }) => candidate || resolve(0);
      setTimeout(resolve, 5000);
    });
    if (pair !== this.#pair) throw Error("that pairing was given up; pair again");
    const sdp = pair.localDescription?.sdp ?? "";
    const field = (/** @type {string} */ name) => RegExp(`a=${name}(\\S+)`).exec(sdp)?.[1] ?? "";
    const print = field("fingerprint:sha-256 ")
      .split(":")
      .map((hex) => parseInt(hex, 16));
    const keys = [field("ice-ufrag:"), field("ice-pwd:"), btoa(String.fromCharCode(...print))]
      .join("~")
      .replace(/\+/g, "-")
      .replace(/\//g, "_")
      .replace("=", "");
    // IPv4, which every Wi-Fi carries, tends to be shortest.
    const places = [...sdp.matchAll(/ 1 udp \d+ (\S+) (\d+) typ host/gi)]
      .map(([, address, port]) => `${address}~${port}`.replace(/:/g, "_"))
      .sort((a, b) => a.length - b.length);
    const text = [kind, keys, ...places.slice(0, 4), ""].join("~");
    if (TEXT.test(text + sum(text))) return text + sum(text);
    this.#unpair();
    throw Error("there is no network to pair on; join a Wi-Fi or a hotspot");
  }

  /** @type {(pair: RTCPeerConnection, type: RTCSdpType, fields: string[]) => Promise<void>} */
  async #meet(pair, type, [, ...fields]) {
    const [ufrag, password, print = ""] = fields
      .splice(0, 3)
      .map((field) => field.replace(/-/g, "+").replace(/_/g, "/"));
    const hex = [...atob(print)].map((byte) => (256 + byte.charCodeAt(0)).toString(16).slice(1));
    // The host starts the handshake: a guest's would go unanswered until `accept`.
    const sdp = `v=0
o=- 1 1 IN IP4 0.0.0.0
s=-
t=0 0
a=group:BUNDLE 0
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=mid:0
a=ice-ufrag:${ufrag}
a=ice-pwd:${password}
a=fingerprint:sha-256 ${hex.join(":").toUpperCase()}
a=setup:${type === "offer" ? "active" : "passive"}
a=sctp-port:5000
`.replace(/\n/g, "\r\n");
    await pair.setRemoteDescription({ type, sdp });
    // Chromium forgets an address that stays silent, and ignores it unless it comes under a new
    // number. Each is kept, hence the bound.
    let count = 0;
    const remind = () => {
      if (pair !== this.#pair || count > 800) return;
      setTimeout(remind, 5000);
      if (count && /^co/.test(pair.iceConnectionState)) return;
      for (let at = 1; at < fields.length; at += 2) {
        const place = `${fields[at - 1]} ${fields[at]}`.replace(/_/g, ":");
        const candidate = `candidate:${++count} 1 udp ${2e9 - at} ${place} typ host`;
        pair.addIceCandidate({ candidate, sdpMid: "0" }).catch(() => {});
      }
    };
    remind();
  }
}

/**
 * A host's pairings, one for each guest; or a guest's one.
 * @implements {T.PageTransport}
 */
export class Pairings {
  #report;
  /** @type {Nearby[]} The newest last. */
  #all = [];
  /** @type {Set<string>} A camera reads one code many times. */
  #accepted = new Set();

  /** @param {T.Report} report */
  constructor(report) {
    this.#report = report;
  }

  get state() {
    return this.#all.at(-1)?.state ?? "unpaired";
  }

  invite() {
    return this.#add().invite();
  }

  /** @param {string} invitation */
  answer(invitation) {
    return this.#add().answer(invitation);
  }

  /**
   * Returns whether the answer is a new one.
   * @param {string} answer
   */
  async accept(answer) {
    if (this.#accepted.has(answer)) return false;
    await this.#all.at(-1)?.accept(answer);
    this.#accepted.add(answer);
    return true;
  }

  listen() {}

  /** @type {T.Connect} */
  connect(peer) {
    (this.#all.at(-1) ?? this.#add()).connect(peer, "");
  }

  /** @type {T.Send} */
  send(peer, bytes) {
    this.#all.forEach((pairing) => pairing.send(peer, bytes));
  }

  /** @type {T.Close} */
  close(peer) {
    this.#all.forEach((pairing) => pairing.close(peer));
  }

  stop() {
    this.#all.splice(0).forEach((pairing) => pairing.stop());
  }

  #add() {
    const pairing = new Nearby(this.#report);
    this.#all.push(pairing);
    return pairing;
  }
}

/** @param {string} text */
function read(text) {
  text = text.trim();
  if (/^[IA][2-9]/.test(text)) throw Error("that is from another version; reload both pages");
  const fields = text.split("~");
  if (TEXT.test(text) && fields.at(-1) === sum(text.replace(/\w+$/, ""))) return fields;
  throw Error("that text is damaged; copy or scan all of it again");
}

/** @param {string} text */
function sum(text) {
  return [...text].reduce((sum, at) => (sum * 257 + at.charCodeAt(0)) % 2147483647, 0).toString(36);
}
