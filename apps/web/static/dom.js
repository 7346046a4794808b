// Making elements. Text only ever becomes text nodes, so no name can turn into markup.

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
    warn(capital(error instanceof Error ? error.message : String(error)));
  }
}

/**
 * Shows a message until it is dismissed.
 * @param {string} message
 */
export function warn(message) {
  const banner = byId("warning");
  const dismiss = button("OK", () => fill(banner));
  if (banner.firstChild?.textContent !== message) fill(banner, make("span", {}, message), dismiss);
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

/** The person's preferences, for this app alone. They are only held in memory if storage is blocked. */
export const memory = {
  held: /** @type {Map<string, string>} */ (new Map()),

  /** @param {string} name */
  get(name) {
    try {
      return this.held.get(name) ?? localStorage.getItem(`${folder()} ${name}`);
    } catch {
      return null;
    }
  },

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    this.held.set(name, value);
    try {
      localStorage.setItem(`${folder()} ${name}`, value);
    } catch {
      // It lasts until the page is closed.
    }
  },
};

function folder() {
  return new URL(".", location.href).pathname;
}
