// Games between devices, by each kind of link.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import readline from "node:readline";
import test from "node:test";
import { standInForBluetooth } from "./bluetooth-stand-in.js";
import { audit } from "./audit.js";
import {
  CHROMIUM,
  OTHER_ENGINES,
  PHONE,
  PROGRAM,
  SMALL,
  advance,
  browse,
  build,
  enter,
  host,
  named,
  pressAll,
  resign,
  scratch,
  serve,
} from "./harness.js";
import {
  banner,
  finish,
  giveName,
  join,
  linkOn,
  openTable,
  pair,
  phones,
  start,
  tap,
} from "./tables.js";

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
  const pages = await phones(t, 2);
  await pages[0].goto(url);
  await openTable(pages[0]);
  await join(pages[1], await linkOn(pages[0]), "Bo");
  const codes = pages.map((page) => page.getByText(/\d{3} \d{3}$/).textContent());
  assert.equal(new Set((await Promise.all(codes)).map((text) => text.slice(-7))).size, 1);
  await named(pages[0], "Start the game").tap();
  await start(pages);
  await audit(pages[0], "remote-game");
  for (const page of pages) {
    await page.reload();
    await page.locator(".playing").waitFor();
    for (const page of pages) await page.locator("#presence:empty").waitFor({ state: "attached" });
  }
  await finish(pages);
  await named(pages[0], "Rematch").tap();
  await banner(pages[1], "Ann wants a rematch");
  await audit(pages[1], "remote-review");
  await named(pages[1], "Rematch").tap();
  await pages[0].getByRole("heading", { name: "You v. Bo You are North" }).waitFor();
});

test("two of the server's own pages play by a code, outlast a restart of it, and one resigns", async (t) => {
  const data = scratch(t);
  const [{ url, pid }, pages] = [await serve(t, data), await phones(t, 2)];
  await pages[0].goto(url);
  await openTable(pages[0], "Ghosts");
  const code = await pages[0].locator(".code").textContent();
  await pages[1].goto(url);
  await named(pages[1], "Join a table").tap();
  await enter(pages[1], "222222");
  await giveName(pages[1], "Bo");
  await pages[1].getByText("check the code").waitFor();
  await pressAll(pages[1], "Leave the table", "Join a table");
  await enter(pages[1], `${code.slice(0, 3)} ${code.slice(3).toLowerCase()}`);
  await named(pages[0], "Start the game").tap();
  await start(pages);
  await pages[1].getByText("This page's server knows your secrets").waitFor();
  process.kill(pid);
  await pages[0].getByRole("alert").getByText("cannot be reached").waitFor();
  await serve(t, data, "--port", new URL(url).port);
  for (const page of pages) await page.getByText("cannot be reached").waitFor({ state: "hidden" });
  for (const page of pages) await page.locator("#presence:empty").waitFor({ state: "attached" });
  for (const page of pages) await advance(page, tap, 1);
  await resign(pages[1]);
  await pages[0].getByRole("heading", { name: "You win: Bo resigned." }).waitFor();
  await named(pages[1], "Done").tap();
  await banner(pages[0], "Bo has left.");
  await pressAll(pages[0], "Done", "History");
  await named(pages[0], "Won · Ghosts You v. Bo").waitFor();
});

test("a terminal joins a phone build by its link", async (t) => {
  const { url } = await serve(t, scratch(t), build("ghosts-phone"));
  const [page] = await phones(t, 1);
  await page.goto(url);
  await openTable(page);
  const link = await linkOn(page);
  await page.getByText("Waiting for a player.", { exact: true }).waitFor();
  const { result } = terminal(t, scratch(t), "join", link, "--via", "websocket");
  await named(page, "Start the game").tap();
  await start([page]);
  await advance(page, tap);
  assert.equal((await result).ending, "Rules");
});

test("two phone builds pair by links, and finish a game with no server", CHROMIUM, async (t) => {
  assert.ok(process.env.BLUFFKIT_OWN_NETWORK, "run this under .ci/own-network");
  const [site, pages] = [await host(t, build("ghosts-phone")), await phones(t, 2)];
  await pages[0].goto(site.url);
  await openTable(pages[0]);
  await named(pages[0], "Pair over Wi-Fi").tap();
  const invitation = pages[0].locator('input[value*="#pair="]');
  await join(pages[1], await invitation.inputValue(), "Bo");
  const answer = await linkOn(pages[1]);
  await audit(pages[0], "remote-pairing");
  await audit(pages[1], "remote-answer");
  await named(pages[0], "Paste their answer").tap();
  await enter(pages[0], await invitation.inputValue());
  await pages[0]
    .getByRole("alert")
    .getByText(/invitation/)
    .waitFor();
  // As a camera app would.
  const tab = await pages[0].context().newPage();
  await tab.goto(answer);
  await tab.getByText("you can close this one").waitFor();
  await tab.close();
  await named(pages[0], "Start the game").tap();
  await start(pages);
  await pages[0].reload();
  await pages[1].goto(await invitation.inputValue());
  await named(pages[1], "Go on with that game").tap();
  await named(pages[0], "Paste their answer").tap();
  await enter(pages[0], await linkOn(pages[1]));
  for (const page of pages) await page.locator(".playing").waitFor();
  site.stop();
  await finish(pages);
});

for (const engines of [
  ["chromium", "firefox"],
  ["firefox", "chromium"],
]) {
  test(`a host in ${engines[0]} pairs with a guest in ${engines[1]}`, OTHER_ENGINES, async (t) => {
    assert.ok(process.env.BLUFFKIT_OWN_NETWORK, "run this under .ci/own-network");
    const site = await host(t, build("ghosts-phone"));
    const pages = await Promise.all(engines.map((engine) => browse(t, SMALL, engine)));
    await pages[0].goto(site.url);
    await openTable(pages[0]);
    await named(pages[0], "Pair over Wi-Fi").tap();
    await pair(...pages, "Bo");
    site.stop();
    await named(pages[0], "Start the game").tap();
    await start(pages);
    await finish(pages);
  });
}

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
  await pressAll(page, "Join a table", "Join a Linux computer");
  await giveName(page, "Ann");
  await named(page, "Yes, it is the same").tap();
  await start([page]);
  const before = socket;
  await radio.drop();
  await advance(page, tap);
  assert.notEqual(socket, before);
  assert.equal((await result).ending, "Rules");
});
