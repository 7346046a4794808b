// Liar's Dice, in a real browser.

import assert from "node:assert/strict";
import test from "node:test";
import { SMALL, browse, changing, hasTurn, named, newGame, serveWith, shoot } from "./harness.js";

async function start(t, game) {
  const { link } = await serveWith(t, `game: "${game}", agent: thumb`);
  const page = await browse(t, SMALL);
  await page.goto(link);
  await newGame(page);
  await hasTurn(page);
  return page;
}

/** Makes the highest bid on sixes, which the next seat must challenge, or else challenges. */
async function endRound(page) {
  const sixes = page.locator(".hand button.open").and(named(page, "6s"));
  if ((await sixes.count()) === 0) return changing(page, () => named(page, "Liar!").tap());
  await sixes.tap();
  await page.getByRole("slider").press("End");
  await shoot(page, "dice-bid");
  await changing(page, () => named(page, /^Bid 6s/).tap());
}

const boxes = (locator) =>
  locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

test("all thirty dice can be read on a small phone, until the player rolls again", async (t) => {
  const page = await start(t, "liars-dice(seats: 6)");
  await shoot(page, "dice-six");
  const faces = await boxes(page.locator(".hand button.open"));
  assert.ok(faces.length === 6 && faces.every(({ width }) => width >= 40), JSON.stringify(faces));
  await endRound(page);
  await named(page, "Next round").waitFor();
  await shoot(page, "dice-shown");
  assert.match(await page.locator(".status").textContent(), /^You bid 30 sixes, and there were/);
  assert.doesNotMatch(await page.locator(".log").textContent(), /and there were/);

  const dice = await boxes(page.getByRole("img", { name: /die showing/ }));
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.equal(dice.length, 30);
  for (const die of dice) {
    assert.ok(die.width >= 22 && die.right <= 320 && die.bottom <= 568, JSON.stringify(die));
    assert.equal(dice.filter((other) => overlap(die, other)).length, 1);
  }
  await changing(page, () => named(page, "Next round").tap());
  await hasTurn(page);
  assert.equal(await page.getByRole("img", { name: /die showing/ }).count(), 4);
});

test("a game is played to its end by taps, and the review says how it ended", async (t) => {
  const page = await start(t, "liars-dice");
  while (await hasTurn(page)) {
    const next = named(page, "Next round");
    if ((await next.count()) > 0) await changing(page, () => next.tap());
    else await endRound(page);
  }
  await page
    .getByText(/bid .+, and there w.+ You (win|lose)\./)
    .first()
    .waitFor();
  await shoot(page, "dice-review");
});
