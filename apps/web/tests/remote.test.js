// Games between two devices, in real browsers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import readline from "node:readline";
import test from "node:test";
import { standInForBluetooth } from "./bluetooth-stand-in.js";
import {
  PHONE,
  PROGRAM,
  advance,
  browse,
  build,
  changing,
  hasTurn,
  host,
  named,
  run,
  scratch,
  serve,
  setUp,
  shoot,
} from "./harness.js";

const tap = (element) => element.tap();
const linkOn = (page) => page.getByLabel("Link").inputValue();

async function phones(t, url, count = 2) {
  const pages = await Promise.all(Array.from({ length: count }, () => browse(t, PHONE)));
  await pages[0].goto(url);
  await named(pages[0], "Play on two devices").tap();
  return pages;
}

async function type(page, label, text) {
  await named(page, label).tap();
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await named(page.getByRole("dialog"), "OK").tap();
}

async function confirm(pages) {
  const codes = pages.map((page) => page.getByText(/^\d{3} \d{3}$/).textContent());
  assert.equal(new Set(await Promise.all(codes)).size, 1);
  await shoot(pages[0], "remote-code");
  for (const page of pages) await named(page, "Yes, it is the same").tap();
}

async function start(pages) {
  await Promise.all(pages.map((page) => setUp(page, tap)));
  for (const page of pages) await page.getByText("Sealed: neither device").waitFor();
  await Promise.all(pages.map((page) => advance(page, tap, 2)));
}

/** From where `start` leaves off, South takes all four of North's bad ghosts. */
async function finish(pages) {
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

/** An agent in a terminal, and the first address that it gives. */
function terminal(t, data, ...words) {
  const child = spawn(PROGRAM, [
    ...words,
    "--agent",
    "random",
    "--yes",
    "--json",
    "--data-dir",
    data,
  ]);
  t.after(() => child.kill());
  const address = new Promise((found) =>
    readline.createInterface(child.stderr).on("line", (line) => {
      const [, printed] = /bluffkit join '?([^' ]+)/.exec(line) ?? [];
      if (printed) found(printed);
    }),
  );
  const result = once(readline.createInterface(child.stdout), "line").then(([line]) =>
    JSON.parse(line),
  );
  return { address, result };
}

test("two phone builds play sealed through serve, across a reload of each, and again", async (t) => {
  const { url } = await serve(t, scratch(t), build("ghosts-phone"));
  const pages = await phones(t, url);
  await shoot(pages[0], "remote-menu");
  await named(pages[0], "Host Ghosts").tap();
  await pages[1].goto(await linkOn(pages[0]));
  await confirm(pages);
  await start(pages);
  await shoot(pages[0], "remote-game");
  for (const [index, again] of ["Wait here again", "Call the host again"].entries()) {
    await pages[index].reload();
    await pages[1 - index].getByText("Waiting for the link").waitFor();
    await named(pages[index], "Go on with player").tap();
    await named(pages[index], again).tap();
    for (const page of pages) await page.getByText("Linked to player by websocket").waitFor();
  }
  await finish(pages);
  await named(pages[0], "Rematch").tap();
  await pages[1].getByText("wants a rematch").waitFor();
  await shoot(pages[1], "remote-review");
  await named(pages[1], "Rematch").tap();
  await pages[0].getByText("North against player (remote)").waitFor();
});

test("two of the server's own pages play by a code, outlast a restart of it, and one resigns", async (t) => {
  const data = scratch(t);
  const { url, link, pid } = await serve(t, data, "--player", "ann");
  const pages = await phones(t, link);
  await named(pages[0], "Host Ghosts").tap();
  const code = await pages[0].locator(".code").textContent();
  await shoot(pages[0], "remote-invitation");
  await pages[1].goto(url);
  await named(pages[1], "Play on two devices").tap();
  await type(pages[1], "Join with a code", "222222");
  await pages[1].getByRole("alert").getByText(/code/).waitFor();
  await type(pages[1], "Join with a code", `${code.slice(0, 3)} ${code.slice(3).toLowerCase()}`);
  await confirm(pages);
  await start(pages);
  await pages[1].getByText("This page's server knows yours").waitFor();
  process.kill(pid);
  await pages[0].getByRole("alert").getByText("cannot be reached").waitFor();
  await serve(t, data, "--player", "ann", "--port", new URL(url).port);
  await pages[0].getByRole("alert").getByText("cannot be reached").waitFor({ state: "hidden" });
  for (const page of pages) await advance(page, tap, 1);
  await named(pages[1], "Menu").tap();
  await named(pages[1], "Resign").tap();
  await named(pages[1], "Resign").tap();
  await pages[0].getByRole("heading", { name: "You win: North resigned." }).waitFor();
  await named(pages[1], "Done").tap();
  await pages[0].getByText("has left.").waitFor();
  await named(pages[1], "Play on two devices").waitFor();
  assert.equal(JSON.parse(run(data, ["profile", "ann", "--json"])).games, 1);
});

