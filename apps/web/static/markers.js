// Putting a person's private markers on the board, by a palette, a key or the right button.

import { attempt, button, make } from "./dom.js";
import { picture } from "./look.js";
import { say, t } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Marker, Move } from "./types.js" */

export class Palette {
  /**
   * @param {Board} board
   * @param {(move: Move) => Promise<void>} send
   */
  constructor(board, send) {
    this.board = board;
    this.send = send;
    /** @type {Marker[]} */
    this.markers = [];
    /** The kind that a tap on an empty place puts there, or -1 if taps are moves. */
    this.held = -1;
    this.kinds = board.game.markers.map((name, kind) => {
      const art = board.art({ art: name });
      const label = { "aria-label": t("marker", { kind: say(name) }), "aria-pressed": "false" };
      const choice = button("", () => this.hold(kind === this.held ? -1 : kind), label);
      choice.append(art ? picture(board.game, art, 32) : name);
      return choice;
    });
    const focused = () => board.cells.findIndex((cell) => cell.tabIndex === 0);
    this.element = make(
      "div",
      { class: "palette", role: "group", "aria-label": t("markers") },
      ...this.kinds,
      button("✕", () => send("Unmark"), { "aria-label": t("clear-markers") }),
      button("", () => this.cycle(focused()), { hidden: "", "data-command": "mark" }),
    );
    board.grid.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      attempt(() => this.cycle(board.cells.findIndex((cell) => cell === event.target)));
    });
  }

  /** @param {number} kind */
  hold(kind) {
    this.held = kind;
    this.kinds.forEach((choice, at) => choice.setAttribute("aria-pressed", String(at === kind)));
  }

  /**
   * Takes a tap for a marker, unless none is held. A tap on a token puts down the one that is.
   * @param {number} place
   */
  tap(place) {
    const { tokens = [] } = this.board.scene ?? {};
    if (tokens.some(({ spot }) => "Place" in spot && spot.Place === place)) this.hold(-1);
    if (this.held < 0) return null;
    return this.send({ Mark: [place, this.kindOn(place) === this.held ? null : this.held] });
  }

  /**
   * Goes on to a place's next kind of marker, and after the last to none.
   * @param {number} place
   */
  async cycle(place) {
    const next = this.kindOn(place) + 1;
    if (place >= 0) await this.send({ Mark: [place, next < this.kinds.length ? next : null] });
  }

  /** @param {number} place */
  kindOn(place) {
    return this.markers.find((marker) => marker.place === place)?.kind ?? -1;
  }
}
