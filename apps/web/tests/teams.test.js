// A game of partnerships from a plugin, in a real browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import {
  PHONE,
  PROGRAM,
  browse,
  changing,
  hasTurn,
  named,
  run,
  scratch,
  serve,
  shoot,
} from "./harness.js";

test("partners win and lose together, at the end and in History", async (t) => {
  const data = scratch(t);
  const config = path.join(data, "config.ron");
  fs.writeFileSync(config, "(format: 1, game: partners, agent: random)");
  const plugin = ["--plugin", path.join(path.dirname(PROGRAM), "libpartners.so")];
  const { link } = await serve(t, data, "--config", config, ...plugin);
  const page = await browse(t, PHONE);
  await page.goto(link);
  await named(page, "New game").tap();
  while (await hasTurn(page))
    await changing(page, () =>
      named(page, /^card /)
        .first()
        .tap(),
    );
  await shoot(page, "partners-end");

  const [{ players, scores }] = JSON.parse(run(data, ["export", "--format", "json", ...plugin]));
  const hasWon = scores[players.findIndex((player) => !player.agent)] > 0.5;
  const ending = new RegExp(`You and (North|East|South|West) ${hasWon ? "win" : "lose"}`);
  assert.match(await page.locator("#screen").textContent(), ending);
  await named(page, "Done").tap();
  await named(page, "History").tap();
  await named(page, hasWon ? /^Won/ : /^Lost/).waitFor();
  await shoot(page, "partners-history");
});
