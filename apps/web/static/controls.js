// Controls that several screens use.

import { button, make } from "./dom.js";
import { t } from "./words.js";

/**
 * A choice among a few values, all in sight.
 * @param {string} label
 * @param {string[]} values
 * @param {number} chosen
 * @param {(index: number) => unknown} choose
 */
export function chips(label, values, chosen, choose, help = "") {
  const chip = (/** @type {string} */ value, /** @type {number} */ index) =>
    button(value, () => choose(index), {
      "aria-pressed": String(index === chosen),
      "data-key": `${label} ${index}`,
    });
  return make(
    "div",
    { class: "choice", role: "group", "aria-label": label },
    make("h2", { "aria-hidden": "true" }, label),
    help && make("p", { class: "faint" }, help),
    make("div", { class: "chips" }, ...values.map(chip)),
  );
}

/**
 * A label and its value, as a button if there is an action.
 * @param {string} label
 * @param {string} value
 * @param {(() => unknown) | null} action
 */
export function pair(label, value, action) {
  const element = action
    ? button("", action, { class: "pair", "data-key": label })
    : make("p", { class: "pair stop", tabindex: "-1" });
  element.append(make("span", {}, label), " ", make("b", {}, value));
  return element;
}

/**
 * A button with a title, a line under it and perhaps a picture.
 * @param {string} title
 * @param {string} detail
 * @param {() => unknown} action
 * @param {Node | null} picture
 */
export function row(title, detail, action, picture = null) {
  const element = button("", action, { class: "row" });
  const words = make("span", {}, make("b", {}, title), " ", make("small", {}, detail));
  element.append(...(picture ? [picture] : []), words);
  return element;
}

/**
 * A link as text, with a button that copies it and, on a phone, one that shares it.
 * @param {string} url
 */
export function linkField(url) {
  const field = make("input", { readonly: "", value: url, "aria-label": t("link") });
  const copy = button(t("copy"), async () => {
    field.select();
    await (navigator.clipboard?.writeText(url) ?? document.execCommand("copy"));
    copy.textContent = t("copied");
  });
  // Closing the sheet without sharing is no failure.
  const share = () => navigator.share({ url }).catch(() => null);
  const canShare = "share" in navigator;
  return make("div", { class: "buttons copy" }, field, copy, canShare && button(t("share"), share));
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {string[]} pieces
 */
export function download(name, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
