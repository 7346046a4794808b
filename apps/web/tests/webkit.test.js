// The app in WebKit, which Playwright cannot drive unless it is its own build. This speaks WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  OTHER_ENGINES,
  SMALL,
  advance,
  browse,
  build,
  host,
  named,
  scratch,
  serve,
  setUp,
} from "./harness.js";
import { linkOn, openTable, tap } from "./tables.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PORT = 4455;

/** Tries something until it gives a value. */
async function until(what, attempt) {
  let failure = "";
  for (
    const end = Date.now() + Number(process.env.BLUFFKIT_PATIENCE_MS ?? 30_000);
    Date.now() < end;
    await sleep(100)
  ) {
    const value = await attempt().catch((error) => void (failure = error.message));
    if (value) return value;
  }
  assert.fail(`it never came: ${what} ${failure}`);
}

async function webkit(t) {
  assert.ok(process.env.BLUFFKIT_OWN_NETWORK, "run this under .ci/own-network");
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${PORT}`], {
    detached: true,
    stdio: "ignore",
  });
  let base = `http://127.0.0.1:${PORT}/session`;
  const send = async (command, body, method = "POST") => {
    const { value } = await (
      await fetch(base + command, { method, body: JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  t.after(async () => {
    await send("", undefined, "DELETE").catch(() => null);
    process.kill(-driver.pid);
    await once(driver, "exit");
  });
  base += `/${(await until("WebKit", () => send("", { capabilities: {} }))).sessionId}`;
  await send("/window/rect", { width: 420, height: 800 });
  const evaluate = (script) => send("/execute/sync", { script: `return ${script}`, args: [] });
  const find = async (value) => {
    const using = value.includes("//") ? "xpath" : "css selector";
    return (await send("/element", { using, value }))[ELEMENT];
  };
  const has = (selector) => until(selector, () => find(selector));
  const click = (selector) =>
    until(selector, async () =>
      send(`/element/${await find(selector)}/click`, {}).then(() => true),
    );
  const text = (selector) => evaluate(`document.querySelector("${selector}").innerText`);
  return {
    evaluate,
    has,
    text,
    click,
    goto: (url) => send("/url", { url }),
    reload: () => send("/refresh", {}),
    back: () => evaluate("history.back()"),
    type: async (text) => send(`/element/${await has("input")}/value`, { text: `${text}\uE007` }),
    async press(...names) {
      for (const name of names) await click(`(//button[starts-with(., "${name}")])[last()]`);
    },
    /** Plays a random move, unless the game is over. */
    async move() {
      await has(".status[data-turn=true], .reviewing");
      if (await evaluate('Boolean(document.querySelector(".reviewing"))')) return false;
      const screen = "document.querySelector('#screen').textContent";
      const before = await evaluate(screen);
      await this.press("☰", "Play a random move");
      return until("a move", async () => (await evaluate(screen)) !== before);
    },
    async shoot(name) {
      if (!process.env.BLUFFKIT_SHOTS) return;
      const file = path.join(process.env.BLUFFKIT_SHOTS, `webkit-${name}.png`);
      fs.writeFileSync(file, await send("/screenshot", undefined, "GET"), "base64");
    },
  };
}

test(
  "the phone build keeps two games across reloads, and finishes one",
  OTHER_ENGINES,
  async (t) => {
    const [site, page] = [await host(t, build("ghosts-phone")), await webkit(t)];
    await page.goto(site.url);
    await page.press("Learn to play");
    for (let ghost = 1; ghost <= 4; ghost++) {
      await page.click(".cell.open[aria-label*=good]");
      await page.has(`(//button[contains(@aria-label, "bad")])[${ghost}]`);
    }
    await page.press("Start");
    await page.has('//p[starts-with(., "Move a ghost")]');
    await page.shoot("guided");
    await page.back();
    await page.press("New game", "Start the game");
    for (let move = 0; move < 3; move++) await page.move();
    await page.has(".status[data-turn=true]");
    const log = await page.text(".log");
    await page.reload();
    await page.has(".status[data-turn=true]");
    assert.equal(await page.text(".log"), log);
    await page.press("☰", "Resign", "Resign", "Done", "Settings", "日本語");
    await page.has('//h1[. = "設定"]');
    await page.back();
    await page.has(".removable");
    await page.shoot("home");
    await page.press("履歴", "負け");
    await page.has(".suspect");
  },
);

test("every game on a server is set up, played and reviewed", OTHER_ENGINES, async (t) => {
  const [{ link }, page] = [await serve(t, scratch(t)), await webkit(t)];
  await page.goto(link);
  await page.has(".games");
  const count = await page.evaluate('document.querySelectorAll(".games button").length');
  for (let nth = 1; nth <= count; nth++) {
    await page.click(`.games button:nth-child(${nth})`);
    await page.press("Start the game");
    await page.has(".playing");
    const isSteered = await page.evaluate('Boolean(document.querySelector(".live"))');
    if (!isSteered) await page.move();
    await page.has(".status[data-turn=true], .reviewing, .live");
    await page.shoot(`game-${nth}`);
    if (await page.evaluate('Boolean(document.querySelector(".playing"))'))
      await page.press("☰", "Resign", "Resign");
    await page.press("Done");
  }
  await page.press("History");
  await page.has(`(//button[@class = "row"])[${count}]`);
});

test("a phone build joins a table that Chromium has opened", OTHER_ENGINES, async (t) => {
  const { url } = await serve(t, scratch(t), build("ghosts-phone"));
  const [ann, bo] = [await browse(t, SMALL, "chromium"), await webkit(t)];
  await ann.goto(url);
  await openTable(ann);
  await bo.goto(await linkOn(ann));
  await bo.type("Bo");
  await named(ann, "Start the game").tap();
  await Promise.all([setUp(ann, tap), bo.move()]);
  for (let move = 0; move < 3; move++) {
    await advance(ann, tap, 1);
    await bo.move();
  }
  await bo.press("☰", "Resign", "Resign");
  await ann.getByRole("heading", { name: "You win: Bo resigned." }).waitFor();
});
