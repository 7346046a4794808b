// Hold'em on a small phone.

import assert from "node:assert/strict";
import test from "node:test";
import { SMALL, browse, changing, hasTurn, named, newGame, serveWith, shoot } from "./harness.js";

async function holdem(t, options) {
  const { link } = await serveWith(t, `game: holdem(${options}), agent: level(n: 2)`);
  const page = await browse(t, SMALL);
  await page.goto(link);
  await newGame(page);
  return page;
}

/** The texts that are cut short, and the buttons that are small or out of sight. */
function flaws(page) {
  return page.evaluate(() => {
    const texts = [...document.querySelectorAll(".zone > p, .zone > p > *")];
    const cut = texts.filter((text) => text.clientWidth && text.scrollWidth > text.clientWidth + 1);
    const hidden = [...document.querySelectorAll(".prompt button")].filter((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      const isOnTop = document.elementFromPoint(x + width / 2, y + height - 4) === button;
      return !isOnTop || Math.min(width, height) < 40;
    });
    return [...cut, ...hidden].map((element) => element.textContent);
  });
}

for (const seats of [2, 6, 9]) {
  test(`${seats} seats play to the end, with every stack and button in sight`, async (t) => {
    const page = await holdem(t, `seats: ${seats}, hands: 2`);
    for (let turn = 0; await hasTurn(page); turn++) {
      await shoot(page, `holdem-${seats}-${turn}`);
      assert.deepEqual(await flaws(page), []);
      assert.equal(await page.locator(".seat").count(), seats - 1);
      await changing(page, () => named(page, /^(Check|Call)/).tap());
    }
    await shoot(page, `holdem-${seats}-review`);
  });
}

test("the amount control raises by a single chip", async (t) => {
  const page = await holdem(t, "seats: 2");
  while ((await hasTurn(page)) && (await named(page, "More").count()) === 0)
    await changing(page, () => named(page, /^(Check|Call)/).tap());
  const confirm = page.locator(".amount .main");
  const amount = async () => Number((await confirm.textContent()).split(" ").pop());
  const least = await amount();
  await named(page, "More").tap();
  assert.equal(await amount(), least + 1);
  await confirm.tap();
  await page
    .getByText(new RegExp(`^You (bet|raise to) ${least + 1}\\.`))
    .first()
    .waitFor();
});
