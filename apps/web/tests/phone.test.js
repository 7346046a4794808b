// The phone builds, in a real browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import {
  ALL_BUILDS,
  CHROMIUM,
  PHONE,
  advance,
  browse,
  build,
  changing,
  choose,
  enter,
  hasTurn,
  host,
  named,
  newGame,
  pressAll,
  resign,
  run,
  scratch,
  setUp,
  shoot,
} from "./harness.js";

const tap = (element) => element.tap();
const wasmBytes = async (page) =>
  Number(await page.locator("html").getAttribute("data-wasm-bytes"));
const isCached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

async function open(t, name, options) {
  const [site, page] = [await host(t, build(name)), await browse(t, options)];
  await page.goto(site.url);
  return [page, site];
}

test("a game by touch goes on offline, and its record and profile last", CHROMIUM, async (t) => {
  const [page, site] = await open(t, "ghosts-phone", { ...PHONE, colorScheme: "dark" });
  await shoot(page, "home");
  await named(page, "Learn to play").tap();
  await page.getByText("only you know which").waitFor();
  await setUp(page, tap);
  await advance(page, tap, 2);
  await hasTurn(page);
  const log = await page.locator(".log").innerText();
  await isCached(page);
  site.stop();
  await page.context().setOffline(true);
  await page.reload();
  await hasTurn(page);
  assert.equal(await page.locator(".log").innerText(), log);
  await page.touchscreen.tap(200, 800);
  await changing(page, () => page.locator(".cell.open").first().tap());
  await shoot(page, "phone");
  await changing(page, () => page.locator(".cell.Selected").tap());
  await advance(page, tap);
  await page.getByRole("heading", { name: "Your tells" }).waitFor();
  await shoot(page, "review");
  assert.ok((await wasmBytes(page)) < 32e6);

  await page.reload();
  await named(page, /^Back$/).tap();
  await newGame(page);
  await page.getByText("The computer has seen 1 of your games.").waitFor();
  await named(page, "Menu").tap();
  await named(page, "Home").tap();
  await named(page, "History").tap();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    named(page, "Export").tap(),
  ]);
  const folder = scratch(t);
  const backup = path.join(folder, "games.ron");
  await download.saveAs(backup);
  assert.equal(JSON.parse(run(folder, ["import", "ghosts", backup, "--json"])).imported, 1);

  const [other] = await open(t, "ghosts-phone", PHONE);
  await named(other, "History").tap();
  await other.locator("input[type=file]").setInputFiles(backup);
  await other.getByText("Imported 1 game").waitFor();
  await named(other, "Close").tap();
  await named(other, "You v. Computer (level 1)").tap();
  await other.getByRole("heading", { name: "Your tells" }).waitFor();
});

test("the first release's store opens, with its record and the game in hand", async (t) => {
  const frozen = new URL("../../../tests/frozen/0.1/slots.json", import.meta.url);
  const [site, page] = [await host(t, build("ghosts-phone")), await browse(t, PHONE)];
  await page.goto(`${site.url}icon.svg`);
  const fill = async (slots) => {
    const opening = indexedDB.open("bluffkit /some/where/", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("slots");
      for (const [name, digits] of Object.entries(slots)) {
        const bytes = digits.match(/../g).map((pair) => parseInt(pair, 16));
        store.put(new Uint8Array(bytes), name);
      }
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
  };
  await page.evaluate(fill, JSON.parse(fs.readFileSync(frozen)));
  await page.goto(site.url);
  await page.locator(".removable .row").tap();
  await hasTurn(page);
  assert.match(await page.locator(".log").innerText(), /e5-e4/);
  await named(page, "Menu").tap();
  await named(page, "Home").tap();
  await named(page, "History").tap();
  await named(page, /^Lost/).tap();
  await page.locator(".reviewing").waitFor();
});

test("an update keeps the game in hand", async (t) => {
  const [page, site] = await open(t, "ghosts-phone", PHONE);
  await newGame(page);
  await setUp(page, tap);
  await isCached(page);
  const edits = {
    "offline.js": ['"version":"', '"version":"next'],
    "app.json": ['"Ghosts"', '"Next"'],
  };
  site.edit = (name, content) => (edits[name] ? String(content).replace(...edits[name]) : content);
  await page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
  });
  await page.reload();
  await page.waitForFunction(() => document.title === "Next");
  await page.getByText("Your move.").first().waitFor();
});

