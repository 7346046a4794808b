// Kriegspiel and its markers, in a real browser.

import assert from "node:assert/strict";
import test from "node:test";
import {
  ALL_BUILDS,
  PHONE,
  browse,
  build,
  changing,
  hasTurn,
  host,
  named,
  newGame,
  resign,
  serveWith,
  shoot,
} from "./harness.js";

const square = (page, name) => page.locator(`.cell[aria-label^=${name}]`);
const guesses = (page) =>
  page
    .locator(".cell[aria-label*=guessed]")
    .evaluateAll((all) => all.map((cell) => cell.ariaLabel));

async function move(page, press, from, to) {
  await hasTurn(page);
  await changing(page, () => press(square(page, from)));
  await press(square(page, to));
  await page.locator(".log").getByText(`${from}-${to}`).waitFor();
}

/** Opens Kriegspiel with these options on a server, with a config file for them. */
async function served(t, options, screen) {
  const [{ link }, page] = [
    await serveWith(t, `game: kriegspiel(${options}), agent: random`),
    await browse(t, screen),
  ];
  await page.goto(link);
  await newGame(page);
  await hasTurn(page);
  return page;
}

test(
  "markers are placed by touch, give way to a man, and outlast a reload",
  ALL_BUILDS,
  async (t) => {
    const tap = (element) => element.tap();
    const [site, page] = [await host(t, build("kriegspiel-phone")), await browse(t, PHONE)];
    await page.goto(site.url);
    await shoot(page, "kriegspiel-home");
    await named(page, "Learn to play").tap();
    await hasTurn(page);
    assert.equal(await page.locator(".token").count(), 16);
    await named(page, "Marker: king").tap();
    await changing(page, () => square(page, "e8").tap());
    await named(page, "Marker: pawn").tap();
    for (const name of ["e4", "d5", "c5", "c5"])
      await changing(page, () => square(page, name).tap());
    assert.equal((await guesses(page)).length, 3);
    await move(page, tap, "e2", "e4");
    await page.locator(".log").getByText("They moved").waitFor();
    await page.reload();
    await hasTurn(page);
    assert.deepEqual(await guesses(page), ["e8, a guessed king", "d5, a guessed pawn"]);
    await changing(page, () => square(page, "d1").tap());
    await shoot(page, "kriegspiel-phone");
    await changing(page, () => named(page, "Clear the markers").tap());
    assert.deepEqual(await guesses(page), []);
    await resign(page);
    assert.equal(await page.locator(".token").count(), 32);
    assert.equal(await page.locator(".suspect").count(), 4);
    assert.equal(await page.locator(".token b").count(), 16);
    await shoot(page, "kriegspiel-review");
  },
);

test("by mouse, a refused try is shown, and is there again in the replay", async (t) => {
  const click = (element) => element.click();
  const position = "rnbqkbnr/ppp2ppp/3p4/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq";
  const page = await served(t, `position: "${position}"`, {
    viewport: { width: 1200, height: 720 },
    colorScheme: "dark",
  });
  for (const kind of ["king", "queen"]) {
    await square(page, "d8").click({ button: "right" });
    await named(page, `d8, a guessed ${kind}`).waitFor();
  }
  await move(page, click, "e4", "e5");
  await page.locator(".reminder").getByText("Refused: e4-e5.").waitFor();
  await named(page, "e5, refused").waitFor();
  await shoot(page, "kriegspiel-desktop");
  await move(page, click, "f1", "b5");
  await page.locator(".log").getByText("check on the long diagonal").waitFor();
  await resign(page);
  await page.getByRole("slider").fill("1");
  await page.locator(".reminder").getByText("Refused to White: e4-e5.").waitFor();
  await page.getByRole("img", { name: "e5, Black pawn, refused" }).waitFor();
  await shoot(page, "kriegspiel-replay");
});

test("by keys alone, a marker is placed and a pawn promotes", async (t) => {
  const options = 'rules: berkeley_any, position: "8/P6p/7k/8/8/8/8/4K3 w"';
  const page = await served(t, options, { viewport: { width: 240, height: 320 } });
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await named(page, "Any?").waitFor();
  assert.equal(await focused(), "a7, White pawn");
  await page.keyboard.press("ArrowRight");
  await changing(page, () => page.keyboard.press("+"));
  assert.equal(await focused(), "b7, a guessed king");
  await shoot(page, "kriegspiel-tiny");
  for (const arrow of ["ArrowLeft", "ArrowUp"]) {
    await page.keyboard.press(arrow);
    await changing(page, () => page.keyboard.press("Enter"));
  }
  await page.keyboard.press("Enter");
  await named(page, "a8, White queen").waitFor();
});
