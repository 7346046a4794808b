// What the tests of tables with several devices share.

import {
  SMALL,
  advance,
  browse,
  changing,
  choose,
  enter,
  hasTurn,
  named,
  setUp,
  setting,
} from "./harness.js";

export const tap = (element) => element.tap();
export const linkOn = (page) =>
  page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
export const banner = (page, text) => page.locator("#presence", { hasText: text }).waitFor();

export function phones(t, count) {
  return Promise.all(Array.from({ length: count }, () => browse(t, SMALL)));
}

/** Answers the question that comes before a person's first table. */
export async function giveName(page, name) {
  await page.getByRole("heading", { name: "What is your name?" }).waitFor();
  await enter(page, name);
}

/** From Home, opens a table as Ann. */
export async function openTable(page, title, ...settings) {
  await choose(page, title);
  for (const [label, value] of [...settings, ["Play with", "Friends by link"]])
    await setting(page, label, value).tap();
  await named(page, "Open a table").tap();
  await giveName(page, "Ann");
}

export async function join(page, link, name) {
  await page.goto(link);
  await giveName(page, name);
}

/** Pairs a guest with the host, whose invitation is showing. */
export async function pair(host, guest, name) {
  const invitation = await host.locator('input[value*="#pair="]').inputValue();
  await join(guest, invitation, name);
  await named(host, "Paste their answer").tap();
  await enter(host, await linkOn(guest));
  await host.locator(".pair", { hasText: name }).waitFor();
}

/** Sets Ghosts up on each page, and makes two moves a side. */
export async function start(pages) {
  await Promise.all(pages.map((page) => setUp(page, tap)));
  for (const page of pages) await page.getByText("Sealed: neither device").waitFor();
  await Promise.all(pages.map((page) => advance(page, tap, 2)));
}

/** From where `start` leaves off, South takes all four of North's bad ghosts. */
export async function finish(pages) {
  const moves = "e2-e3 b5-b4 c2-c3 c5-c4 c3-c4 d5-d4 c4-d4 b4-c4 d4-c4".split(" ");
  for (const [index, move] of moves.entries()) {
    const [page, [from, to]] = [pages[index % 2], move.split("-")];
    await hasTurn(page);
    await changing(page, () => named(page, new RegExp(`^${from}`)).tap());
    await changing(page, () => named(page, new RegExp(`^${to}`)).tap());
  }
  await pages[0].getByRole("heading", { name: /^You lose: .*bad/ }).waitFor();
  await pages[1].getByRole("heading", { name: /^You win: .*bad/ }).waitFor();
}
