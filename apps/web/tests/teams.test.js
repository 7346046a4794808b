// A game of partnerships from a plugin, in a real browser.

import assert from "node:assert/strict";
import test from "node:test";
import {
  PHONE,
  browse,
  changing,
  hasTurn,
  named,
  newGame,
  plugin,
  run,
  serveWith,
  shoot,
} from "./harness.js";

test("partners win and lose together, at the end and in History", async (t) => {
  const { link, data } = await serveWith(t, "game: partners, agent: random", ...plugin("partners"));
  const page = await browse(t, PHONE);
  await page.goto(link);
  await newGame(page);
  while (await hasTurn(page))
    await changing(page, () =>
      named(page, /^Card /)
        .first()
        .tap(),
    );
  await shoot(page, "partners-end");

  const [{ players, scores }] = JSON.parse(
    run(data, ["export", "--format", "json", ...plugin("partners")]),
  );
  const hasWon = scores[players.findIndex((player) => !player.agent)] > 0.5;
  const ending = new RegExp(`You and (North|East|South|West) ${hasWon ? "win" : "lose"}`);
  assert.match(await page.locator("#screen").textContent(), ending);
  await named(page, "Done").tap();
  await named(page, "History").tap();
  await named(page, hasWon ? /^Won/ : /^Lost/).waitFor();
  await shoot(page, "partners-history");
});
