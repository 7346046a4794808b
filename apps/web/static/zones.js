// Drawing a scene's zones: the other seats round the table, the middle, and the viewer's hand.

import { attempt, fill, make } from "./dom.js";
import { picture } from "./look.js";
import { say } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Place, Scene, Token, Zone } from "./types.js" */

/** @typedef {{index: number, place: Place, token: Token}} Item A token on its place in a zone. */
/**
 * @typedef {object} Panel A zone on the screen.
 * @property {Zone} zone
 * @property {HTMLElement} element
 * @property {HTMLElement} heading
 * @property {HTMLElement} cards
 * @property {HTMLElement[]} slots
 * @property {number} room How many cards of a row it keeps room for.
 * @property {boolean} isFaceDown
 * @property {boolean} isSquare Whether its tokens are square, like dice, and not in the shape of cards.
 */

/** A card's height over its width. */
const SHAPE = 1.4;
/** The share of a card's height that holds its rank and suit, which the next row leaves in sight. */
const CORNER = 0.56;
/** A fan takes another row rather than show less of each card than this, in pixels. */
const FINGER = 40;
const WIDEST_CARD = 96;
const CAPTION_HEIGHT = 15;
const WIDEST_SQUARE = 64;
/** The space between square tokens, as a share of their width. */
const SQUARE_GAP = 0.12;
/** A table whose hands are no longer than this gives their room to the seats and the buttons. */
const SHORT_HAND = 2;
const SLIDE_MS = 260;
/** Cards that come together are played this far apart, so that their order can be followed. */
const STAGGER_MS = 170;
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export class Zones {
  /**
   * Takes over the board's element, and puts the viewer's zones after it.
   * @param {Board} board
   */
  constructor(board) {
    this.board = board;
    this.frame = make("div", { class: "frame" }, board.grid);
    this.felt = make("div", { class: "felt" });
    this.hand = make("div", { class: "hand" });
    /** @type {Panel[]} In the scene's order. */
    this.panels = [];
    /** @type {Map<number, HTMLElement>} By their tokens' ids. */
    this.slots = new Map();
    this.layout = "";
    this.hadChoice = false;
    this.resizes = new ResizeObserver(() => this.panels.forEach(arrange));
    this.isSquare = board.game.art.every(({ svg }) => /viewBox="0 0 (\d+) \1"/.test(svg));
    board.element.classList.add("zoned");
    board.element.classList.toggle("square", this.isSquare);
    fill(board.element, this.felt);
    board.element.after(this.hand);
  }

  /**
   * @param {Scene} scene
   * @param {(token: Token, place: Place) => {words: string, badge: string}} describe
   */
  draw(scene, describe) {
    const before = new Map([...this.slots].map(([id, slot]) => [id, whereIs(slot)]));
    const isFirst = !this.layout;
    this.seat(scene);
    /** @type {Map<number, HTMLElement>} */
    const slots = new Map();
    (scene.zones ?? []).forEach((zone, index) => {
      const panel = /** @type {Panel} */ (this.panels[index]);
      const items = itemsIn(scene, index);
      const isStack = zone.arrangement === "Stack";
      const hasChoice = Boolean(this.board.pick) && items.some(({ place }) => place.open);
      panel.zone = zone;
      panel.room = Math.max(panel.room, items.length);
      panel.isFaceDown = !hasChoice && items.every(({ place }) => !place.name);
      panel.slots = items.slice(isStack ? -1 : 0).map((item, nth, shown) => {
        const isHeld = this.hand.contains(panel.element) && !panel.isFaceDown;
        const slot = this.slot(item, Boolean(this.board.pick) && (isHeld || item.place.open));
        const { words, badge } = describe(item.token, item.place);
        const isCounted = isStack || (panel.isFaceDown && zone.arrangement === "Fan");
        const count = isCounted && nth === shown.length - 1 ? String(items.length) : "";
        this.paint(slot, item, badge || count);
        slot.ariaLabel = count ? `${words} × ${count}` : words;
        slot.ariaHidden = String(isCounted && !count);
        slot.classList.toggle("barred", hasChoice && !item.place.open);
        slots.set(item.token.id, slot);
        return slot;
      });
      const [title, note] = [this.board.tell(zone.title), say(zone.note)];
      panel.element.ariaLabel = [title, note].filter(Boolean).join(", ");
      panel.element.classList.toggle("face-up", !panel.isFaceDown);
      fill(panel.heading, make("b", {}, title), " ", make("span", {}, note));
      setChildren(panel.cards, panel.slots);
    });
    this.slots = slots;
    this.panels.forEach(arrange);
    if (!isFirst && !prefersStill.matches) this.slide(scene, before);

    // At the start of a turn the cursor leaves a card that cannot be played.
    const hasChoice = [...slots.values()].some((slot) => slot.matches(".open"));
    if (hasChoice && !this.hadChoice && document.activeElement?.matches(".slot:not(.open)"))
      this.focus();
    this.hadChoice = hasChoice;
  }

  /** Focuses the first card that can be picked, or else one of the hand, and returns whether there is one. */
  focus() {
    const buttons = [...this.slots.values()].filter((slot) => slot.matches("button"));
    const stop = buttons.find((slot) => slot.matches(".open")) ?? buttons[0];
    stop?.focus({ preventScroll: true });
    return Boolean(stop);
  }

  /**
   * Gives each zone its panel, unless the same zones have theirs.
   * @param {Scene} scene
   */
  seat({ zones = [], viewer = 0, places }) {
    const seats = this.board.game.seats.length;
    this.frame.hidden = places.every((place) => place.zone !== undefined);
    const layout = JSON.stringify([viewer, zones.map((zone) => [zone.seat, zone.arrangement])]);
    if (layout === this.layout) return;
    const isFirst = !this.layout;
    this.layout = layout;
    this.resizes.disconnect();
    this.panels = zones.map((zone) => {
      const heading = make("p", { "aria-hidden": "true" });
      const cards = make("div", { class: "cards" });
      const kind = { class: `zone ${zone.arrangement}`, role: "group" };
      const element = make("div", kind, heading, cards);
      this.resizes.observe(cards);
      // A row in the middle is most often a trick, with a card from each seat.
      const room = zone.seat === null && zone.arrangement !== "Spread" ? Math.min(seats, 5) : 1;
      const { isSquare } = this;
      return { zone, element, heading, cards, slots: [], room, isFaceDown: true, isSquare };
    });
    const at = (/** @type {number | null} */ seat) =>
      this.panels.filter(({ zone }) => zone.seat === seat).map(({ element }) => element);
    const others = Array.from({ length: seats - 1 }, (_, nth) => at((viewer + 1 + nth) % seats))
      .filter((panels) => panels.length > 0)
      .map((panels) => make("div", { class: "seat" }, ...panels));
    const stacks = at(null).filter((element) => element.matches(".Stack"));
    const middle = make(
      "div",
      { class: "middle" },
      stacks.length > 0 && make("div", { class: "stacks" }, ...stacks),
      ...at(null).filter((element) => !stacks.includes(element)),
    );
    this.felt.dataset["others"] = String(others.length);
    const hasSpreads = zones.some((zone) => zone.arrangement === "Spread");
    const isRinged = !this.isSquare && !hasSpreads && others.length >= 3 && others.length <= 5;
    this.felt.classList.toggle("ringed", isRinged);
    fill(this.felt, make("div", { class: "seats" }, ...others), this.frame, middle);
    fill(this.hand, ...at(viewer));
    const held = places.filter(({ zone }) => zones[zone ?? -1]?.seat === viewer).length;
    const isShort = !this.isSquare && !hasSpreads && held > 0 && held <= SHORT_HAND;
    if (isFirst) this.board.element.classList.toggle("short-hands", isShort);
  }

  /**
   * A token keeps its element, and so the focus, for as long as it can.
   * @param {Item} item
   * @param {boolean} isButton
   */
  slot({ index, place, token }, isButton) {
    let slot = this.slots.get(token.id);
    if (!slot || slot.matches("button") !== isButton) {
      const made = isButton ? make("button", { type: "button" }) : make("div", { role: "img" });
      const pick = () => this.board.pick?.(Number(made.dataset["place"]));
      if (isButton) made.addEventListener("click", () => attempt(pick));
      slot = made;
    }
    slot.dataset["place"] = String(index);
    slot.className = ["slot", isButton && place.open && "open", place.mark]
      .filter(Boolean)
      .join(" ");
    if (isButton) {
      slot.ariaDisabled = String(!place.open);
      slot.ariaPressed = place.mark === "Selected" ? "true" : null;
    }
    return slot;
  }

  /**
   * @param {HTMLElement} slot
   * @param {Item} item
   * @param {string} badge
   */
  paint(slot, { place, token }, badge) {
    const look = JSON.stringify([token.art, badge, place.caption]);
    if (slot.dataset["look"] === look) return;
    slot.dataset["look"] = look;
    const art = this.board.art(token);
    const face = make(
      "span",
      { class: "face" },
      art && picture(this.board.game, art, WIDEST_CARD),
      badge && make("b", {}, badge),
      place.caption && make("small", {}, this.board.tell(place.caption)),
    );
    fill(slot, face);
  }

  /**
   * Slides each card from where it was. One that was out of sight comes from the seat in its caption.
   * @param {Scene} scene
   * @param {Map<number, DOMRect>} before
   */
  slide(scene, before) {
    const now = new Map([...this.slots].map(([id, slot]) => [id, whereIs(slot)]));
    let played = 0;
    for (const [id, slot] of this.slots) {
      const caption = scene.places[Number(slot.dataset["place"])]?.caption;
      const player = this.panels.find(({ zone }) => zone.seat !== null && zone.title === caption);
      const from = before.get(id) ?? (caption ? player?.cards.getBoundingClientRect() : null);
      const to = now.get(id);
      if (!from || !to || to.width === 0) continue;
      const isNew = !before.has(id);
      const x = from.x - to.x + (isNew ? (from.width - to.width) / 2 : 0);
      const [y, scale] = [from.y - to.y, isNew ? 0.6 : from.width / to.width];
      if (Math.hypot(x, y) < 1) continue;
      const start = { transform: `translate(${x}px, ${y}px) scale(${scale})`, opacity: +!isNew };
      slot.firstElementChild?.animate([start, { transform: "none", opacity: 1 }], {
        duration: SLIDE_MS,
        delay: isNew ? STAGGER_MS * played++ : 0,
        easing: "ease-out",
        fill: "backwards",
      });
    }
  }
}