test("it starts again, offline, from a host that redirects index.html", async (t) => {
  const [site, page] = [await host(t, build("ghosts-phone")), await browse(t, PHONE)];
  site.redirects = true;
  await page.goto(site.url);
  await isCached(page);
  site.stop();
  await page.reload();
  await named(page, "New game").waitFor();
});

for (const [trouble, cause] of [
  ["its connection is cut", "database.close()"],
  ["its storage is cleared", "result(indexedDB.deleteDatabase(database.name)).then(() => null)"],
]) {
  test(`it goes on saving after ${trouble}`, CHROMIUM, async (t) => {
    const [page] = await open(t, "ghosts-phone", PHONE);
    await newGame(page);
    await resign(page);
    await named(page, "Done").tap();
    await newGame(page);
    await hasTurn(page);
    await page.workers()[0].evaluate(cause);
    await setUp(page, tap);
    await advance(page, tap, 1);
    await hasTurn(page);
    const log = await page.locator(".log").innerText();
    await page.reload();
    await hasTurn(page);
    assert.equal(await page.locator(".log").innerText(), log);
    for (const name of ["Menu", "Home", "History"]) await named(page, name).tap();
    await named(page, /^Lost/).waitFor();
  });
}

test(
  "a backup has the game in progress, and a game with no result is no draw",
  CHROMIUM,
  async (t) => {
    const [page] = await open(t, "ghosts-phone", PHONE);
    await newGame(page);
    await resign(page);
    await named(page, "Done").tap();
    await newGame(page);
    await setUp(page, tap);
    await advance(page, tap, 1);
    await hasTurn(page);
    const log = await page.locator(".log").innerText();
    for (const name of ["Menu", "Home", "History"]) await named(page, name).tap();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      named(page, "Export").tap(),
    ]);
    const adjourned = fs
      .readFileSync(await download.path(), "utf8")
      .replace(/Resigned\(0\)(,\s*scores: )\[.*\]/, "Adjourned$1[0.5, 0.5]");

    const [other] = await open(t, "ghosts-phone", PHONE);
    await named(other, "History").tap();
    const file = { name: "games.ron", mimeType: "text/plain", buffer: Buffer.from(adjourned) };
    await other.locator("input[type=file]").setInputFiles(file);
    await other.getByText("1 game in progress can go on").waitFor();
    await shoot(other, "restored");
    await named(other, "Close").tap();
    await named(other, /^No result/).waitFor();
    await pressAll(other, /^Back$/, /moves in/);
    await hasTurn(other);
    assert.equal(await other.locator(".log").innerText(), log);
  },
);

test("a friend's turn is covered, and a name stays text", async (t) => {
  const [page] = await open(t, "ghosts-phone", { ...PHONE, viewport: { width: 844, height: 390 } });
  await named(page, "Settings").tap();
  await named(page, "Name Player").tap();
  await enter(page, "<b>ann</b>");
  await named(page, "Name <b>ann</b>").waitFor();
  await named(page, /^Back$/).tap();
  await choose(page);
  await pressAll(page, /^North/, "A friend on this device");
  await enter(page, "Bo");
  await named(page, "Start the game").tap();
  for (const name of ["<b>ann</b>", "Bo"]) {
    await named(page, `I am ${name}`).waitFor();
    await page.keyboard.press("Enter");
    await page.getByText(`Only ${name} should see the screen now.`).waitFor();
    assert.equal(await page.locator(".token").count(), 0);
    await named(page, `I am ${name}`).tap();
    await setUp(page, tap);
  }
  await named(page, "I am <b>ann</b>").tap();
  await shoot(page, "landscape");
  await resign(page);
  await page.getByRole("heading", { name: "Bo wins: <b>ann</b> resigned." }).waitFor();
  await pressAll(page, "Done", "History");
  await named(page, "Lost · Ghosts You v. Bo").waitFor();
});

test("the newest tab has the games, and an older one writes nothing over them", async (t) => {
  const [first, site] = await open(t, "ghosts-phone", PHONE);
  await newGame(first);
  await hasTurn(first);
  // A frozen tab hears nothing of the new one.
  const second = await first.context().newPage();
  await second.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await second.goto(first.url());
  await setUp(second, tap);
  await advance(second, tap, 1);
  await hasTurn(second);
  const log = await second.locator(".log").innerText();

  await first.bringToFront();
  await pressAll(first, "Menu", "Resign", "Resign", "Play here instead");
  await hasTurn(first);
  assert.equal(await first.locator(".log").innerText(), log);
  await second.getByText("now open in another tab").waitFor();
  assert.ok(first.url().startsWith(`${site.url}#/play/`));
});

