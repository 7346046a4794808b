// `bluffkit serve`, in a real browser.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import {
  advance,
  browse,
  changing,
  hasTurn,
  named,
  run,
  scratch,
  serve,
  setUp,
  shoot,
} from "./harness.js";

const click = (element) => element.click();
const DESKTOP = { viewport: { width: 1200, height: 720 } };

test("a game by mouse, with a drag and a hint, is stored for the link's player", async (t) => {
  const data = scratch(t);
  const [{ link }, page] = [await serve(t, data, "--player", "ann"), await browse(t, DESKTOP)];
  await page.goto(link);
  await named(page, "New game").click();
  await setUp(page, click);
  await hasTurn(page);
  await named(page, /^c2,/).dragTo(named(page, /^c3/), { steps: 4 });
  await page.locator(".log").getByText("c2-c3").waitFor();
  await advance(page, click, 2);
  await hasTurn(page);
  await page.keyboard.press("!");
  await page.locator(".note").getByText("Hint: ").waitFor();
  await shoot(page, "desktop");
  await advance(page, click);
  await changing(page, () => named(page, "Step back").click());
  await shoot(page, "desktop-review");
  assert.equal(JSON.parse(run(data, ["profile", "ann", "--json"])).games, 1);
});

test("a loaded plugin is played", async (t) => {
  const plugin = path.join(path.dirname(process.env.BLUFFKIT), "libliars_dice.so");
  const [{ url }, page] = [
    await serve(t, scratch(t), "--plugin", plugin),
    await browse(t, DESKTOP),
  ];
  await page.goto(url);
  await named(page, "Game: Ghosts").click();
  await named(page, /^Liar's Dice/).click();
  await named(page, "New game").click();
  await hasTurn(page);
  await shoot(page, "dice");
  await changing(page, () => named(page, "1x2").click());
  if (await hasTurn(page)) await named(page, "Liar!").click();
  await named(page, "Done").waitFor();
});

test("a participant consents before playing, and gets no hints", async (t) => {
  const study = path.join(import.meta.dirname, "../../../examples/studies/profiling.ron");
  const [{ participants }, page] = [await serve(t, scratch(t), "--study", study), await browse(t)];
  await page.goto(participants[0].link);
  await page.getByText("You may stop at any time.").waitFor();
  await named(page, "I agree").click();
  await named(page, "Start game 1 of 8").click();
  await hasTurn(page);
  assert.equal(await named(page, "Hint").count(), 0);
  await page.goto(participants[1].link);
  await page.getByText(`You are ${participants[1].name}.`).waitFor();
});
