// Playing by keys: the key map, and moving the focus over any screen by direction.

import { byId } from "./dom.js";
import { memory } from "./memory.js";

/** @import { Keys, Settings } from "./types.js" */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** @type {((key: string) => void) | null} Set while a key is being chosen. */
let catcher = null;

/**
 * @param {Settings} settings
 * @returns {Keys}
 */
export function bindings(settings) {
  return { ...settings.keys, ...memory.read("keys") };
}

/**
 * Gives the next key that is pressed to a command. If it was another's only key, the two swap.
 * Escape changes nothing, unless the command is `cancel`.
 * @param {Settings} settings
 * @param {string} command
 */
export async function rebind(settings, command) {
  const key = await new Promise((resolve) => (catcher = resolve));
  if (key === "Escape" && command !== "cancel") return;
  const keys = { ...bindings(settings) };
  for (const [other, bound] of Object.entries(keys)) {
    const rest = bound.filter((old) => old !== key);
    keys[other] = rest.length > 0 ? rest : (keys[command] ?? []);
  }
  memory.write("keys", { ...keys, [command]: [key] });
}

/**
 * Any command but a direction or a pick presses the button that has it as its `data-command`.
 * @param {Settings} settings
 */
export function listen(settings) {
  addEventListener("pointerdown", () => (catcher = null), true);
  addEventListener("keydown", (event) => {
    const { key } = event;
    if (
      event.isComposing ||
      event.ctrlKey ||
      event.altKey ||
      event.metaKey ||
      ["Shift", "Tab"].includes(key)
    )
      return;
    const focused = document.activeElement;
    const isTyping = focused instanceof HTMLInputElement && isOwnKey(focused, key);
    const command = Object.entries(bindings(settings)).find(([, keys]) => keys.includes(key))?.[0];
    if (!catcher && (isTyping || !command)) return;
    event.preventDefault();
    const direction = DIRECTIONS[command ?? ""];
    if (catcher) {
      catcher(key);
      catcher = null;
    } else if (direction) {
      step(direction);
    } else {
      const target =
        command === "pick" ? focused : scope().querySelector(`[data-command~=${command}]`);
      if (target instanceof HTMLElement && !event.repeat) target.click();
    }
  });
}

/**
 * Whether an input has a use for a key. A slider at its end lets the focus move on.
 * @param {HTMLInputElement} input
 * @param {string} key
 */
function isOwnKey({ type, readOnly, value, min, max }, key) {
  if (type !== "range") return !readOnly && !/^(ArrowUp|ArrowDown|Escape)$/.test(key);
  return (key === "ArrowLeft" && value !== min) || (key === "ArrowRight" && value !== max);
}

function scope() {
  return document.querySelector("[role=dialog]") ?? document.body;
}

/** @param {[number, number]} direction */
function step([right, down]) {
  const stops = /** @type {NodeListOf<HTMLElement>} */ (
    scope().querySelectorAll("button, input, .stop")
  );
  const shown = [...stops].filter((stop) => stop.offsetWidth > 0 && !stop.matches(":disabled"));
  const from = shown.find((stop) => stop === document.activeElement)?.getBoundingClientRect();
  if (!from) return shown[0]?.focus();
  /** @type {(low: number, high: number, otherLow: number, otherHigh: number) => number} */
  const gap = (low, high, otherLow, otherHigh) =>
    Math.max(0, otherLow - high + 2, low - otherHigh + 2);
  const [screen, isModal] = [byId("screen"), scope() !== document.body];
  const cost = (/** @type {HTMLElement} */ stop) => {
    const to = stop.getBoundingClientRect();
    const edges = right
      ? [to.left - from.right, from.left - to.right]
      : [to.top - from.bottom, from.top - to.bottom];
    const along = edges[right + down > 0 ? 0 : 1] ?? 0;
    const across = right
      ? gap(from.top, from.bottom, to.top, to.bottom)
      : gap(from.left, from.right, to.left, to.right);
    // A banner lies above the screen, however far that has been scrolled.
    if (screen.contains(stop) !== screen.contains(document.activeElement) && !isModal)
      return down === (screen.contains(stop) ? 1 : -1) ? 1e5 + across + to.top : Infinity;
    // A button that has been scrolled up under the bar is not beside anything there.
    const isUnder =
      to.top < (stop.closest(".prompt")?.getBoundingClientRect().top ?? -Infinity) - 2;
    // Sideways, anything in the same row comes first, however far it is.
    const detour = right && across > 0 ? 1e4 : 0;
    return along < -2 || (right && isUnder) ? Infinity : along + 4 * across + detour;
  };
  // A footer floats over the controls that come before it, so its place on the screen misleads.
  const inFooter = (/** @type {Element | null} */ stop) => Boolean(stop?.closest(".footer"));
  const isLeavingFooter = inFooter(document.activeElement);
  const near = shown.filter((stop) => inFooter(stop) === isLeavingFooter && cost(stop) < Infinity);
  const beyond = shown.filter((stop) => inFooter(stop) !== isLeavingFooter);
  const over = down === (isLeavingFooter ? -1 : 1) ? beyond.at(-1) : undefined;
  (near.sort((a, b) => cost(a) - cost(b))[0] ?? over)?.focus();
}
