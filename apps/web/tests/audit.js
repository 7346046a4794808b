// What every screen must be: legible, within the window, and within reach of a finger and of a keypad.

import assert from "node:assert/strict";
import { shoot } from "./harness.js";

/** In the page: the texts whose contrast is below WCAG AA. */
function faintTexts() {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const [colour, opacity = 1] of layers) {
      Object.assign(pen, { fillStyle: colour, globalAlpha: opacity });
      pen.fillRect(0, 0, 1, 1);
    }
    const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((at) => linear(at / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const scope = document.querySelector("[role=dialog]") ?? document.body;
  const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  const shown = [...scope.querySelectorAll("*")].filter(
    (element) => hasText(element) && element.offsetWidth > 1 && !element.matches(":disabled"),
  );
  return shown.flatMap((element) => {
    const styles = [];
    for (let at = element; at; at = at.parentElement) styles.unshift(getComputedStyle(at));
    // A label on a gradient lies where that starts.
    const paint = (style) =>
      /^linear-gradient\(.*?(rgba?\(.*?\))/.exec(style.backgroundImage)?.[1] ??
      style.backgroundColor;
    const behind = [["#fff"], ...styles.map((style) => [paint(style)])];
    const { color, fontSize } = styles.at(-1);
    const opacity = styles.reduce((product, style) => product * style.opacity, 1);
    const shades = [luminance(behind), luminance([...behind, [color, opacity]])];
    const ratio = (Math.max(...shades) + 0.05) / (Math.min(...shades) + 0.05);
    const isFaint = ratio < (parseFloat(fontSize) >= 24 ? 3 : 4.5) && !element.closest(".taken");
    return isFaint ? [`"${element.textContent}" has a contrast of ${ratio.toFixed(1)}`] : [];
  });
}

/** In the page: the controls that scrolling does not bring under a finger, or the arrow keys reach. */
function outOfReach() {
  const scope = document.querySelector("[role=dialog]") ?? document.body;
  const all = [...scope.querySelectorAll("button, input, .stop")];
  const controls = all.filter((control) => control.offsetWidth > 0 && !control.disabled);
  const name = (control) => `"${control.ariaLabel ?? control.textContent}"`;
  const scrolled = [...document.querySelectorAll("*")].map((element) => [
    element,
    element.scrollTop,
  ]);
  const start = document.activeElement;
  const covered = controls.filter((control) => {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height, right } = control.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return right > innerWidth + 1 || document.body.scrollTop > 0 || !control.contains(top);
  });
  const reached = new Set([start]);
  // In a game that is steered, the arrows steer.
  for (const from of document.querySelector(".live") ? [] : reached) {
    for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) {
      from.focus();
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      reached.add(document.activeElement);
    }
  }
  start.focus();
  scrolled.forEach(([element, top]) => (element.scrollTop = top));
  const missed = controls.filter((control) => reached.size > 1 && !reached.has(control));
  return [
    ...covered.map((control) => `${name(control)} cannot be tapped`),
    ...missed.map((control) => `${name(control)} cannot be reached by keys`),
  ];
}

const LOOKS = {
  small: [{ width: 320, height: 568 }, "light"],
  landscape: [{ width: 568, height: 320 }, "dark"],
};

/** Checks the screen on the smallest phone: upright and light, and on its side and dark. */
export async function audit(page, name) {
  const [size, flaws] = [page.viewportSize(), []];
  const dress = (skin) =>
    page.evaluate(async (skin) => {
      (await import("./memory.js")).memory.set("skin", skin);
      (await import("./look.js")).dress(await (await fetch("app.json")).json());
      await new Promise((done) => setTimeout(done, 300));
    }, skin);
  for (const [look, [viewport, skin]] of Object.entries(LOOKS)) {
    await page.setViewportSize(viewport);
    await dress(skin);
    await shoot(page, `${name}-${look}`, 0);
    const found = [...(await page.evaluate(faintTexts)), ...(await page.evaluate(outOfReach))];
    flaws.push(...found.map((flaw) => `${name}, ${look}: ${flaw}`));
  }
  await page.setViewportSize(size);
  await dress("");
  assert.deepEqual(flaws, []);
}
