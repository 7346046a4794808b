// Every screen of every game, on the smallest phone.

import assert from "node:assert/strict";
import test from "node:test";
import { audit } from "./audit.js";
import {
  SMALL,
  browse,
  changing,
  choose,
  hasTurn,
  named,
  plugin,
  resign,
  scratch,
  serve,
} from "./harness.js";

test("every game is set up, taught, played and reviewed on screens that pass the audit", async (t) => {
  const { link } = await serve(t, scratch(t), ...plugin("attack"), ...plugin("intrigue"));
  const page = await browse(t, SMALL);
  await page.goto(link);
  await page.locator(".games").waitFor();
  await audit(page, "home");
  const titles = await page.locator(".games b").allTextContents();
  assert.ok(titles.length >= 14, titles.join());
  for (const title of titles) {
    const name = title.toLowerCase().replace(/\W+/g, "-");
    await t.test(title, async () => {
      await page.goto(link);
      await choose(page, title);
      await named(page, "Start the game").waitFor();
      await audit(page, `${name}-new`);
      await named(page, "Learn to play").tap();
      await page.locator(".playing .note:not(:empty)").waitFor();
      await audit(page, `${name}-guided`);
      const isSteered = (await page.locator(".live").count()) > 0;
      for (let move = 0; move < 3 && !isSteered && (await hasTurn(page)); move++) {
        await named(page, "Menu").tap();
        await changing(page, () => named(page, "Play a random move").tap());
      }
      if (isSteered || (await hasTurn(page))) {
        await audit(page, `${name}-playing`);
        await resign(page);
      }
      await audit(page, `${name}-review`);
    });
  }
  await page.goto(link);
  for (const screen of ["History", "Tells", "Settings", "Join a table"]) {
    await named(page, screen).tap();
    await named(page, /^Back$/).waitFor();
    await audit(page, screen.toLowerCase().replace(/ /g, "-"));
    await named(page, /^Back$/).tap();
  }
});
