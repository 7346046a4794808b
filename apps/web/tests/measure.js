// Prints the figures for the browser: `node tests/measure.js`, with the variables of harness.js.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import {
  PHONE,
  advance,
  browse,
  build,
  hasTurn,
  host,
  named,
  newGame,
  scratch,
  serve,
  setUp,
  setting,
} from "./harness.js";

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const share = (times, part) => times.sort((a, b) => a - b)[Math.ceil(part * times.length) - 1];
const summary = (times) =>
  `${times.length} replies, 95% in ${share(times, 0.95)} ms, all in ${share(times, 1)} ms`;

function isOurs(pid) {
  if (pid === process.pid) return true;
  if (pid <= 1 || !fs.existsSync(`/proc/${pid}`)) return false;
  return isOurs(Number(fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/PPid:\s*(\d+)/)[1]));
}

/** DevTools slows only the page's own thread. This stops the whole renderer three quarters of the time. */
async function throttle(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  assert(renderers.length > 0 && renderers.every(isOurs), "the renderers are not this run's own");
  const signal = (name) => renderers.filter(isOurs).forEach((pid) => process.kill(pid, name));
  let isRunning = true;
  const cycle = (async () => {
    while (isRunning) {
      signal("SIGSTOP");
      await sleep(15);
      signal("SIGCONT");
      await sleep(5);
    }
  })();
  return () => ((isRunning = false), cycle);
}

for (const [name, viewport] of [
  ["ghosts-phone", PHONE.viewport],
  ["ghosts-feature-phone", { width: 240, height: 320 }],
]) {
  test(`${name} at a quarter of the speed`, async (t) => {
    const [site, page] = [await host(t, build(name)), await browse(t, { ...PHONE, viewport })];
    await page.goto(`${site.url}icon.svg`);
    const release = await throttle(page);
    await page.goto(site.url);
    const ready = await (
      await page.waitForFunction(() => document.querySelector(".menu") && performance.now())
    ).jsonValue();
    await newGame(page, "New game", ["Computer's level", "5"]);
    await setUp(page, (element) => element.tap());
    await hasTurn(page);
    await page.evaluate(() => {
      const status = document.querySelector(".status");
      let tapped = null;
      self.times = [];
      addEventListener(
        "click",
        (event) => event.target.matches(".Target") && (tapped = event.timeStamp),
        true,
      );
      const note = () => {
        if (tapped && status.dataset.turn === "true")
          self.times.push(Math.round(performance.now() - tapped));
        if (status.dataset.turn === "true") tapped = null;
      };
      new MutationObserver(note).observe(status, { attributes: true });
    });
    await advance(page, (element) => element.tap(), 25);
    await release();
    const memory = await page.locator("html").getAttribute("data-wasm-bytes");
    t.diagnostic(
      `playable in ${Math.round(ready)} ms; ${summary(await page.evaluate("times"))}; ${memory} bytes of wasm memory`,
    );
  });
}

/** From each tap until the frame after the one in which the screen's words or its board changed. */
function timeTaps() {
  const words = () => {
    const labels = [...document.querySelectorAll(".cell")].map((cell) => cell.ariaLabel);
    const pressed = [...document.querySelectorAll("[aria-pressed]")].map((at) => at.ariaPressed);
    return [document.body.textContent, ...labels, ...pressed].join();
  };
  self.taps = [];
  const time = ({ timeStamp, target }) => {
    const [before, kind] = [words(), target.closest(".playing") ? "in a game" : "elsewhere"];
    const watch = new MutationObserver(() => {
      if (words() === before) return;
      watch.disconnect();
      const note = () => self.taps.push([kind, Math.round(performance.now() - timeStamp)]);
      requestAnimationFrame(() => setTimeout(note));
    });
    watch.observe(document.body, { subtree: true, childList: true, attributes: true });
  };
  addEventListener("click", time, true);
}

test("replies to taps at a quarter of the speed", async (t) => {
  const [site, page] = [await host(t, build("ghosts-phone")), await browse(t, PHONE)];
  await page.addInitScript(timeTaps);
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const release = await throttle(page);
  const tap = (element) => sleep(400).then(() => element.tap());
  const tapAll = async (...names) => {
    for (const name of names) await tap(named(page, name).last());
  };
  for (const level of ["1", "3", "5"]) {
    await tapAll("New game");
    await tap(setting(page, "Computer's level", level));
    await tapAll("Start the game");
    await setUp(page, tap);
    await advance(page, tap, 8);
    if (await hasTurn(page)) await tapAll("Menu", "Resign", "Resign");
    await tapAll("Step back", "Done", "History", /^Back$/, "Tells", /^Back$/, "Settings", /^Back$/);
  }
  await release();
  const taps = await page.evaluate("taps");
  for (const kind of ["in a game", "elsewhere"]) {
    const times = taps.filter(([its]) => its === kind).map(([, time]) => time);
    t.diagnostic(`${kind}: half in ${share(times, 0.5)} ms; ${summary(times)}`);
  }
  t.diagnostic(JSON.stringify(taps.map(([, time]) => time)));
});

test("200 games at level 5, each moving every 5 seconds", async (t) => {
  const [{ url, pid }, times, end] = [await serve(t, scratch(t)), [], Date.now() + 60_000];
  const post = async (path, token, request) => {
    const headers = { Authorization: `Bearer ${token}` };
    const answer = await (
      await fetch(url + path, { method: "POST", headers, body: JSON.stringify(request) })
    ).json();
    if (answer.error) throw new Error(answer.error);
    return answer;
  };
  const guest = async (_, index) => {
    await sleep(25 * index);
    const { token } = await post("api/guest");
    for (let table = null; Date.now() < end;) {
      const began = Date.now();
      ({ table } = await post("api", token, table ? "Random" : { New: { game: 0, opponent: 5 } }));
      while (table?.is_busy) ({ table } = await post("api", token, "Think"));
      times.push(Date.now() - began);
      await sleep(began + 5000 - Date.now());
    }
  };
  await Promise.all(Array.from({ length: 200 }, guest));
  t.diagnostic(
    `${summary(times)}; ${fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(.*)/)[1]} at most`,
  );
});
