// What a person has chosen on a game's new-game screen. It is remembered by names and not by numbers,
// since the next version of the app may offer other values.

import { memory } from "./memory.js";

/** @import { Lineup, Offer, Sitter } from "./types.js" */
/** @typedef {"me" | "friend" | "guest" | "computer"} Kind A friend shares the device, and a guest has their own. */
/** @typedef {{kind: Kind, level: string, name: string}} Seat */

export class Choices {
  /**
   * @param {Offer} offer
   * @param {boolean} hasGuests Whether there are games with other devices here.
   */
  constructor(offer, hasGuests) {
    const { values = {}, seats = [] } = memory.read(`lineup ${offer.name}`) ?? {};
    this.offer = offer;
    /** For each setting, the index of its value. */
    this.values = offer.settings.map((setting) => {
      const index = setting.values.findIndex(({ ron }) => ron === values[setting.option]);
      return index < 0 ? setting.usual : index;
    });
    /** @type {Seat[]} */
    this.seats = seats;
    for (const seat of this.seats) {
      if (seat.kind === "guest" && !hasGuests) seat.kind = "friend";
      if (!offer.opponents.includes(seat.level)) seat.level = offer.opponents[0] ?? "";
    }
  }

  save() {
    const values = this.offer.settings.map(({ option, values }, nth) => [
      option,
      values[this.values[nth] ?? 0]?.ron,
    ]);
    const chosen = { values: Object.fromEntries(values), seats: this.seats };
    memory.write(`lineup ${this.offer.name}`, chosen);
  }

  /**
   * New seats are like the last of the others.
   * @param {number} count
   */
  resize(count) {
    /** @type {Seat} */
    const usual = { kind: "computer", level: this.offer.opponents[0] ?? "", name: "" };
    const like = { ...(this.others().at(-1) ?? usual), name: "" };
    this.seats = Array.from({ length: count }, (_, at) => this.seats[at] ?? { ...like });
    if (this.others().length === count) this.seats[0] = { ...like, kind: "me" };
  }

  others() {
    return this.seats.filter((seat) => seat.kind !== "me");
  }

  /** @param {Kind} kind */
  has(kind) {
    return this.seats.some((seat) => seat.kind === kind);
  }

  /**
   * The person changes places with whoever is there. Friends either all share the device or all have their own.
   * @param {Seat} seat
   * @param {Partial<Seat>} change
   */
  set(seat, change) {
    const own = this.seats.find(({ kind }) => kind === "me");
    if (own && change.kind === "me") Object.assign(own, seat);
    Object.assign(seat, change);
    const isPerson = (/** @type {Seat} */ { kind }) => kind === "friend" || kind === "guest";
    if (isPerson(seat)) this.seats.filter(isPerson).forEach((other) => (other.kind = seat.kind));
  }

  /**
   * @param {number} game The offer's index.
   * @returns {Lineup}
   */
  lineup(game) {
    /** @type {(seat: Seat) => Sitter} */
    const sitter = ({ kind, level, name }) => {
      if (kind === "computer") return { Computer: this.offer.opponents.indexOf(level) };
      return kind === "friend" ? { Friend: name } : kind === "me" ? "Me" : "Guest";
    };
    return { game, values: this.values, seats: this.seats.map(sitter) };
  }
}
