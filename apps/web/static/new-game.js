// The screen on which a game is set up: its settings, and who has each seat.

import { chips, pair } from "./controls.js";
import { attempt, button, capital, make } from "./dom.js";
import { Choices } from "./lineup.js";
import { computerName, levelName, seatLabel } from "./players.js";
import { address } from "./router.js";
import { askText, bar, dialog, footer, rulesButton, show } from "./shell.js";
import { begin, beginGuided } from "./table.js";
import { say, t } from "./words.js";

/** @import { Kind, Seat } from "./lineup.js" */
/** @import { Choice } from "./shell.js" */
/** @import { App, Game, Offer } from "./types.js" */

/**
 * @param {App} app
 * @param {Offer} offer
 */
export async function showNewGame(app, offer) {
  const screen = new NewGame(app, offer);
  // What was chosen in an earlier version may not go together in this one.
  await screen.setValues(screen.choices.values).catch(() => {
    return screen.setValues(offer.settings.map((setting) => setting.usual));
  });
}

class NewGame {
  /**
   * @param {App} app
   * @param {Offer} offer
   */
  constructor(app, offer) {
    this.app = app;
    this.offer = offer;
    this.index = app.games.indexOf(offer);
    this.address = address();
    const mayHost = app.status.remote?.links.some((link) => link !== "bluetooth") ?? false;
    /** @type {Kind[]} */
    this.kinds = mayHost ? ["computer", "friend", "guest"] : ["computer", "friend"];
    this.choices = new Choices(offer, mayHost);
    /** @type {Game} The game with the settings as they stand. */
    this.game = offer;
  }

  /**
   * Settings that the game refuses are not taken.
   * @param {number[]} values
   */
  async setValues(values) {
    const isUsual = values.every((value, nth) => value === this.offer.settings[nth]?.usual);
    this.game = isUsual ? this.offer : await this.app.ask({ Preview: [this.index, values] });
    this.choices.values = values;
    this.choices.resize(this.game.seats.length);
    if (address() === this.address) this.draw();
  }

  draw() {
    const { app, offer, choices, game } = this;
    choices.save();
    const settings = offer.settings.map(({ label, values, help }, nth) => {
      const set = (/** @type {number} */ chosen) =>
        this.setValues(choices.values.map((value, at) => (at === nth ? chosen : value)));
      const labels = values.map((value) => say(value.label));
      return chips(say(label), labels, choices.values[nth] ?? 0, set, say(help));
    });
    const isAlone = game.seats.length === 1;
    const start = async () => {
      const lineup = choices.lineup(this.index);
      if (choices.has("guest")) await (await import("./remote.js")).host(app, lineup);
      else await begin(app, lineup);
    };
    show(
      "menu list setup",
      bar(say(offer.title), rulesButton(game)),
      offer.about && make("p", { class: "faint" }, capital(say(offer.about))),
      ...(isAlone ? [] : this.company()),
      ...settings,
      !isAlone && this.seats(),
      footer(
        button(t("learn"), () => beginGuided(app, offer)),
        button(t(choices.has("guest") ? "open-table" : "start-game"), start, { class: "main" }),
      ),
    );
  }

  /** The choices that are made for all the other seats at once. */
  company() {
    const { choices, kinds, offer } = this;
    const others = choices.others();
    const computers = others.filter((seat) => seat.kind === "computer");
    /** @type {(seats: Seat[], change: Partial<Seat>) => void} */
    const setAll = (seats, change) => {
      seats.forEach((seat) => choices.set(seat, change));
      this.draw();
    };
    const company = chips(
      t("play-with"),
      kinds.map((kind) => t(`with-${kind}`)),
      kinds.findIndex((kind) => others.every((seat) => seat.kind === kind)),
      (index) => setAll(others, { kind: kinds[index] }),
    );
    const level = offer.opponents.findIndex((its) => computers.every((seat) => seat.level === its));
    const isOneSide = new Set(this.game.teams).size === 1;
    const adaptiveHelp = isOneSide ? t("adaptive-partner") : t("adaptive-help");
    const levels = chips(
      t("strength"),
      offer.opponents.map((its) => /^level (\d+)$/.exec(its)?.[1] ?? capital(levelName(its))),
      level,
      (index) => setAll(computers, { level: offer.opponents[index] }),
      offer.opponents[level] === "adaptive" ? adaptiveHelp : t("level-help"),
    );
    company.classList.add("even");
    return [company, computers.length > 0 && offer.opponents.length > 1 && levels];
  }

  seats() {
    const rows = this.choices.seats.map((seat, at) =>
      pair(seatLabel(this.game, at), sitterName(seat), () => this.askWho(seat, at)),
    );
    return make("div", { class: "choice" }, make("h2", {}, t("seats")), ...rows);
  }

  /**
   * @param {Seat} seat
   * @param {number} at
   */
  askWho(seat, at) {
    const { choices } = this;
    /** @type {(seat: Seat, change: Partial<Seat>) => void} */
    const set = (seat, change) => {
      choices.set(seat, change);
      this.draw();
    };
    const title = seatLabel(this.game, at);
    if (seat.kind === "me") {
      /** @type {(Choice | false)[]} */
      const moves = choices.seats.map(
        (other, to) => to !== at && [seatLabel(this.game, to), () => set(other, { kind: "me" })],
      );
      return dialog(t("move-to"), [], moves, t("cancel"));
    }
    const addFriend = () => {
      set(seat, { kind: "friend" });
      // On a server, a name could be anyone's.
      if (!this.app.status.is_private) return;
      const name = (/** @type {string} */ text) => attempt(() => set(seat, { name: text.trim() }));
      askText(t("friend-name"), t("friend-name-help"), seat.name, name);
    };
    /** @type {Choice[]} */
    const computers = this.offer.opponents.map((level) => [
      computerName(level),
      () => set(seat, { kind: "computer", level }),
    ]);
    /** @type {(Choice | false)[]} */
    const people = [
      [t("sitter-me"), () => set(seat, { kind: "me" })],
      [t("sitter-friend"), addFriend],
      this.kinds.includes("guest") && [t("sitter-guest"), () => set(seat, { kind: "guest" })],
    ];
    dialog(title, [], [...people, ...computers], t("cancel"));
  }
}

/** @param {Seat} seat */
function sitterName({ kind, level, name }) {
  if (kind === "computer") return computerName(level);
  return (kind === "friend" && name) || t(`sitter-${kind}`);
}
