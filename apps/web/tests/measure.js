// Prints the figures for the browser: `node tests/measure.js`, with the variables of harness.js.

import assert from "node:assert";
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
  scratch,
  serve,
  setUp,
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
    await named(page, "Opponent").tap();
    await named(page, "Level 5").tap();
    await named(page, "New game").tap();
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
