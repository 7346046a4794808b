// `bluffkit serve` with several tabs, restarts and a poor network.

import assert from "node:assert/strict";
import test from "node:test";
import {
  browse,
  changing,
  hasTurn,
  named,
  newGame,
  scratch,
  serve,
  setUp,
  shoot,
} from "./harness.js";

const click = (element) => element.click();

async function isPlayer(page, name) {
  await named(page, "Settings").click();
  await page.getByText(`Name ${name}`).waitFor();
  await named(page, /^Back$/).click();
  await page.locator(".home").waitFor();
}

test("a tap goes to the game on the screen, whatever another tab has opened", async (t) => {
  const [{ link, url }, page] = [await serve(t, scratch(t)), await browse(t)];
  await page.goto(link);
  await newGame(page, "Ghosts");
  await setUp(page, click);
  await hasTurn(page);

  const other = await page.context().newPage();
  await other.goto(url);
  await newGame(other, "Checkers");
  await hasTurn(other);

  await named(page, /^c2,/).dragTo(named(page, /^c3/), { steps: 4 });
  await page.locator(".log").getByText("c2-c3").waitFor();
  await hasTurn(page);
  await changing(other, () => other.locator(".cell.open").first().click());
  await other.locator(".cell.Selected").waitFor();
  assert.equal(await other.locator(".log li").count(), 0);
});

test("a tap on a position that another tab has left plays nothing", async (t) => {
  const [{ link }, page] = [await serve(t, scratch(t)), await browse(t)];
  await page.goto(link);
  await newGame(page, "Ghosts");
  await setUp(page, click);
  await hasTurn(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await hasTurn(other);
  await named(other, /^c2,/).dragTo(named(other, /^c3/), { steps: 4 });
  await other.locator(".log").getByText("c2-c3").waitFor();
  await hasTurn(other);

  await named(page, /^d2,/).click();
  await page.getByText("The game had moved on").waitFor();
  await shoot(page, "stale");
  assert.equal(await page.locator(".cell.Selected").count(), 0);
  assert.equal(await page.locator(".log").innerText(), await other.locator(".log").innerText());
});

test("a server that is away for a moment costs neither a token nor a new link", async (t) => {
  const [{ link }, page] = [await serve(t, scratch(t), "--player", "ann"), await browse(t)];
  const failures = [
    (route) => route.abort(),
    (route) => route.fulfill({ status: 503, body: "<h1>Back soon</h1>" }),
    (route) => route.fulfill({ status: 503, json: { error: "busy" } }),
    (route) => route.fulfill({ status: 401, body: "Log in to the proxy" }),
  ];
  for (const [index, failure] of failures.entries()) {
    await page.route("**/api", failure, { times: 1 });
    await (index === 0 ? page.goto(link) : page.reload());
    await page.getByText("The server cannot be reached").waitFor();
    await shoot(page, "away");
    await isPlayer(page, "ann");
    assert.equal(new URL(page.url()).hash, "");
  }
});

test("a token that the server has refused gives way to a guest's", async (t) => {
  const [{ url }, page] = [await serve(t, scratch(t)), await browse(t)];
  await page.goto(`${url}icon.svg`);
  await page.evaluate(() => localStorage.setItem("/ token", "616e6e.00"));
  await page.goto(url);
  await named(page, "Settings").click();
  await page.getByText("Name Guest").waitFor();
});