test("with storage blocked it says so, and plays on", async (t) => {
  const [site, page] = [await host(t, build("ghosts-phone")), await browse(t, PHONE)];
  const block = "indexedDB.open = () => { throw new DOMException('no', 'SecurityError') };";
  site.edit = (name, content) => (name === "worker.js" ? block + content : content);
  await page.goto(site.url);
  await page.getByText("storage is blocked").waitFor();
  await newGame(page);
  await setUp(page, tap);
  await advance(page, tap, 1);
  assert.ok(await hasTurn(page));
});

test(
  "the feature phone is played by its keys alone, which can be rebound",
  ALL_BUILDS,
  async (t) => {
    const [page] = await open(t, "ghosts-feature-phone", { viewport: { width: 240, height: 320 } });
    let pick = "5";
    const press = async (element) => {
      for (let keys = 0; keys < 30; keys++) {
        const key = await element.evaluate((target) => {
          const [to, from] = [target, document.activeElement].map((element) =>
            element.getBoundingClientRect(),
          );
          if (target === document.activeElement) return null;
          if (to.top >= from.bottom - 2) return "8";
          return to.bottom <= from.top + 2 ? "2" : to.left > from.left ? "6" : "4";
        });
        await page.keyboard.press(key ?? pick);
        if (!key) return;
      }
      assert.fail("the keys cannot reach it");
    };
    await shoot(page, "feature-home");
    await press(named(page, "Settings"));
    await press(named(page, "Pick 5"));
    await page.keyboard.press((pick = "9"));
    await named(page, "Pick 9").waitFor();
    await page.keyboard.press("*");
    await press(named(page, "New game"));
    await press(named(page, "Start the game"));
    await setUp(page, press);
    await advance(page, press, 3);
    await hasTurn(page);
    await shoot(page, "feature-phone");
    await advance(page, press);
    await shoot(page, "feature-review");
    await press(named(page, "Done"));
    await named(page, "History").waitFor();
    assert.ok((await wasmBytes(page)) < 8e6);
  },
);

test("in a large window the feature phone's controls stay within reach", ALL_BUILDS, async (t) => {
  const [page] = await open(t, "ghosts-feature-phone", { viewport: { width: 1200, height: 720 } });
  await newGame(page);
  await setUp(page, (element) => element.click());
  await hasTurn(page);
  await shoot(page, "feature-window");
  const [body, status] = await Promise.all(
    ["body", ".status"].map((name) => page.locator(name).boundingBox()),
  );
  assert.ok(body.height === 320 && status.y + status.height <= body.y + body.height);
});

test("a game from an outside crate plays on the phone", ALL_BUILDS, async (t) => {
  const [page] = await open(t, "attack-phone", PHONE);
  await newGame(page);
  await named(page, "Fill at random").tap();
  await named(page, /^Start$/).tap();
  await page.getByText("moves are left").first().waitFor({ timeout: 60_000 });
  await changing(page, () => page.locator(".cell.open").first().tap());
  await shoot(page, "attack");
  await page.locator(".cell.Target").first().tap();
  await page.getByText("598 moves are left").first().waitFor();
});

test("parts that a build leaves out are not in it", ALL_BUILDS, () => {
  const marks = {
    bayes: "Models how a player sets up",
    seer: "BKNN",
    prototype: "prototype",
    minimax: "minimax on the predicted",
    rusher: "runs its good ghosts",
    ismcts: "UCB's constant",
  };
  const found = (file) =>
    Object.keys(marks).filter((part) => fs.readFileSync(build(file)).includes(marks[part]));
  assert.deepEqual(found("ghosts-phone/app.wasm"), ["bayes", "seer"]);
  assert.deepEqual(found("ghosts-feature-phone/app.wasm"), ["prototype", "minimax"]);
  assert.deepEqual(found("attack-phone/app.wasm"), ["bayes", "ismcts"]);
  assert.deepEqual(
    found("ghosts-handheld/bluffkit").filter((part) => part !== "prototype"),
    ["bayes", "seer"],
  );
});

test("the phone build is within its size", () => {
  const read = (name) => fs.readFileSync(path.join(build("ghosts-phone"), name));
  const sizes = fs
    .readdirSync(build("ghosts-phone"), { recursive: true })
    .filter((name) => name.includes("."))
    .map((name) => gzipSync(read(name)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 900e3);
});