/**
 * The moment between two scenes at which a trick lay complete, if one was taken. No scene shows it,
 * since the last card and the taking are one move. A trick is known by a row in the middle whose
 * cards have all gone to another zone there, and been joined by more.
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Scene | null} Nothing in it can be picked.
 */
export function finishedTrick(before, after) {
  const zones = after.zones ?? [];
  if (zones.length !== before.zones?.length) return null;
  const middle = [...zones.keys()].filter((zone) => zones[zone]?.seat === null);
  const ids = (/** @type {Scene} */ scene, /** @type {number} */ zone) =>
    itemsIn(scene, zone).map(({ token }) => token.id);
  for (const from of middle.filter((zone) => zones[zone]?.arrangement === "Row")) {
    const played = ids(before, from);
    const to = middle.find((zone) => {
      const [had, has] = [ids(before, zone), ids(after, zone)];
      const arrived = has.filter((id) => !had.includes(id));
      return arrived.length > played.length && played.every((id) => arrived.includes(id));
    });
    if (played.length === 0 || to === undefined) continue;

    const earlier = ids(before, to);
    const trick = itemsIn(after, to).filter(({ token }) => !earlier.includes(token.id));
    const moved = [
      ...trick.map((item) => ({ ...item, zone: from })),
      ...itemsIn(before, to).map((item) => ({ ...item, zone: to })),
    ];
    const replaced = [...ids(after, from), ...moved.map(({ token }) => token.id)];
    const places = [...after.places, ...moved.map(({ place, zone }) => ({ ...place, zone }))];
    const tokens = [
      ...after.tokens.filter(({ id }) => !replaced.includes(id)),
      ...moved.map(({ token }, nth) => ({ ...token, spot: { Place: after.places.length + nth } })),
    ];
    return { ...after, tokens, places: places.map((place) => ({ ...place, open: false })) };
  }
  return null;
}

