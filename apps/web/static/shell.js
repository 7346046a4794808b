// What screens share: the frame, dialogs, and the rules.

import { button, byId, fill, make, paragraph } from "./dom.js";
import { address, back } from "./router.js";
import { say, t } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./types.js" */
/** @typedef {[label: string, action: () => unknown]} Choice */

/** @type {HTMLElement | null} */
let openDialog = null;
/** @type {Element | null} What had the focus before it. */
let opener = null;

/**
 * Replaces the screen, and focuses its main button. A screen that is only drawn again keeps its place,
 * and the focus stays on the control with the same `data-key`.
 * @param {string} kind
 * @param {...Child} children
 */
export function show(kind, ...children) {
  closeDialog();
  const screen = byId("screen");
  const isSame = screen.className === kind && screen.dataset["address"] === address();
  const [key, top] = [document.activeElement?.getAttribute("data-key"), screen.scrollTop];
  screen.className = kind;
  screen.dataset["address"] = address();
  fill(screen, ...children);
  screen.scrollTop = isSame ? top : 0;
  if (!(isSame && focusByKey(key))) focusIn(screen);
}

/**
 * Returns whether there is such a control.
 * @param {string | null | undefined} key
 */
export function focusByKey(key) {
  const same = key && byId("screen").querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  return Boolean(same);
}

/** @param {HTMLElement} area */
export function focusIn(area) {
  const first =
    area.querySelector("[data-first]") ??
    area.querySelector(".main") ??
    area.querySelector(".stop, button");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/**
 * A heading with a way back.
 * @param {string} title
 * @param {...Child} tools
 */
export function bar(title, ...tools) {
  const kind = { "aria-label": t("back"), class: "icon", "data-command": "cancel menu" };
  const heading = make("h1", {}, title);
  return make("header", { class: "bar" }, button("‹", back, kind), heading, ...tools);
}

/**
 * Buttons that stay in sight at the foot of a screen that scrolls.
 * @param {...Child} buttons
 */
export function footer(...buttons) {
  return make("div", { class: "buttons footer" }, ...buttons);
}

/** Returns whether one was open. */
export function closeDialog() {
  if (!openDialog) return false;
  openDialog.remove();
  openDialog = null;
  byId("screen").inert = false;
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  return true;
}

/**
 * Covers the screen until a choice is made. The last choice only closes it.
 * @param {string} title
 * @param {Child[]} content
 * @param {(Choice | false | null | undefined)[]} choices
 * @param {string} last
 */
export function dialog(title, content, choices = [], last = t("close")) {
  closeDialog();
  const choose = (/** @type {() => unknown} */ action) => () => {
    closeDialog();
    return action();
  };
  const buttons = choices.map((choice) => choice && button(choice[0], choose(choice[1])));
  buttons.push(button(last, closeDialog, { class: "quiet", "data-command": "cancel menu" }));
  const card = make("div", { class: "card" }, make("h2", {}, title), ...content, ...buttons);
  const element = make("div", { role: "dialog", "aria-modal": "true", "aria-label": title }, card);
  element.addEventListener("click", (event) => event.target === element && closeDialog());
  [openDialog, opener] = [element, document.activeElement];
  document.body.append(element);
  byId("screen").inert = true;
  focusIn(element);
}

/**
 * A box for a line of text. Enter presses the button that comes next.
 * @param {string} label
 * @param {string} value
 */
export function textBox(label, value = "") {
  const kind = { "aria-label": label, autocapitalize: "none", autocomplete: "off" };
  const input = make("input", { ...kind, value, "data-first": "" });
  input.addEventListener("keydown", (event) => {
    // In Japanese, Enter first settles the word that is being typed.
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    input.nextElementSibling?.dispatchEvent(new Event("click"));
  });
  return input;
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {string} value
 * @param {(text: string) => unknown} take
 */
export function askText(title, advice, value, take) {
  const input = textBox(title, value);
  const content = [make("p", { class: "faint" }, advice), input];
  dialog(title, content, [[t("ok"), () => take(input.value.normalize())]], t("cancel"));
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {Choice} choice
 */
export function confirm(question, consequence, choice) {
  dialog(question, [paragraph(consequence)], [choice], t("cancel"));
}

/** @param {Game} game */
export function showRules(game) {
  const lines = (say(game.rules) || t("no-rules")).split("\n").filter(Boolean);
  dialog(
    say(game.title),
    lines.map((line) => paragraph(line)),
  );
}

/**
 * @param {Game} game
 * @param {() => unknown} action
 */
export function rulesButton(game, action = () => showRules(game)) {
  return button("?", action, { class: "icon", "aria-label": t("rules"), "data-command": "rules" });
}
