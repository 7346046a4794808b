// Drawing a scene's board and trays, and turning taps and drags into picks. It knows no game.

import { attempt, fill, make } from "./dom.js";
import { picture } from "./look.js";
import { narrator } from "./players.js";
import { say, t } from "./words.js";
import { Zones } from "./zones.js";

/** @import { Game, Marker, Place, Player, Scene, Token } from "./types.js" */

/** How far a finger must move, in pixels, for a tap to become a drag. */
const SLOP = 8;

export class Board {
  /**
   * @param {Game} game
   * @param {((place: number) => Promise<void>) | null} pick Null for a board that is only looked at.
   * @param {Player[]} players
   */
  constructor(game, pick, players = []) {
    this.tell = narrator(game, players);
    this.game = game;
    this.pick = pick;
    this.grid = make("div", { class: "grid", role: "group", "aria-label": t("board") });
    this.element = make("div", { class: "board" }, this.grid);
    this.trays = make("div", { class: "trays" });
    /** @type {HTMLElement[]} */
    this.cells = [];
    /** @type {Map<number, HTMLElement>} */
    this.tokens = new Map();
    /** @type {Scene | null} */
    this.scene = null;
    /** @type {WeakMap<HTMLElement, string>} What each cell and the trays were last drawn from. */
    this.looks = new WeakMap();
    this.side = 0;
    /** @type {Zones | null} Made for the first scene that has any. */
    this.zones = null;
    this.resizes = new ResizeObserver(() => this.fit());
    this.resizes.observe(this.element);
  }

  /**
   * @param {Scene} scene
   * @param {(token: Token) => string} badge
   * @param {Marker[]} markers
   */
  draw(scene, badge = () => "", markers = []) {
    const size = (/** @type {Scene | null} */ of) => `${of?.columns.length} ${of?.rows.length}`;
    const isResized = size(scene) !== size(this.scene);
    this.scene = scene;
    this.element.hidden = scene.places.length === 0 && !scene.zones && !this.zones;
    this.drawZones(scene, badge);
    // Measuring lays the page out, which is slow on a phone.
    if (isResized) this.fit();
    this.cells.splice(scene.places.length).forEach((cell) => cell.remove());
    scene.places.forEach((place, index) => {
      const cell = (this.cells[index] ??= this.cell(index, place));
      // Cells are found by their places' indices, so a zone's place has one that is never shown.
      cell.hidden = place.zone !== undefined;
      if (cell.hidden) this.looks.delete(cell);
      if (cell.hidden) return void Object.assign(cell, { className: "", tabIndex: -1 });
      const [here, { pile }] = [tokensOn(scene, index), place];
      const what = here
        .slice(pile ? -1 : 0)
        .map((token) =>
          [this.describe(token), badge(token), pile && `× ${here.length}`]
            .filter(Boolean)
            .join(" "),
        );
      const kind = markers.find((marker) => marker.place === index)?.kind ?? -1;
      const marker = this.art({ art: this.game.markers[kind] });
      const isNumbered = place.caption === place.name;
      const words = [
        place.name,
        ...what,
        marker && say(marker.description),
        !isNumbered && say(place.caption),
        place.mark && t("mark", { mark: place.mark }),
      ];
      const kinds = [
        place.dark && "dark",
        place.open && "open",
        place.mark,
        place.blank && "blank",
        pile && "pile",
        pile?.hangs && "hangs",
        pile?.pointed && "pointed",
        (here.length > 0 || marker) && "held",
      ];
      const look = JSON.stringify([words, kinds, place, here.length, scene.rows.length]);
      if (this.looks.get(cell) === look) return;
      this.looks.set(cell, look);
      cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
      cell.ariaHidden = String(place.blank && here.length === 0);
      cell.className = ["cell", ...kinds].filter(Boolean).join(" ");
      const isEdge = place.x === 0 || place.y === scene.rows.length - 1;
      fill(
        cell,
        !isNumbered && say(place.caption),
        (isNumbered || (isEdge && !place.caption && !pile)) && make("small", {}, place.name),
        marker && picture(this.game, marker, this.side),
      );
      cell.style.setProperty("--rows", String(pile?.rows ?? 1));
      cell.style.setProperty("--held", String(Math.min(here.length, (pile?.rows ?? 2) - 2)));
      put(cell, place.x, place.y);
    });
    const hasStop = this.cells.some((cell) => cell.tabIndex === 0);
    const shown = this.cells.filter((cell) => !cell.hidden);
    if (!hasStop && this.pick) this.stopAt(shown.find((cell) => cell.matches(".open")) ?? shown[0]);
    this.drawTokens(scene, badge);
    this.drawTrays(scene);
  }