/**
 * The same scene with no card to pick. One that is drawn out of turn may still have open places.
 * @param {Scene} scene
 * @returns {Scene}
 */
export function withZonesClosed(scene) {
  const close = (/** @type {Place} */ place) =>
    place.zone === undefined ? place : { ...place, open: false };
  return { ...scene, places: scene.places.map(close) };
}

/**
 * @param {Scene} scene
 * @param {number} zone
 * @returns {Item[]}
 */
function itemsIn({ places, tokens }, zone) {
  return tokens.flatMap((token) => {
    const index = "Place" in token.spot ? token.spot.Place : -1;
    const place = places[index];
    return place?.zone === zone ? [{ index, place, token }] : [];
  });
}

/**
 * Puts a zone's cards in the room that the stylesheet gives it. A slot covers only what is in sight
 * of its card, so that taps and the arrow keys find the card that a person sees.
 * @param {Panel} panel
 */
function arrange(panel) {
  const { cards, slots, zone } = panel;
  if (panel.isSquare && zone.arrangement === "Row") return arrangeSquares(panel);
  const { card, step, rows, columns } = measure(panel, cards.clientWidth, cards.clientHeight);
  const height = card * SHAPE;
  const captions = ["Row", "Spread"].includes(zone.arrangement) ? CAPTION_HEIGHT : 0;
  const top = (cards.clientHeight - captions - height * (1 + (rows - 1) * CORNER)) / 2;
  cards.style.setProperty("--card-width", `${card}px`);
  cards.style.setProperty("--card-step", `${columns > 1 ? step : cards.clientWidth}px`);
  panel.element.style.setProperty("--card-top", `${top}px`);
  slots.forEach((slot, nth) => {
    const [row, column] = [Math.floor(nth / columns), nth % columns];
    const left = (cards.clientWidth - card - step * (Math.min(columns, slots.length) - 1)) / 2;
    const isLast = column === columns - 1 || nth === slots.length - 1;
    Object.assign(slot.style, {
      left: `${left + column * step}px`,
      top: `${top + row * height * CORNER}px`,
      width: `${isLast ? card : Math.min(step, card)}px`,
      height: `${nth + columns < slots.length ? height * CORNER : height}px`,
    });
  });
}

