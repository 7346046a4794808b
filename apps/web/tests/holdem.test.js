// Hold'em on a small phone.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { PHONE, browse, changing, hasTurn, named, scratch, serve, shoot } from "./harness.js";

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

async function holdem(t, options) {
  const data = scratch(t);
  const config = path.join(data, "config.ron");
  fs.writeFileSync(config, `(format: 1, game: holdem(${options}), agent: level(n: 2))`);
  const { link } = await serve(t, data, "--config", config);
  const page = await browse(t, SMALL);
  await page.goto(link);
  await named(page, "New game").click();
  return page;
}

/** The texts that are cut short, and the buttons that are small or out of sight. */
function flaws(page) {
  return page.evaluate(() => {
    const texts = [...document.querySelectorAll(".zone > p, .zone > p > *")];
    const cut = texts.filter((text) => text.scrollWidth > text.clientWidth + 1);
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
