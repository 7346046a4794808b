// What screens share: the frame, dialogs, and the rules.

import { button, byId, fill, make, paragraph } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { App, Game } from "./types.js" */

/**
 * Replaces the screen, and focuses its main button.
 * @param {string} kind
 * @param {...Child} children
 */
export function show(kind, ...children) {
  const screen = byId("screen");
  document.querySelector("[role=dialog]")?.remove();
  Object.assign(screen, { className: kind, inert: false, scrollTop: 0 });
  fill(screen, ...children);
  focusIn(screen);
}

/** @param {HTMLElement} area */
function focusIn(area) {
  const first =
    area.querySelector("[data-first]") ??
    area.querySelector(".main") ??
    area.querySelector(".stop, button");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/**
 * A heading with a way home.
 * @param {App} app
 * @param {string} title
 */
export function bar(app, title) {
  const back = button("‹", app.home, {
    "aria-label": "Home",
    class: "icon",
    "data-command": "cancel menu",
  });
  return make("header", { class: "bar" }, back, make("h1", {}, title));
}

/**
 * Covers the screen until a choice is made. The last choice only closes it.
 * @param {string} title
 * @param {Child[]} content
 * @param {[string, () => unknown][]} choices
 * @param {string} last
 */
export function dialog(title, content, choices = [], last = "Close") {
  const [screen, before] = [byId("screen"), document.activeElement];
  const close = () => {
    element.remove();
    screen.inert = false;
    if (before instanceof HTMLElement) before.focus();
  };
  const choose = (/** @type {() => unknown} */ action) => () => {
    close();
    return action();
  };
  const buttons = choices.map(([label, action]) => button(label, choose(action)));
  buttons.push(button(last, close, { "data-command": "cancel menu" }));
  const card = make("div", { class: "card" }, make("h2", {}, title), ...content, ...buttons);
  const element = make("div", { role: "dialog", "aria-modal": "true", "aria-label": title }, card);
  element.addEventListener("click", (event) => event.target === element && close());
  document.body.append(element);
  screen.inert = true;
  focusIn(element);
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {string} value
 * @param {(text: string) => unknown} take
 */
export function askText(title, advice, value, take) {
  const input = make("input", {
    "aria-label": title,
    value,
    autocapitalize: "none",
    "data-first": "",
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    input.nextElementSibling?.dispatchEvent(new Event("click"));
  });
  dialog(
    title,
    [make("p", { class: "faint" }, advice), input],
    [["OK", () => take(input.value)]],
    "Cancel",
  );
}

/** @param {Game} game */
export function showRules(game) {
  const lines = (game.rules || "This game does not describe its rules.")
    .split("\n")
    .filter(Boolean);
  dialog(
    game.title,
    lines.map((line) => paragraph(line)),
  );
}

/**
 * @param {App} app
 * @param {string} name
 */
export function gameNamed(app, name) {
  const game = app.hello.games.find((offered) => offered.name === name);
  if (!game) throw new Error(`the game ${name} is not on offer here`);
  return game;
}
