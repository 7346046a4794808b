// Setting games up, keeping several, and finding one's way between screens.

import assert from "node:assert/strict";
import test from "node:test";
import { audit } from "./audit.js";
import {
  SMALL,
  advance,
  browse,
  build,
  choose,
  goHome,
  hasTurn,
  host,
  named,
  newGame,
  plugin,
  pressAll,
  resign,
  scratch,
  serve,
  setUp,
  setting,
} from "./harness.js";

const tap = (element) => element.tap();
const note = (page, text) => page.locator(".note", { hasText: text }).waitFor();

async function served(t, options, ...words) {
  const [server, page] = [await serve(t, scratch(t), ...words), await browse(t, options)];
  await page.goto(server.link);
  return page;
}

async function offline(t) {
  const [site, page] = [await host(t, build("ghosts-phone")), await browse(t, SMALL)];
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.stop();
  await page.reload();
  return page;
}

test("the seats, a side and each computer's level are chosen, and remembered", async (t) => {
  const page = await served(t, SMALL);
  await choose(page, "Liar's Dice");
  await setting(page, "Players", "3").tap();
  await pressAll(page, /^East/, "Computer (level 2)", /^South/, /^Me$/);
  const seats = () => page.locator(".pair b").allTextContents();
  const chosen = await seats();
  assert.deepEqual([...chosen].sort(), ["Computer (adaptive)", "Computer (level 2)", "Me"]);
  assert.notEqual(chosen[0], "Me");
  await page.reload();
  await named(page, "Start the game").waitFor();
  assert.deepEqual(await seats(), chosen);
  await named(page, "Start the game").evaluate((start) => [start.click(), start.click()]);
  await page.getByRole("heading", { name: "You v. 2 computers" }).waitFor();
  await resign(page);
  await pressAll(page, "Done", "History");
  await page.goBack();
  await page.locator(".home").waitFor();
  assert.equal(await page.locator(".removable").count(), 0);
  await named(page, "History").tap();
  await named(page, /^Lost · Liar's Dice You v\. Computer \(.*\) and Computer \(/).waitFor();
});

for (const [where, open, title] of [
  ["on a server", (t) => served(t, SMALL), "Ghosts"],
  ["in a phone build, offline", offline, "New game"],
]) {
  test(`${where}, several games are kept, each at an address of its own`, async (t) => {
    const [page, games] = [await open(t), []];
    for (const moves of [1, 2, 3]) {
      await newGame(page, title, ["Computer's level", String(moves)]);
      await setUp(page, tap);
      await advance(page, tap, moves);
      await hasTurn(page);
      games.push({ url: page.url(), log: await page.locator(".log").innerText() });
      await page.goBack();
    }
    await named(page, "(level 3)").waitFor();
    await audit(page, `home-${title.toLowerCase().replace(" ", "-")}`);
    for (const [index, { url, log }] of games.entries()) {
      await named(page, `(level ${index + 1})`).tap();
      await hasTurn(page);
      await page.reload();
      await hasTurn(page);
      assert.deepEqual([page.url(), await page.locator(".log").innerText()], [url, log]);
      await goHome(page);
    }
    await pressAll(page, "Delete this game", /^Delete$/);
    await named(page, "(level 1)").waitFor({ state: "detached" });
    await page.goto(games[0].url);
    await page.getByRole("alert").getByText("no longer in progress").waitFor();
    await named(page, "(level 2)").waitFor();
    assert.equal(await page.locator(".removable").count(), 2);
  });
}

test("Back closes a dialog, and then leads to the screen before, even from a link", async (t) => {
  const page = await served(t, SMALL);
  await newGame(page, "Ghosts");
  await named(page, "Rules").tap();
  await page.evaluate(() => history.back());
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await resign(page);
  await pressAll(page, "Done", "History", /^Lost/);
  await page.locator(".reviewing").waitFor();
  await page.reload();
  await named(page, "More about your tells").tap();
  await page.getByText("Finish 3 more games").waitFor();
  await page.goBack();
  await page.locator(".reviewing").waitFor();
  const review = page.url();
  await page.goBack();
  await page.getByRole("heading", { name: "History" }).waitFor();

  const tab = await page.context().newPage();
  await tab.goto(review);
  await tab.locator(".reviewing").waitFor();
  await tab.goBack();
  await tab.locator(".home").waitFor();
});

test("the notice of an absent server goes when it is back, and the game goes on", async (t) => {
  const data = scratch(t);
  const [{ link, url, pid }, page] = [await serve(t, data), await browse(t, SMALL)];
  await page.goto(link);
  await newGame(page, "Ghosts");
  await setUp(page, tap);
  await hasTurn(page);
  process.kill(pid);
  await page.locator(".cell.open").first().tap();
  const notice = page.getByText("The server cannot be reached");
  await notice.waitFor();
  await serve(t, data, "--port", new URL(url).port);
  await notice.waitFor({ state: "detached" });
  await page.waitForTimeout(500);
  await advance(page, tap, 1);
});

test("a guided game's tips fit the position, and tells come with games", async (t) => {
  const page = await offline(t);
  await named(page, "Learn to play").tap();
  await note(page, "Pick four to be bad");
  await setUp(page, tap);
  await note(page, "Move a ghost one square");
  for (let game = 0; game < 4; game++) {
    await advance(page, tap, 3);
    if (await hasTurn(page)) await resign(page);
    if (game === 3) break;
    await pressAll(page, "Play again", "Start the game");
    await setUp(page, tap);
    await hasTurn(page);
    assert.equal(await page.locator(".note").textContent(), "");
  }
  await page
    .getByText(/really (good|bad)/)
    .first()
    .waitFor();
  await pressAll(page, "Done", "Tells");
  await page
    .getByText(/is always bad \(4 of 4 games/)
    .first()
    .waitFor();
  assert.equal(await page.locator(".chart i").count(), 4);
  await audit(page, "tells-found");
});

test("a plugin's setup is corrected, and confirmed before play", async (t) => {
  const page = await served(t, SMALL, ...plugin("attack"));
  await named(page, /attack/i).tap();
  await named(page, "Start the game").tap();
  await hasTurn(page);
  const own = page.locator('.cell.held:not([aria-label*="enemy"])');
  await named(page, "Fill at random").tap();
  await named(page, /^Start$/).waitFor();
  const army = () =>
    own.evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(", ", 2).join()));
  const filled = await army();
  assert.equal(filled.length, 36);
  await own.last().tap();
  await named(page, /^Start$/).waitFor({ state: "detached" });
  assert.deepEqual(await army(), filled.slice(0, -1));
  await audit(page, "attack-changing");
  await named(page, "Take back").tap();
  await named(page, /^Start$/).tap();
  await page.getByText("moves are left").first().waitFor({ timeout: 60_000 });
  assert.deepEqual(await army(), filled);
});
