// Games from rulesheets, in a real browser.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { PHONE, browse, changing, hasTurn, named, newGame, serveWith, shoot } from "./harness.js";

/** Opens an example sheet on a server. */
async function served(t, name) {
  const sheet = JSON.stringify(path.join(import.meta.dirname, "../../../examples/sheets", name));
  const [{ link }, page] = [
    await serveWith(t, `game: gdl(path: ${sheet}), agent: default(nodes: 50)`),
    await browse(t, PHONE),
  ];
  await page.goto(link);
  await newGame(page);
  await hasTurn(page);
  return page;
}

test("a sheet whose facts look like a grid is played on one", async (t) => {
  const page = await served(t, "four.kif");
  assert.equal(await page.locator(".cell").count(), 35);
  while (await hasTurn(page)) await changing(page, () => page.locator(".cell.open").first().tap());
  await shoot(page, "sheet-four");
  assert.ok((await page.locator(".token").count()) >= 7);
});

test("a sheet with secrets is played by buttons, and shows only what is seen", async (t) => {
  const page = await served(t, "doors.kif");
  await changing(page, () => named(page, "point left").tap());
  await named(page, "take left").waitFor();
  await shoot(page, "sheet-doors");
  const words = await page.locator("#screen").textContent();
  assert.match(words, /empty (middle|right)/);
  assert.doesNotMatch(words, /prize/);
  await named(page, "take left").tap();
  await named(page, "Done").waitFor();
});