test("over plain HTTP too, a second tab waits for the first", async (t) => {
  const { url } = await serve(t, scratch(t), build("ghosts-phone"));
  const first = await browse(t, PHONE);
  await first.context().addInitScript(() => delete Navigator.prototype.locks);
  await first.goto(url);
  await named(first, "New game").waitFor();
  const second = await first.context().newPage();
  await second.goto(url);
  await second.getByText("open in another tab").waitFor();
  assert.equal(await named(second, "New game").count(), 0);
  await first.close();
  await named(second, "New game").waitFor();
});

test("a terminal joins a phone build by its link", async (t) => {
  const { url } = await serve(t, scratch(t), build("ghosts-phone"));
  const [page] = await phones(t, url, 1);
  await named(page, "Host Ghosts").tap();
  const link = await linkOn(page);
  await page.getByText("Waiting for a player.", { exact: true }).waitFor();
  const { result } = terminal(t, scratch(t), "join", link, "--via", "websocket");
  await confirm([page]);
  await start([page]);
  await advance(page, tap);
  assert.equal((await result).ending, "Rules");
});

test("two phone builds pair by links, and finish a game with no server", async (t) => {
  assert.ok(process.env.BLUFFKIT_OWN_NETWORK, "run this under .ci/own-network");
  const site = await host(t, build("ghosts-phone"));
  const pages = await phones(t, site.url);
  await named(pages[0], "Invite a phone").tap();
  await pages[1].goto(await linkOn(pages[0]));
  const answer = await linkOn(pages[1]);
  await shoot(pages[1], "remote-answer");
  await type(pages[0], "Paste their answer", await linkOn(pages[0]));
  await pages[0]
    .getByRole("alert")
    .getByText(/invitation/)
    .waitFor();
  // As a camera app would.
  const tab = await pages[0].context().newPage();
  await tab.goto(answer);
  await tab.getByText("close this tab").waitFor();
  await tab.close();
  await confirm(pages);
  await start(pages);
  await pages[0].reload();
  await named(pages[0], "Go on with player").tap();
  await named(pages[0], "Invite a phone").tap();
  await pages[1].goto(await linkOn(pages[0]));
  await named(pages[1], "Go on with that game").tap();
  await type(pages[0], "Paste their answer", await linkOn(pages[1]));
  for (const page of pages) await page.getByText("Linked to player by webrtc").waitFor();
  site.stop();
  await finish(pages);
});

test("a phone build joins a host through a stand-in for Web Bluetooth, across a drop", async (t) => {
  // The stand-in's frames go on to a real host, whose TCP frames have a length before them.
  const { address, result } = terminal(
    t,
    scratch(t),
    "host",
    "--via",
    'tcp(bind: "127.0.0.1", port: 0)',
  );
  const [page, port] = [await browse(t, PHONE), Number((await address).split(":")[1])];
  let socket;
  const radio = await standInForBluetooth(page, {
    name: "random: Ghosts",
    opened() {
      let bytes = Buffer.alloc(0);
      socket = net
        .connect(port, "127.0.0.1")
        .setNoDelay()
        .on("error", () => {});
      socket.on("data", (more) => {
        bytes = Buffer.concat([bytes, more]);
        while (bytes.length >= 2 && bytes.length >= 2 + bytes.readUInt16BE()) {
          const end = 2 + bytes.readUInt16BE();
          radio.notify(bytes.subarray(2, end));
          bytes = bytes.subarray(end);
        }
      });
    },
    written: (frame) => socket.write(Buffer.concat([Buffer.of(0, frame.length), frame])),
    closed: () => socket.destroy(),
  });
  t.after(() => socket?.destroy());
  await page.goto((await host(t, build("ghosts-phone"))).url);
  await named(page, "Play on two devices").tap();
  await named(page, "Join a Linux computer").tap();
  await confirm([page]);
  await start([page]);
  const before = socket;
  await radio.drop();
  await advance(page, tap);
  assert.notEqual(socket, before);
  assert.equal((await result).ending, "Rules");
});
