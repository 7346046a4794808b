// The control for a button that stands for an amount, such as a bid.

import { announce, button, make } from "./dom.js";
import { t } from "./words.js";

/** @import { Amounts } from "./types.js" */

/**
 * @param {string} label
 * @param {Amounts} amounts
 * @param {(nth: number) => unknown} choose Given the amount's place among them.
 */
export function amountControl(label, { least, step, count }, choose) {
  const range = { type: "range", min: "0", max: String(count - 1), value: "0" };
  const slider = make("input", { ...range, "aria-label": label });
  const words = (/** @type {number} */ nth) => `${label} ${least + step * nth}`;
  const confirm = button("", () => choose(slider.valueAsNumber), { class: "main" });
  // The slider would shift under the finger if the button grew with its number.
  confirm.style.minWidth = `${Math.max(words(0).length, words(count - 1).length) + 2}ch`;
  const update = () => (slider.ariaValueText = confirm.textContent = words(slider.valueAsNumber));
  const nudge = (/** @type {number} */ by) => () => {
    slider.valueAsNumber += by;
    announce(update());
  };
  slider.addEventListener("input", update);
  // The slider keeps the left and right arrows, so the key that picks is the way on from it.
  slider.addEventListener("click", (event) => event.detail === 0 && confirm.focus());
  update();
  return make(
    "div",
    { class: "amount", role: "group", "aria-label": label },
    button("−", nudge(-1), { class: "icon", "aria-label": t("less") }),
    slider,
    button("+", nudge(1), { class: "icon", "aria-label": t("more") }),
    confirm,
  );
}
