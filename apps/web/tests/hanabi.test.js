// Hanabi in a real browser, on the smallest phone.

import assert from "node:assert/strict";
import test from "node:test";
import { SMALL, browse, changing, hasTurn, named, newGame, serveWith, shoot } from "./harness.js";

async function hanabi(t, seats) {
  const { link } = await serveWith(t, `game: hanabi(seats: ${seats}), agent: thumb`);
  const page = await browse(t, SMALL);
  await page.goto(link);
  await newGame(page);
  await hasTurn(page);
  return page;
}

/** Each card that can be picked: its name, its tap target, and whether a tap there reaches it. */
function targets(page) {
  return page.locator(".slot.open").evaluateAll((slots) =>
    slots.map((slot) => {
      const { x, y, width, height } = slot.getBoundingClientRect();
      const isOnTop = document.elementFromPoint(x + width / 2, y + height / 2) === slot;
      return { name: slot.ariaLabel, width, height, isOnTop };
    }),
  );
}

for (const [seats, count] of [
  [2, 10],
  [5, 20],
]) {
  test(`with ${seats} seats every card is in sight and can be tapped`, async (t) => {
    const page = await hanabi(t, seats);
    await changing(page, () => page.locator(".seat .open").first().tap());
    assert.equal(await named(page, /^Hint (\w+ .|\ds)$/).count(), 2);
    const cards = await targets(page);
    assert.equal(cards.length, count);
    for (const { name, width, height, isOnTop } of cards)
      assert.ok(isOnTop && width >= 28 && height >= 39, `${name} is ${width} by ${height}`);
    await shoot(page, `hanabi-${seats}`);
  });
}

test("a game is played to its end by taps, and ends with the score", async (t) => {
  const page = await hanabi(t, 2);
  while (await hasTurn(page)) {
    await changing(page, () => page.locator(".hand .open").first().tap());
    await changing(page, () => named(page, /^Play$/).tap());
  }
  await page.getByRole("heading", { name: /together you score \d+/i }).waitFor();
  await shoot(page, "hanabi-review");
});
