// A game that is steered in real time, in a real browser.

import assert from "node:assert/strict";
import test from "node:test";
import { CHROMIUM, PHONE, browse, choose, named, run, serveWith, shoot } from "./harness.js";

/** Begins a game of the maze on a server. */
async function begun(t, options, screen) {
  const [{ link, data }, page] = [
    await serveWith(t, `game: maze(${options})`),
    await browse(t, screen),
  ];
  await page.goto(link);
  await choose(page);
  await shoot(page, "maze-new");
  assert.equal(await page.getByText("Play with").count(), 0);
  await named(page, "Start the game").click();
  await banner(page, "Steer to start");
  return { page, data };
}

const banner = (page, text) => page.locator(".banner", { hasText: text }).waitFor();
const score = (page, points) => page.getByText(`Score ${points}`, { exact: true }).waitFor();

test("the maze waits for a key, keeps going, pauses for a dialog and is resumed", async (t) => {
  const { page } = await begun(t, "", { viewport: { width: 1200, height: 760 } });
  await page.waitForTimeout(500);
  await score(page, 0);
  await page.keyboard.press("ArrowLeft");
  await score(page, 50);
  await page.keyboard.press("ArrowUp");
  await score(page, 80);
  await page.keyboard.press("?");
  await named(page, "Close").click();
  await banner(page, "Paused");
  await shoot(page, "maze-desktop");
  await page.reload();
  await banner(page, "Paused");
  await score(page, 80);
});

test(
  "on a phone it is steered by swipes and the pad, to the end and its review",
  CHROMIUM,
  async (t) => {
    const { page, data } = await begun(t, "layout: cellar, sight: corridors, tick_ms: 100", PHONE);
    const finger = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 250, y: 300 });
    await touch("touchMove", { x: 200, y: 300 });
    await score(page, 60);
    // The same stroke goes on downwards.
    await touch("touchMove", { x: 200, y: 350 });
    await touch("touchEnd");
    await score(page, 140);
    await named(page, "Pause").tap();
    await banner(page, "Paused");
    await shoot(page, "maze-phone");
    while ((await page.locator(".reviewing").count()) === 0) {
      await named(page, "right")
        .tap({ timeout: 1000 })
        .catch(() => null);
      await page.waitForTimeout(200);
    }
    await page.getByRole("heading", { name: /You scored \d+/ }).waitFor();
    await shoot(page, "maze-review");
    const { steps } = JSON.parse(run(data, ["replay", "--json"]));
    const actions = new Set(steps.filter((step) => step.seat === 0).map((step) => step.action));
    assert.deepEqual([...actions], ["left", "on", "down", "right"]);
    await named(page, "Done").tap();
    await named(page, "History").tap();
    await named(page, /Scored \d+%/).waitFor();
  },
);
