// `bluffkit serve`, in a real browser.

import assert from "node:assert/strict";
import test from "node:test";
import {
  advance,
  browse,
  changing,
  hasTurn,
  named,
  newGame,
  plugin,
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
  await newGame(page, "Ghosts");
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
  const [{ url }, page] = [
    await serve(t, scratch(t), ...plugin("liars_dice")),
    await browse(t, DESKTOP),
  ];
  await page.goto(url);
  await named(page, /^Liar's Dice/)
    .first()
    .click();
  await named(page, "Start the game").click();
  await hasTurn(page);
  await shoot(page, "dice");
  await changing(page, () => page.locator(".slot.open").last().click());
  await changing(page, () => page.locator(".prompt .main").click());
  if (await hasTurn(page)) await named(page, "Liar!").click();
  await page
    .getByRole("heading", { name: /^(You win|\w+ wins): .* bid .*, and the dice show/ })
    .waitFor();
});
