// A card game from a plugin, in a real browser.

import assert from "node:assert/strict";
import test from "node:test";
import {
  SMALL,
  browse,
  changing,
  hasTurn,
  named,
  newGame,
  plugin,
  serveWith,
  shoot,
} from "./harness.js";

async function whist(t, options) {
  const { link } = await serveWith(t, "game: whist, agent: random", ...plugin("whist"));
  const page = await browse(t, options);
  await page.goto(link);
  await newGame(page);
  await hasTurn(page);
  return page;
}

/** Each card of the hand: its name, its tap target, and whether a tap there reaches it. */
function targets(page) {
  return page.locator(".hand button").evaluateAll((cards) =>
    cards.map((card) => {
      const { x, y, width, height, right, bottom } = card.getBoundingClientRect();
      const isInSight = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
      const isOnTop = document.elementFromPoint(x + width / 2, y + height / 2) === card;
      return { name: card.ariaLabel, width, height, isReached: isInSight && isOnTop };
    }),
  );
}

test("Whist is played to its end by taps on a small phone", async (t) => {
  const page = await whist(t, SMALL);
  await shoot(page, "whist-small");
  const room = await page.locator(".felt").boundingBox();
  const trick = page.getByRole("group", { name: /^Trick/ }).getByRole("img");
  for (let held = 13; held > 0; held--) {
    assert.ok(await hasTurn(page));
    const hand = await targets(page);
    assert.equal(hand.length, held);
    for (const { name, width, height, isReached } of hand) {
      assert.match(name, /^\w+ of (clubs|diamonds|hearts|spades)$/);
      assert.ok(isReached && width >= 40 && height >= 40, `${name} is ${width} by ${height}`);
    }
    assert.deepEqual(await page.locator(".felt").boundingBox(), room);
    await page.locator(".hand .open").last().tap();
    // The whole trick is shown before it is taken. The last goes straight to the review.
    if (held > 1) await trick.nth(3).waitFor();
  }
  await page.locator(".reviewing").waitFor();
  const last = page.getByRole("group", { name: "Last trick" }).getByRole("img");
  assert.equal(await last.count(), 4);
  await changing(page, () => named(page, "Step back").tap());
  assert.equal(await trick.count(), 3);
  await shoot(page, "whist-review");
});

test("the arrow keys reach every card, and Enter plays one", async (t) => {
  const page = await whist(t, { viewport: { width: 844, height: 390 } });
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  const names = (await targets(page)).map(({ name }) => name);
  await page.locator(".hand button").first().focus();
  for (const name of names) {
    assert.equal(await focused(), name);
    await page.keyboard.press("ArrowRight");
  }
  await page.locator(".hand .open").first().focus();
  await changing(page, () => page.keyboard.press("Enter"));
  await hasTurn(page);
  assert.equal(await page.locator(".hand button").count(), 12);
  assert.equal(await page.locator(".hand .open:focus").count(), 1);
});

test("an amount is set by its buttons or its slider, and then confirmed", async (t) => {
  const page = await whist(t, SMALL);
  await page.evaluate(async () => {
    const { amountControl } = await import("./amount.js");
    const choose = (nth) => (document.title = String(nth));
    const control = amountControl("Raise to", { least: 20, step: 10, count: 8 }, choose);
    document.querySelector(".prompt .buttons").append(control);
  });
  await named(page, "Less").tap();
  await named(page, "More").tap();
  await named(page, "Raise to 30").waitFor();
  await page.getByRole("slider").press("ArrowRight");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  assert.equal(await page.title(), "2");
});
