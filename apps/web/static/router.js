// Each screen's address, such as `#/play/ID`. Home has none, and lies under every other screen in
// the browser's history, so Back never leaves the site from one.

import { attempt } from "./dom.js";

/** @type {(screen: string, argument: string) => unknown} */
let render = () => null;
/** The entry in the browser's history whose screen is shown. */
let shown = { hash: "", depth: 0 };

/** The part of the address that names the screen, such as `play/ID`. */
export function address() {
  return shown.hash.slice(2);
}

/** Whether the address bar holds a token, an invitation or the like, and not a screen. */
export function isLink() {
  return /^#[^/]/.test(location.hash);
}

/**
 * Shows the screen that the address names, now and whenever that changes.
 * @param {typeof render} screens
 * @param {() => boolean} closeDialog Returns whether one was open.
 */
export function startRouter(screens, closeDialog) {
  render = screens;
  addEventListener("popstate", () => {
    if (isLink()) return;
    const isOneBack = history.state?.depth === shown.depth - 1;
    if (isOneBack && closeDialog()) enter(shown.hash, shown.depth, "pushState");
    else attempt(arrive);
  });
  return arrive();
}

function arrive() {
  const hash = location.hash.length > 2 ? location.hash : "";
  shown = { hash, depth: history.state?.depth ?? 0 };
  if (shown.depth === 0) enter("", 0, "replaceState");
  if (shown.depth === 0 && hash) enter(hash, 1, "pushState");
  return redraw();
}

/**
 * @param {string} hash
 * @param {number} depth
 * @param {"pushState" | "replaceState"} how
 */
function enter(hash, depth, how) {
  shown = { hash, depth };
  history[how]({ depth }, "", location.pathname + location.search + hash);
}

/** Shows the present address's screen afresh. */
export async function redraw() {
  const [, screen = "", argument = ""] = /^([^/]*)\/?(.*)/.exec(address()) ?? [];
  await render(screen, decodeURIComponent(argument));
}

/**
 * Goes on to a screen.
 * @param {string} path
 */
export function go(path) {
  enter(`#/${path}`, shown.depth + 1, "pushState");
  return redraw();
}

/**
 * Gives a screen that the caller shows its address, in place of the last one unless that is Home.
 * @param {string} path
 */
export function replace(path) {
  enter(`#/${path}`, shown.depth || 1, shown.depth ? "replaceState" : "pushState");
}

/**
 * Goes to a screen in place of this one.
 * @param {string} path
 */
export function turnTo(path) {
  replace(path);
  return redraw();
}

export function back() {
  return shown.depth > 0 ? history.back() : redraw();
}

export function home() {
  return shown.depth > 0 ? history.go(-shown.depth) : redraw();
}
