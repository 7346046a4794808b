// Making elements. Text only ever becomes text nodes, so no name can turn into markup.

import { say, t } from "./words.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * A button whose failures are shown to the person.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => attempt(action));
  return element;
}

/**
 * A paragraph that the arrow keys stop at, so that a keypad can scroll through it.
 * @param {string} text
 * @param {string} kind
 */
export function paragraph(text, kind = "") {
  return make("p", { tabindex: "-1", class: `stop ${kind}` }, text);
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    // The back end announces an absent server itself, for as long as that lasts.
    if (isUnreachable(error)) return;
    warn(capital(say(error instanceof Error ? error.message : String(error))));
  }
}

/** @param {unknown} error */
export function isUnreachable(error) {
  return error instanceof Error && error.cause === "unreachable";
}

/**
 * Shows a message until it is dismissed.
 * @param {string} message
 */
export function warn(message) {
  const banner = byId("warning");
  const dismiss = button(t("ok"), () => fill(banner));
  if (banner.firstChild?.textContent !== message) fill(banner, make("span", {}, message), dismiss);
}

/**
 * Takes a message away, if it is the one that is shown.
 * @param {string} message
 */
export function unwarn(message) {
  if (byId("warning").firstChild?.textContent === message) fill(byId("warning"));
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  byId("voice").textContent = text;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