/**
 * Lays square tokens side by side, in as many rows as make them largest. They have no corner to be
 * known by, so they never overlap.
 * @param {Panel} panel
 */
function arrangeSquares({ cards, slots, element }) {
  const caption = cards.querySelector("small") ? CAPTION_HEIGHT : 0;
  const inRows = (/** @type {number} */ rows) => {
    const columns = Math.ceil(slots.length / rows) || 1;
    const widest = WIDEST_SQUARE * (1 + SQUARE_GAP);
    const step = Math.min(widest, cards.clientWidth / columns, cards.clientHeight / rows - caption);
    return { rows, columns, step };
  };
  const { rows, columns, step } = [1, 2, 3]
    .map(inRows)
    .reduce((best, next) => (next.step > best.step ? next : best));
  const side = step / (1 + SQUARE_GAP);
  const top = (step - side) / 2;
  cards.style.setProperty("--card-width", `${side}px`);
  cards.style.setProperty("--card-step", `${step}px`);
  element.style.setProperty("--card-top", "0px");
  slots.forEach((slot, nth) => {
    const [row, column] = [Math.floor(nth / columns), nth % columns];
    const inRow = row < rows - 1 ? columns : slots.length - row * columns;
    Object.assign(slot.style, {
      left: `${(cards.clientWidth - step * inRow + step - side) / 2 + column * step}px`,
      top: `${top + row * (step + caption)}px`,
      width: `${side}px`,
      height: `${side}px`,
    });
  });
}

/**
 * The width of a zone's cards, the step from one to the next, and how many rows and columns they make.
 * @param {Panel} panel
 * @param {number} width
 * @param {number} height
 */
function measure({ zone, slots, room, isFaceDown }, width, height) {
  /** @type {(card: number, columns: number, most: number) => number} */
  const stepOf = (card, columns, most) => Math.min(most, (width - card) / (columns - 1 || 1));
  if (zone.arrangement === "Spread") {
    const card = Math.min(WIDEST_CARD, width / room - 4, (height - CAPTION_HEIGHT) / SHAPE);
    // The gaps may be wide, to leave room for captions.
    return { card, step: Math.min(width / room, card * 1.6), rows: 1, columns: room };
  }
  if (zone.arrangement === "Row") {
    // A long row overlaps rather than shrink out of sight.
    const share = Math.max(width / room - 3, Math.min(width, 24));
    const card = Math.min(WIDEST_CARD, share, (height - CAPTION_HEIGHT) / SHAPE);
    return { card, step: stepOf(card, room, Math.max(card + 4, 34)), rows: 1, columns: room };
  }
  const inRows = (/** @type {number} */ rows) => {
    const columns = Math.ceil(slots.length / rows) || 1;
    // Cards stay much the same size as a hand dwindles from two rows to one.
    const widest = Math.min(
      WIDEST_CARD,
      width,
      isFaceDown && zone.arrangement === "Fan" ? width * 0.6 : Math.max(width / 5, 56),
    );
    const card = Math.min(widest, height / SHAPE / (1 + (rows - 1) * CORNER));
    const step = stepOf(
      card,
      columns,
      isFaceDown ? card * 0.16 : Math.max(card * 0.8, Math.min(card, FINGER)),
    );
    return { card, step, rows, columns };
  };
  if (isFaceDown || slots.length < 2) return inRows(1);
  const ease = (/** @type {{step: number}} */ { step }) => Math.min(step, FINGER);
  return [1, 2, 3].map(inRows).reduce((best, next) => (ease(next) > ease(best) ? next : best));
}

/**
 * Where a slot's card lies when it is at rest.
 * @param {HTMLElement} slot
 */
function whereIs(slot) {
  const { x, y } = slot.getBoundingClientRect();
  return new DOMRect(x, y, slot.querySelector("span")?.offsetWidth);
}

/**
 * Like `fill`, but a child that stays is not taken out and put back, which would lose its focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function setChildren(parent, children) {
  const kept = new Set(/** @type {Element[]} */ (children));
  [...parent.children].filter((child) => !kept.has(child)).forEach((child) => child.remove());
  children.forEach((child, nth) => {
    if (parent.children[nth] !== child) parent.insertBefore(child, parent.children[nth] ?? null);
  });
}