  /** Focuses the place that the cursor was last on, and returns whether there is one. */
  focus() {
    const stop = this.cells.find((cell) => cell.tabIndex === 0);
    const isBoardOpen = this.cells.some((cell) => cell.matches(".open"));
    if (!isBoardOpen && this.zones?.focus()) return true;
    stop?.focus({ preventScroll: true });
    return Boolean(stop);
  }

  /**
   * @param {Scene} scene
   * @param {(token: Token) => string} badge
   */
  drawZones(scene, badge) {
    if (scene.zones && !this.zones) {
      this.zones = new Zones(this);
      this.resizes.observe(this.zones.frame);
    }
    this.zones?.draw(scene, (token, { caption, mark }) => {
      const words = [this.describe(token), badge(token), say(caption), mark && t("mark", { mark })];
      return { words: words.filter(Boolean).join(", "), badge: badge(token) };
    });
  }

  /**
   * @param {Scene} scene
   * @param {(token: Token) => string} badge
   */
  drawTokens(scene, badge) {
    const gone = new Map(this.tokens);
    for (const token of scene.tokens) {
      const [art, place] = [
        this.art(token),
        "Place" in token.spot && scene.places[token.spot.Place],
      ];
      if (!art || !place || place.zone !== undefined) continue;
      const element =
        this.tokens.get(token.id) ??
        this.grid.appendChild(make("div", { class: "token", "aria-hidden": "true" }));
      const here = place.pile ? tokensOn(scene, scene.places.indexOf(place)) : [token];
      const [nth, room] = [here.indexOf(token), place.pile ? place.pile.rows - 1 : Infinity];
      const isTop = nth === here.length - 1;
      const label = badge(token) || (isTop && here.length > room ? String(here.length) : "");
      const look = `${art.name} ${label}`;
      if (element.dataset["look"] !== look) {
        fill(element, picture(this.game, art, this.side), label && make("b", {}, label));
      }
      element.dataset["look"] = look;
      element.classList.toggle("lifted", isTop && place.mark === "Selected");
      element.classList.toggle("piled", Boolean(place.pile));
      element.style.zIndex = String(1 + nth);
      // Those of a full pile overlap.
      const along = nth * Math.min(1, (room - 1) / (here.length - 1) || 1);
      put(
        element,
        place.x,
        place.y + (!place.pile ? 0 : place.pile.hangs ? 1 + along : room - 1 - along),
      );
      this.tokens.set(token.id, element);
      gone.delete(token.id);
    }
    gone.forEach((element, id) => {
      this.tokens.delete(id);
      element.classList.add("taken");
      setTimeout(() => element.remove(), 400);
    });
  }

  /** @param {Scene} scene */
  drawTrays(scene) {
    const look = JSON.stringify([scene.trays, scene.tokens.filter(({ spot }) => "Tray" in spot)]);
    if (this.looks.get(this.trays) === look) return;
    this.looks.set(this.trays, look);
    const trays = scene.trays.map((title, index) => {
      const held = scene.tokens.filter(
        (token) => "Tray" in token.spot && token.spot.Tray === index,
      );
      const kinds = this.game.art.flatMap((art) => {
        const count = held.filter((token) => token.art === art.name).length;
        return count > 0 ? [{ art, count }] : [];
      });
      const words = kinds.map(({ art, count }) => `${say(art.description)} × ${count}`);
      const label = `${say(title)}: ${words.join(", ") || t("none")}`;
      // Beside a figure of the title's own, a lone token only says whose that is.
      const least = /\d/.test(title) ? 2 : 1;
      const counted = kinds.map(({ art, count }) =>
        make("b", {}, picture(this.game, art, 28), count >= least && `×${count}`),
      );
      return make(
        "div",
        { role: "img", "aria-label": label },
        make("span", {}, say(title)),
        ...(counted.length > 0 ? counted : [make("b", {}, "0")]),
      );
    });
    fill(this.trays, ...trays);
  }

