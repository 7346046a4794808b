// The phone builds, in a real browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import {
  ALL_BUILDS,
  PHONE,
  advance,
  browse,
  build,
  changing,
  hasTurn,
  host,
  named,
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

test("a game by touch goes on offline, and its record and profile last", async (t) => {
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
  await page.getByText("Your tells").waitFor();
  await shoot(page, "review");
  assert.ok((await wasmBytes(page)) < 32e6);

  await page.reload();
  await named(page, "New game").tap();
  await page.getByText("It has studied 1 of your games.").waitFor();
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
  await named(other, "against level 1").tap();
  await other.getByText("Your tells").waitFor();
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
  await hasTurn(page);
  assert.match(await page.locator(".log").innerText(), /e5-e4/);
  await named(page, "Menu").tap();
  await named(page, "Home").tap();
  await named(page, "History").tap();
  await named(page, "Lost against").tap();
  await page.locator(".reviewing").waitFor();
});

test("an update keeps the game in hand", async (t) => {
  const [page, site] = await open(t, "ghosts-phone", PHONE);
  await named(page, "New game").tap();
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
  test(`it goes on saving after ${trouble}`, async (t) => {
    const [page] = await open(t, "ghosts-phone", PHONE);
    await named(page, "New game").tap();
    for (const name of ["Menu", "Resign", "Resign", "Done", "New game"])
      await named(page, name).tap();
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
    await named(page, "Lost against").waitFor();
  });
}

test("a backup has the game in progress, and a game with no result is no draw", async (t) => {
  const [page] = await open(t, "ghosts-phone", PHONE);
  await named(page, "New game").tap();
  for (const name of ["Menu", "Resign", "Resign", "Done", "New game"])
    await named(page, name).tap();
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
  await named(other, "No result against").waitFor();
  for (const name of ["Home", "Go on with your game"]) await named(other, name).tap();
  await hasTurn(other);
  assert.equal(await other.locator(".log").innerText(), log);
});

test("a friend's turn is covered, and a name stays text", async (t) => {
  const [page] = await open(t, "ghosts-phone", { ...PHONE, viewport: { width: 844, height: 390 } });
  await named(page, "Settings").tap();
  await named(page, "Name: player").tap();
  await page.getByRole("textbox").fill("<b>ann</b>");
  await page.keyboard.press("Enter");
  await named(page, "Name: <b>ann</b>").waitFor();
  await named(page, "Home").tap();
  await named(page, "Play a friend here").tap();
  for (const seat of ["South", "North"]) {
    await named(page, `I am ${seat}`).waitFor();
    await page.keyboard.press("Enter");
    await page
      .getByText(seat === "South" ? "South is <b>ann</b>." : "North is a friend.")
      .waitFor();
    assert.equal(await page.locator(".token").count(), 0);
    await named(page, `I am ${seat}`).tap();
    await setUp(page, tap);
  }
  await named(page, "I am South").tap();
  await shoot(page, "landscape");
  await named(page, "Menu").tap();
  await named(page, "Resign").tap();
  await named(page, "Resign").tap();
  await page.getByRole("heading", { name: "North wins." }).waitFor();
  await named(page, "Done").tap();
  await named(page, "History").tap();
  await named(page, "Lost against a friend").waitFor();
});

test("with storage blocked it says so, and plays on", async (t) => {
  const [site, page] = [await host(t, build("ghosts-phone")), await browse(t, PHONE)];
  const block = "indexedDB.open = () => { throw new DOMException('no', 'SecurityError') };";
  site.edit = (name, content) => (name === "worker.js" ? block + content : content);
  await page.goto(site.url);
  await page.getByText("storage is blocked").waitFor();
  await named(page, "New game").tap();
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
    await press(named(page, "Pick: 5"));
    await page.keyboard.press((pick = "9"));
    await named(page, "Pick: 9").waitFor();
    await page.keyboard.press("*");
    await press(named(page, "New game"));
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
  await named(page, "New game").click();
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
  await named(page, "New game").tap();
  await named(page, "shuffle the rest").tap();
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
  const sizes = fs.readdirSync(build("ghosts-phone")).map((name) => gzipSync(read(name)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 900e3);
});
