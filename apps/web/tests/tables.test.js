// A table's lobby, and what happens when people leave it.

import assert from "node:assert/strict";
import test, { describe, it } from "node:test";
import { audit } from "./audit.js";
import {
  CHROMIUM,
  build,
  choose,
  changing,
  goHome,
  named,
  pressAll,
  resign,
  scratch,
  serve,
} from "./harness.js";
import { banner, join, linkOn, openTable, phones, start } from "./tables.js";

async function twoPhones(t) {
  const [{ url }, pages] = [await serve(t, scratch(t), build("ghosts-phone")), await phones(t, 2)];
  await pages[0].goto(url);
  await openTable(pages[0]);
  return [...pages, await linkOn(pages[0])];
}

async function twoPlaying(t) {
  const [ann, bo, link] = await twoPhones(t);
  await join(bo, link, "Bo");
  await named(ann, "Start the game").tap();
  await start([ann, bo]);
  return [ann, bo];
}

async function playAtRandom(page) {
  if ((await page.locator(".status[data-turn=true]").count()) === 0)
    return page.waitForTimeout(100);
  await named(page, "Menu").tap();
  await changing(page, () => named(page, "Play a random move").tap());
}

test("an invitation outlasts a reload, a spell offline and a frozen page", CHROMIUM, async (t) => {
  const [ann, bo, link] = await twoPhones(t);
  await audit(ann, "lobby-host");
  await ann.reload();
  assert.equal(await linkOn(ann), link);
  await ann.waitForFunction(() => navigator.serviceWorker.controller);
  await ann.context().setOffline(true);
  await ann.reload();
  await ann.getByText(/relay/).waitFor();
  await ann.context().setOffline(false);
  await ann.getByText(/relay/).waitFor({ state: "detached" });

  const tools = await ann.context().newCDPSession(ann);
  await tools.send("Debugger.enable");
  await tools.send("Debugger.pause");
  await join(bo, link, "Bo");
  await bo.getByText("The host is not here").waitFor({ timeout: 60_000 });
  await tools.send("Debugger.resume");
  await ann.locator(".pair", { hasText: "Bo" }).waitFor();
  await audit(bo, "lobby-guest");
  for (const page of [bo, ann]) {
    await page.reload();
    await bo.getByText("Waiting for Ann to begin").waitFor();
  }
  await named(ann, "Start the game").tap();
  await start([ann, bo]);
});

test("Home keeps a seat, a pause is agreed, and giving up from Home is passed on", async (t) => {
  const [ann, bo] = await twoPlaying(t);
  await goHome(ann);
  await banner(ann, "It is your move at the table.");
  await audit(ann, "home-with-table");
  assert.equal(await bo.locator("#presence").textContent(), "");
  await pressAll(ann, "Return", "Menu", "Ask for a pause");
  await banner(bo, "Ann asks for a pause.");
  await audit(bo, "pause-offered");
  await named(bo, "Agree").tap();
  await banner(ann, "The game is paused");
  const table = ann.url();
  await ann.goto("about:blank");
  await banner(bo, /Ann has been away for 0:0\d/);
  await ann.goto(table);
  await named(ann, "Play on").tap();
  await bo.locator("#presence:empty").waitFor({ state: "attached" });

  await goHome(ann);
  await ann.reload();
  await pressAll(ann, "Leave the table", /^Give up/);
  await bo.getByRole("heading", { name: "You win: Ann resigned." }).waitFor();
  await ann.locator(".removable").waitFor({ state: "detached" });
  await named(ann, "History").tap();
  await named(ann, "Lost · Ghosts You v. Bo").waitFor();
});

test("a guest is told that the lobby was closed, and that the host has given up", async (t) => {
  const [{ url }, [ann, bo]] = [await serve(t, scratch(t)), await phones(t, 2)];
  await ann.goto(url);
  await openTable(ann, "Liar's Dice", ["Players", "3"]);
  await join(bo, await linkOn(ann), "Bo");
  await bo.locator(".pair", { hasText: "Ann" }).waitFor();
  await named(ann, "Leave the table").tap();
  await bo.getByText("The host has closed the table").waitFor();

  await choose(ann, "Liar's Dice");
  await pressAll(ann, "Open a table", "Waiting for a friend", "Computer (level 1)");
  await bo.goto(await linkOn(ann));
  await pressAll(ann, "Start the game", "Menu", "Leave the table", /^Give up/);
  await bo.getByRole("heading", { name: "You win: Ann resigned." }).waitFor();
  await banner(bo, /^ ?Ann has left\.$/);
  await ann.locator(".home:not(:has(.removable))").waitFor();
});

// Each of these waits for a minute.
describe("someone stays away", { concurrency: true }, () => {
  it("a claim of the win, against someone who stays away, wins", async (t) => {
    const [ann, bo] = await twoPlaying(t);
    await bo.close();
    await named(ann, "Claim the win").tap({ timeout: 120_000 });
    await ann.getByRole("heading", { name: "You win: Bo left the game." }).waitFor();
  });

  it("among three, a guest who stays away is replaced by the computer", async (t) => {
    const [{ url }, [ann, bo]] = [await serve(t, scratch(t)), await phones(t, 2)];
    await ann.goto(url);
    await openTable(ann, "Liar's Dice", ["Players", "3"]);
    await pressAll(ann, "Waiting for a friend", "Computer (level 1)");
    await join(bo, await linkOn(ann), "Bo");
    await named(ann, "Start the game").tap();
    await bo.locator(".playing").waitFor();
    await bo.close();
    await banner(ann, /Bo has been away for 0:0\d/);
    await audit(ann, "seat-away");
    await named(ann, "Claim the win").waitFor({ timeout: 120_000 });
    await audit(ann, "seat-lost");
    await named(ann, "Let the computer play for Bo").tap();
    await ann.getByRole("heading", { name: "You v. 2 computers" }).waitFor();
  });
});

test("three people and a computer choose partners, and the computer takes a seat that is left", async (t) => {
  const [{ url }, [ann, bo, cy]] = [await serve(t, scratch(t)), await phones(t, 3)];
  await ann.goto(url);
  await openTable(ann, "Spades");
  const link = await linkOn(ann);
  const seat = (page, name) => page.locator(".pair", { hasText: name });
  await join(bo, link, "Bo");
  await seat(ann, "Bo").waitFor();
  await join(cy, link, "Cy");
  await seat(bo, "Cy").waitFor();
  assert.ok(await named(ann, "Start the game").isDisabled());
  await pressAll(ann, "Waiting for a friend", "Computer (level 1)", /Bo$/, /^Swap with Cy/);
  await seat(bo, /team 1 You/).waitFor();
  await seat(bo, /team 1 Ann/).waitFor();
  await audit(ann, "lobby-full");
  await named(ann, "Start the game").tap();
  await ann.getByRole("heading", { name: "You and Bo v. Cy and Computer" }).waitFor();
  await audit(ann, "table-of-four");

  await pressAll(cy, "Menu", "Leave the table", /^Give up/);
  for (const page of [ann, bo])
    await page.getByText("Cy has left, and the computer plays").waitFor();
  await audit(ann, "seat-left");
  while ((await ann.locator(".hand button").count()) > 11)
    for (const page of [ann, bo]) await playAtRandom(page);
  await resign(bo);
  await ann.getByRole("heading", { name: /^You and \w+ lose: \w+ resigned/ }).waitFor();
});
