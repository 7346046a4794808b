// Backgammon, whose board is made of piles, in a real browser.

import assert from "node:assert/strict";
import test from "node:test";
import {
  ALL_BUILDS,
  PHONE,
  browse,
  build,
  changing,
  choose,
  hasTurn,
  host,
  named,
  newGame,
  serveWith,
  setting,
  shoot,
} from "./harness.js";

const point = (page, name) =>
  page.locator(`.cell[aria-label^="${name},"], .cell[aria-label="${name}"]`);

/** Makes up to so many plays, each with the first checkers that can go. */
async function play(page, press, plays) {
  while (plays > 0 && (await hasTurn(page))) {
    const [main, targets] = [page.locator(".prompt .main"), page.locator(".cell.Target.open")];
    const isDone = (await main.count()) > 0;
    const next = isDone ? main : (await targets.count()) > 0 ? targets : page.locator(".cell.open");
    await changing(page, () => press(next.last()));
    plays -= Number(isDone);
  }
}

test("a play is dragged, undone and confirmed, and the cube is turned", async (t) => {
  const [{ link }, page] = [
    await serveWith(t, `game: backgammon(cube: true, match: 5), agent: first`),
    await browse(t),
  ];
  await page.goto(link);
  await newGame(page);
  await hasTurn(page);
  if ((await named(page, "Roll").count()) > 0)
    await changing(page, () => named(page, "Roll").click());
  await changing(page, () => point(page, 13).click());
  await shoot(page, "backgammon-desktop");
  const to = (await page.locator(".cell.Target.open").first().getAttribute("aria-label")).split(
    ",",
  )[0];
  await changing(page, () => point(page, 13).dragTo(point(page, to)));
  await page.locator(`.cell[aria-label^="13,"][aria-label*="× 4"]`).waitFor();
  await named(page, "Undo").click();
  await page.locator(`.cell[aria-label^="13,"][aria-label*="× 5"]`).waitFor();
  await play(page, (target) => target.click(), 1);
  await named(page, "Double").click();
  await page.getByText("has the cube, at 2").waitFor();
  await shoot(page, "backgammon-cube");
});

test("the phone build plays a whole game by taps", async (t) => {
  const [site, page] = [await host(t, build("backgammon-phone")), await browse(t, PHONE)];
  await page.goto(site.url);
  await choose(page);
  await setting(page, "Computer's level", "Expert").waitFor();
  await setting(page, "Computer's level", "5").tap();
  await named(page, "Start the game").tap();
  await play(page, (target) => target.tap(), 6);
  await hasTurn(page);
  await shoot(page, "backgammon-phone");
  await play(page, (target) => target.tap(), 300);
  assert.match(await page.locator("h1").textContent(), /^You (win|lose) \d point/);
  await shoot(page, "backgammon-review");
});

test("the feature-phone build is played by its keypad", ALL_BUILDS, async (t) => {
  const site = await host(t, build("backgammon-feature-phone"));
  const page = await browse(t, { viewport: { width: 240, height: 320 } });
  await page.goto(site.url);
  /** Walks the focus to an element by the keys 2, 4, 6 and 8, and presses 5. */
  const press = async (element) => {
    const to = await element.boundingBox();
    for (
      let tries = 0;
      !(await element.evaluate((node) => node === document.activeElement));
      tries++
    ) {
      assert.ok(tries < 30, "the keys do not reach it");
      const at = await page.locator(":focus").boundingBox();
      const vertical = at.y + at.height <= to.y + 2 ? "8" : at.y >= to.y + to.height - 2 && "2";
      await page.keyboard.press(vertical || (at.x < to.x ? "6" : "4"));
    }
    await page.keyboard.press("5");
  };
  await press(named(page, "New game"));
  await press(named(page, "Start the game"));
  await play(page, press, 5);
  await hasTurn(page);
  await shoot(page, "backgammon-feature-phone");
  const board = await page.locator(".grid").boundingBox();
  assert.ok(board.width >= 180 && board.y + board.height <= 320, JSON.stringify(board));
});

test("two people share a device with no cover, since nothing is secret", async (t) => {
  const [site, page] = [await host(t, build("backgammon-phone")), await browse(t, PHONE)];
  await page.goto(site.url);
  await newGame(page, "New game", ["Play with", "Friends here"]);
  await hasTurn(page);
  const first = await page.locator("h1").textContent();
  await play(page, (target) => target.tap(), 1);
  await page
    .getByRole("heading", { name: first.startsWith("White") ? /^Black/ : /^White/ })
    .waitFor();
  assert.ok(await page.locator(".cell.open").first().isVisible());
});
