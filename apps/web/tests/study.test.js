// A study, as its participants and its researcher see it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { audit } from "./audit.js";
import {
  CHROMIUM,
  SMALL,
  advance,
  browse,
  named,
  pressAll,
  resign,
  scratch,
  serve,
  setUp,
} from "./harness.js";

const STUDY = path.join(import.meta.dirname, "../../../examples/studies/profiling.ron");
const tap = (element) => element.tap();

async function table(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), named(page, name).click()]);
  return fs
    .readFileSync(await file.path(), "utf8")
    .trim()
    .split(/\r?\n/);
}

test(
  "a participant consents, plays with no hints and withdraws, as the researcher sees",
  CHROMIUM,
  async (t) => {
    const { participants, researcher } = await serve(t, scratch(t), "--study", STUDY);
    const [{ name, link }] = participants;
    const [page, own] = [await browse(t, SMALL), await browse(t, SMALL)];
    await page.goto(link);
    await page.getByText("You may stop at any time.").waitFor();
    await audit(page, "study-consent");
    await pressAll(page, "I agree", "Start game 1 of 8");
    await setUp(page, tap);
    await advance(page, tap, 2);
    assert.equal(await named(page, "Hint").count(), 0);
    await resign(page);
    await named(page, "Done").tap();
    await named(page, "Start game 2 of 8").waitFor();
    await audit(page, "study-home");

    await own.goto(researcher);
    await own.getByText(`Participants: 1 of ${participants.length} have agreed`).waitFor();
    await named(own, new RegExp(`^${name} Agreed .*: 1 of \\d+ games`)).waitFor();
    await audit(own, "study-researcher");
    assert.equal((await table(own, "Games (CSV)")).filter((row) => row.includes(name)).length, 1);
    assert.equal((await table(own, "Decisions (CSV)")).length, 1 + 3);

    await pressAll(page, "Withdraw from the study", "Withdraw and erase");
    await page.getByText("You have withdrawn.").waitFor();
    await own.getByText(`${name} Withdrawn`).waitFor();
    assert.equal((await table(own, "Games (CSV)")).length, 1);
    await page.goto(link);
    await page.getByText("This link is not valid here").waitFor();
    await page.goto(participants[1].link);
    await page.getByText(`You are ${participants[1].name}.`).waitFor();

    await own.goto(participants[1].link.replace("#", "#study="));
    await own.getByText("This link is not valid here").waitFor();
  },
);
