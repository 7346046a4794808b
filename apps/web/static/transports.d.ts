// The transports: websocket.js, webrtc.js and bluetooth.js. What can be said of them is said here,
// since this file is never downloaded.

/** Never called from inside a method of `Transport`, and never about a peer after its `close`. */
export interface Report {
  /** `frameLimit` is the most bytes that `send` takes. */
  connected(peer: number, frameLimit: number): void;
  frame(peer: number, bytes: Uint8Array): void;
  /** The last report of a peer. `why` is one line for the player. */
  closed(peer: number, why: string): void;
  /** A new id for an incoming connection. */
  fresh(): number;
}

/** No method throws. Frames for a peer that is not connected are dropped. */
export interface Transport {
  /** `seed` is 32 hex digits, the same after a restart. */
  listen(seed: string): void;
  /** Ends in `connected` or `closed`. */
  connect(peer: number, address: string): void;
  /** Copies the bytes. A frame over the limit, or a full queue, closes the connection. */
  send(peer: number, bytes: Uint8Array): void;
  /** Queued frames go out first. */
  close(peer: number): void;
  /** Closes every connection, stops listening and forgets a pairing. It may be used again. */
  stop(): void;
}

/** What the lobby may also ask of a transport. */
export interface PageTransport extends Transport {
  /** The code by which guests find a host, and why they cannot just now. */
  code?: string;
  trouble?: string;
  /** For pairing by a link each way. */
  state?: "unpaired" | "pairing" | "paired" | "lost";
  invite?(): Promise<string>;
  answer?(invitation: string): Promise<string>;
  accept?(answer: string): Promise<boolean>;
}

export type Listen = Transport["listen"];
export type Connect = Transport["connect"];
export type Send = Transport["send"];
export type Close = Transport["close"];

/** Closes a connection and reports why, once the caller has returned. */
export type Fail = (peer: number, why: string) => void;

export interface RelayLink {
  socket?: WebSocket;
  /** The relay's number for a guest of this host, or 0 for a socket of our own as a guest. */
  id: number;
  isOpen?: boolean;
}

export interface NearbyLink {
  channel?: RTCDataChannel;
  isOpen?: boolean;
}

export interface RadioLink {
  /** Aborted when nothing more is to be done, which for a closed link is after its last write. */
  life: AbortController;
  queued: number;
  /** Set once this link has the radio: the one before it may still be writing. */
  gatt?: Gatt;
  writer?: Characteristic;
  isOpen?: boolean;
}

// As much of Web Bluetooth as is used. TypeScript's own library has none of it.

export interface Device extends EventTarget {
  name?: string;
  gatt: Gatt;
}

interface Gatt {
  connect(): Promise<Gatt>;
  disconnect(): void;
  getPrimaryService(uuid: string): Promise<Service>;
}

interface Service {
  getCharacteristic(uuid: string): Promise<Characteristic>;
}

interface Characteristic extends EventTarget {
  value: DataView;
  startNotifications(): Promise<Characteristic>;
  writeValueWithResponse(bytes: Uint8Array): Promise<void>;
}

declare global {
  interface Navigator {
    bluetooth?: { requestDevice(options: { filters: { services: string[] }[] }): Promise<Device> };
  }
}
