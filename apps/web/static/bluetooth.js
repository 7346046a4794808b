// Joining over Bluetooth. A browser cannot host.

/** @import * as T from "./transports.js" */

const uuid = (/** @type {number} */ part) => `6b1f000${part}-8d5c-4f0e-9a37-b10ff6b17a00`;
const LIMIT = 20;
const LOST = "the host does not answer; move closer, and check that Bluetooth is on";
const BAD = "a message was not understood; use the same version as the host";

/** @implements {T.Transport} */
export class Radio {
  #report;
  /** @type {Map<number, T.RadioLink>} */
  #links = new Map();
  /** @type {T.Device | undefined} */
  #device;
  #last = Promise.resolve();

  /** @param {T.Report} report */
  constructor(report) {
    this.#report = report;
  }

  static isThere() {
    return !!navigator.bluetooth;
  }

  async choose() {
    if (!isSecureContext) throw Error("Bluetooth needs a secure page; open it with https");
    if (!navigator.bluetooth) throw Error("this browser has no Bluetooth; use Chrome or Edge");
    try {
      this.#device = await navigator.bluetooth.requestDevice({
        filters: [{ services: [uuid(1)] }],
      });
      return this.#device.name || "the host";
    } catch (error) {
      // Most causes share one name, NotFoundError.
      throw Error(
        /Security|Allowed|permission|disabled/.test(`${error}`)
          ? "Bluetooth is not permitted; allow it in the browser's settings, and tap again"
          : /available/.test(`${error}`)
            ? "Bluetooth is off; turn it on"
            : "nothing was chosen; check that Bluetooth is on and the host is near",
      );
    }
  }

  listen() {}

  /** @type {T.Connect} */
  connect(peer) {
    this.close(peer);
    this.#links.forEach((_, old) => this.#fail(old, "a newer connection took over; use that one"));
    /** @type {T.RadioLink} */
    const link = { life: new AbortController(), queued: 0 };
    const [device, { signal }] = [this.#device, link.life];
    const isLive = () => this.#links.get(peer) === link;
    const open = () => {
      if (!isLive() || link.isOpen) return;
      link.isOpen = true;
      this.#report.connected(peer, LIMIT);
    };
    const lose = () => this.#lose(peer, link);
    this.#links.set(peer, link);
    if (!device) return this.#fail(peer, "choose the host first");
    setTimeout(() => link.isOpen || lose(), 8000);
    this.#queue(peer, link, async () => {
      const gatt = await (link.gatt = device.gatt).connect();
      // Not every browser gives up connecting when told to.
      if (signal.aborted) return this.#links.size || gatt.disconnect();
      device.addEventListener("gattserverdisconnected", lose, { signal });
      const service = await gatt.getPrimaryService(uuid(1));
      link.writer = await service.getCharacteristic(uuid(2));
      const reader = await service.getCharacteristic(uuid(3));
      const hear = () => {
        // The host may speak before the subscription is confirmed.
        open();
        if (!isLive()) return;
        const { buffer, byteOffset, byteLength } = reader.value;
        if (byteLength > 512) this.#fail(peer, BAD);
        else this.#report.frame(peer, new Uint8Array(buffer, byteOffset, byteLength).slice());
      };
      reader.addEventListener("characteristicvaluechanged", hear, { signal });
      if (!signal.aborted) await reader.startNotifications().then(open);
    });
  }

  /** @type {T.Send} */
  send(peer, bytes) {
    const link = this.#links.get(peer);
    if (!link?.isOpen) return;
    if (bytes.length > LIMIT) return this.#fail(peer, BAD);
    if (link.queued > 255) return this.#lose(peer, link);
    const copy = new Uint8Array(bytes);
    this.#queue(peer, link, async () => link.writer?.writeValueWithResponse(copy), 4000);
  }

  /** @type {T.Close} */
  close(peer) {
    const link = this.#links.get(peer);
    this.#links.delete(peer);
    if (link?.isOpen) this.#queue(peer, link, async () => drop(link));
    else if (link) drop(link);
  }

  stop() {
    this.#links.forEach((_, peer) => this.close(peer));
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

  /** @type {(peer: number, link: T.RadioLink) => void} */
  #lose(peer, link) {
    drop(link);
    if (this.#links.get(peer) === link) this.#fail(peer, LOST);
  }

  /**
   * Operations may not overlap, and one may never end.
   * @type {(peer: number, link: T.RadioLink, step: () => Promise<unknown>, limit?: number) => void}
   */
  #queue(peer, link, step, limit = 8000) {
    const [lose, { signal }] = [() => this.#lose(peer, link), link.life];
    link.queued++;
    this.#last = this.#last.then(async () => {
      if (signal.aborted) return;
      const timer = setTimeout(lose, limit);
      await new Promise((resolve) => {
        signal.onabort = resolve;
        step().then(resolve, lose);
      });
      clearTimeout(timer);
      link.queued--;
    });
  }
}

/** @param {T.RadioLink} link */
function drop({ life, gatt }) {
  if (life.signal.aborted) return;
  life.abort();
  gatt?.disconnect();
}