  /** @param {{art: string | undefined}} token */
  art(token) {
    return this.game.art.find((art) => art.name === token.art);
  }

  /** @param {Token} token */
  describe(token) {
    return say(this.art(token)?.description ?? "");
  }

  fit() {
    const [columns, rows] = [this.scene?.columns.length || 1, this.scene?.rows.length || 1];
    const room = this.zones?.frame ?? this.element;
    this.side = Math.floor(Math.min(room.clientWidth / columns, room.clientHeight / rows, 130));
    this.grid.style.setProperty("--side", `${this.side}px`);
    Object.assign(this.grid.style, {
      width: `${this.side * columns}px`,
      height: `${this.side * rows}px`,
    });
  }

  /**
   * Tab stops at one place only; the arrows reach the rest.
   * @param {HTMLElement | undefined} cell
   */
  stopAt(cell) {
    this.cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
  }

  /**
   * @param {number} index
   * @param {Place} place
   */
  cell(index, place) {
    const pick = !place.blank && this.pick;
    /** @type {HTMLElement} */
    const cell = pick
      ? make("button", { type: "button", tabindex: "-1" })
      : make("div", { role: "img" });
    this.grid.append(cell);
    if (!pick) return cell;
    let wasDragged = false;
    cell.addEventListener("focus", () => this.stopAt(cell));
    cell.addEventListener(
      "click",
      (event) => (event.detail > 0 && wasDragged) || attempt(() => pick(index)),
    );
    cell.addEventListener("pointerdown", (down) => {
      wasDragged = false;
      if (down.button === 0) this.drag(down, index, pick, () => (wasDragged = true));
    });
    return cell;
  }

  /**
   * Dragging a token picks its place as it starts, and the place where it is dropped as it ends.
   * @param {PointerEvent} down
   * @param {number} index
   * @param {(place: number) => Promise<void>} pick
   * @param {() => void} began
   */
  drag(down, index, pick, began) {
    const isSelected = () => this.scene?.places[index]?.mark === "Selected";
    const held = this.scene && tokensOn(this.scene, index).pop();
    const token = held && this.tokens.get(held.id);
    if (!token || !(this.scene?.places[index]?.open || isSelected())) return;
    /** @type {Promise<void> | null} */
    let picked = null;
    const finished = new AbortController();
    const move = (/** @type {PointerEvent} */ event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!picked && Math.hypot(x, y) < SLOP) return;
      began();
      picked ??= isSelected() ? Promise.resolve() : attempt(() => pick(index));
      token.classList.add("dragged");
      token.style.margin = `${y}px 0 0 ${x}px`;
    };
    const drop = async (/** @type {PointerEvent} */ event) => {
      finished.abort();
      const under = this.cells.findIndex(
        (cell) => cell === document.elementFromPoint(event.clientX, event.clientY),
      );
      await picked;
      if (picked && event.type === "pointerup" && under >= 0 && under !== index && isSelected()) {
        await attempt(() => pick(under));
      }
      token.classList.remove("dragged");
      token.style.margin = "";
    };
    addEventListener("pointermove", move, finished);
    addEventListener("pointerup", drop, finished);
    addEventListener("pointercancel", drop, finished);
  }
}

/**
 * @param {Scene} scene
 * @param {number} place
 */
function tokensOn(scene, place) {
  return scene.tokens.filter(({ spot }) => "Place" in spot && spot.Place === place);
}

/**
 * @param {HTMLElement} element
 * @param {number} x
 * @param {number} y
 */
function put(element, x, y) {
  const rows = Number(element.style.getPropertyValue("--rows") || 1);
  element.style.transform = `translate(${100 * x}%, ${(100 * y) / rows}%)`;
}
