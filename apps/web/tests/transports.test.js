// The three transports, each by itself in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { standInForBluetooth } from "./bluetooth-stand-in.js";
import { CHROMIUM, browse } from "./harness.js";

const CLASSES = { websocket: "Relayed", webrtc: "Nearby", bluetooth: "Radio" };
const SEED = "0123456789abcdef0123456789abcdef";
const [OPEN, FRAME, CLOSE, ALIVE] = [0, 1, 2, 3];

async function until(check, limit = 15000) {
  for (const end = Date.now() + limit; !(await check()); await sleep(20)) {
    assert(Date.now() < end, `never true: ${check}`);
  }
}

/** A page with one transport, whose methods and reports are at hand in Node. */
async function open(t, module, prepare = () => {}) {
  const server = http.createServer((request, response) => {
    const isScript = request.url === `/at/${module}.js`;
    response.writeHead(200, { "Content-Type": isScript ? "text/javascript" : "text/html" });
    const file = new URL(`../static/${module}.js`, import.meta.url);
    response.end(isScript ? fs.readFileSync(file) : "<button>Choose</button>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const page = await browse(t);
  const prepared = await prepare(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/at/#fragment`);
  await page.evaluate(
    async ([module, name]) => {
      const Transport = (await import(`./${module}.js`))[name];
      let fresh = 100;
      window.log = [];
      window.transport = new Transport({
        connected: (peer, limit) => window.log.push(["connected", peer, limit]),
        frame: (peer, bytes) => window.log.push(["frame", peer, bytes.length, bytes.at(-1)]),
        closed: (peer, why) => window.log.push(["closed", peer, why]),
        fresh: () => fresh++,
      });
    },
    [module, CLASSES[module]],
  );
  const side = {
    page,
    prepared,
    call: (name, ...given) =>
      page.evaluate(([name, all]) => window.transport[name](...all), [name, given]),
    get: (name) => page.evaluate((name) => window.transport[name], name),
    log: () => page.evaluate(() => window.log),
    /** Sends frames filled with 0, 1, 2 and so on from one buffer, and may call a method at once. */
    burst: (peer, count, size, then) =>
      page.evaluate(
        ([peer, count, size, then]) => {
          const bytes = new Uint8Array(size);
          for (let at = 0; at < count; at++) window.transport.send(peer, bytes.fill(at));
          if (then) window.transport[then](peer);
        },
        [peer, count, size, then],
      ),
    /** Takes the next report, which must begin as given, and returns its last part. */
    async next(...expected) {
      await until(() => page.evaluate(() => window.log.length), 30000);
      const report = await page.evaluate(() => window.log.shift());
      assert.deepEqual(report.slice(0, expected.length), expected, `${report}`);
      return report.at(-1);
    },
    async frames(peer, count, size) {
      for (let at = 0; at < count; at++) await side.next("frame", peer, size, at);
    },
  };
  return side;
}

function message(kind, peer, payload = "") {
  const head = Buffer.of(kind, 0, 0, 0, 0);
  head.writeUInt32BE(peer, 1);
  return Buffer.concat([head, Buffer.from(payload)]);
}

/** A page whose relay is played by the test. `socket()` waits for the next one that it opens. */
async function relayed(t) {
  const sockets = [];
  const side = await open(t, "websocket", async (page) => {
    await page.clock.install();
    await page.routeWebSocket(/link/, (route) => {
      const socket = { route, url: new URL(route.url()), heard: [], isClosed: false };
      socket.say = (...parts) => route.send(message(...parts));
      route.onMessage((bytes) => socket.heard.push(bytes));
      route.onClose(() => (socket.isClosed = true));
      sockets.push(socket);
    });
  });
  const socket = () => until(() => sockets.length).then(() => sockets.shift());
  return { ...side, sockets, socket };
}

test("a relayed guest joins by code or link, and its frames go out before it closes", async (t) => {
  const guest = await relayed(t);
  for (const address of [" abc234 ", "https://example.invalid/#join=ABC234"]) {
    await guest.call("connect", 1, address);
    const socket = await guest.socket();
    assert.match(socket.url.href, /^ws:\/\/127.0.0.1:\d+\/at\/link\?join=ABC234$/);
    await guest.burst(1, 1, 1);
    socket.say(OPEN, 0);
    socket.say(FRAME, 0, Buffer.alloc(4096, 7));
    await guest.next("connected", 1, 4096);
    await guest.next("frame", 1, 4096, 7);
    await guest.burst(1, 64, 40, "close");
    await until(() => socket.isClosed);
    const sent = Array.from({ length: 64 }, (_, at) => message(FRAME, 0, Buffer.alloc(40, at)));
    assert.deepEqual(socket.heard, sent);
    await guest.page.clock.runFor(20000);
    assert.deepEqual(await guest.log(), []);
  }
});

test("a relayed guest is told why it is out", async (t) => {
  const guest = await relayed(t);
  for (const address of ["", "ABC23", "ABC10O", "XABC234"]) {
    await guest.call("connect", 1, address);
    assert.match(await guest.next("closed", 1), /no code/);
  }
  const cases = [
    [(socket) => socket.say(CLOSE, 0, "no such\ngame"), /^no such game$/],
    [(socket) => socket.route.send("some text"), /not understood/],
    [(socket) => socket.route.send(Buffer.of(1)), /not understood/],
    [(socket) => socket.say(9, 0), /not understood/],
    [(socket) => socket.say(FRAME, 0, Buffer.alloc(4097)), /not understood/],
    [() => guest.burst(1, 1, 4097), /not understood/],
    [(socket) => socket.route.close(), /lost/],
  ];
  for (const [act, why] of cases) {
    await guest.call("connect", 1, "ABC234");
    const socket = await guest.socket();
    socket.say(OPEN, 0);
    await guest.next("connected", 1);
    await act(socket);
    assert.match(await guest.next("closed", 1), why);
  }
  await guest.call("connect", 1, "ABC234");
  await guest.page.clock.runFor(6000);
  assert.match(await guest.next("closed", 1), /no relay answers/);
});

test("a relayed host keeps its guests apart, and registers again when it must", async (t) => {
  const host = await relayed(t);
  await host.call("listen", SEED);
  const first = await host.socket();
  assert.equal(await host.get("code"), "26KNCT");
  assert.equal(first.url.search, `?host=26KNCT&key=${SEED.slice(8)}`);
  [0, 1, 0x80000002, 3, 4].forEach((id) => first.say(OPEN, id));
  for (const peer of [100, 101, 102, 103]) await host.next("connected", peer, 4096);
  assert.equal(await host.get("trouble"), "");
  first.say(FRAME, 1, Buffer.alloc(4097));
  assert.match(await host.next("closed", 100), /not understood/);
  await host.burst(101, 1, 1, "close");
  first.say(FRAME, 0x80000002, [5]);
  first.say(CLOSE, 3, "gone");
  await host.next("closed", 102, "gone");
  await until(() => first.heard.length === 4);
  // Closing a guest also asks for an echo, once.
  const heads = [
    message(CLOSE, 1),
    message(ALIVE, 0),
    message(FRAME, 0x80000002),
    message(CLOSE, 0x80000002),
  ];
  assert.deepEqual(
    first.heard.splice(0).map((bytes) => bytes.subarray(0, 5)),
    heads,
  );

  first.say(ALIVE, 0);
  first.say(FRAME, 4, [4]);
  await host.next("frame", 103, 1, 4);
  await host.page.clock.fastForward(15000);
  await until(() => first.heard.length);
  assert.deepEqual(first.heard, [message(ALIVE, 0)]);
  first.say(ALIVE, 0);
  first.say(FRAME, 4, [5]);
  await host.next("frame", 103, 1, 5);
  await host.page.clock.runFor(10000);
  assert.equal(await host.get("trouble"), "");
  await host.page.clock.runFor(9000);
  assert.match(await host.next("closed", 103), /lost/);

  (await host.socket()).say(CLOSE, 0, "the code is taken");
  const third = await host.socket();
  assert.equal(await host.get("trouble"), "the code is taken");
  assert.equal(third.url.href, first.url.href);
  [0, 1].forEach((id) => third.say(OPEN, id));
  await host.next("connected", 104);
  await host.call("stop");
  await until(() => third.isClosed);
  await host.page.clock.runFor(60000);
  assert.deepEqual([await host.log(), host.sockets], [[], []]);
});

test("a static host is said to have no relay", async (t) => {
  const side = await open(t, "websocket");
  await side.call("listen", SEED);
  await until(async () => /static host/.test(await side.get("trouble")));
  await side.call("connect", 1, "ABC234");
  assert.match(await side.next("closed", 1), /static host/);
});

/** Two browsers. Their channels are kept in `channels`, for sending what `Nearby` would not. */
async function phones(t) {
  const advice = "WebRTC is only tested on a network of its own: run .ci/own-network npm test";
  assert(process.env.BLUFFKIT_OWN_NETWORK, advice);
  assert(
    Object.keys(os.networkInterfaces()).every((name) => /^(lo|own\d)$/.test(name)),
    advice,
  );
  const keepChannels = (page) =>
    page.addInitScript(() => {
      const create = RTCPeerConnection.prototype.createDataChannel;
      window.channels = [];
      RTCPeerConnection.prototype.createDataChannel = function (...given) {
        window.channels.push(create.apply(this, given));
        return window.channels.at(-1);
      };
    });
  return [await open(t, "webrtc"), await open(t, "webrtc", keepChannels)];
}

const pair = async (host, guest) =>
  host.call("accept", await guest.call("answer", await host.call("invite")));
const reaches = (side, state, limit) =>
  until(async () => (await side.get("state")) === state, limit);

/** Connects, passes a frame each way, and returns the host's id for the guest. */
async function link(host, guest, peer) {
  await guest.call("connect", peer, "");
  await guest.next("connected", peer, 4096);
  await guest.burst(peer, 1, 1);
  await until(async () => (await host.log()).length);
  const [[, incoming]] = await host.log();
  await host.next("connected", incoming, 4096);
  await host.frames(incoming, 1, 1);
  await host.burst(incoming, 1, 2);
  await guest.frames(peer, 1, 2);
  return incoming;
}

/** Loses every packet of the namespace until the returned function is called. */
function silence(t) {
  const tc = (verb, ...rest) => execFileSync("tc", ["qdisc", verb, "dev", "lo", "root", ...rest]);
  let isSilent = true;
  const end = () => isSilent && ((isSilent = false), tc("delete"));
  tc("add", "pfifo", "limit", "0");
  t.after(end);
  return end;
}

test("two phones pair once and connect many times", async (t) => {
  const [host, guest] = await phones(t);
  assert.equal(await host.get("state"), "unpaired");
  await guest.call("connect", 1, "");
  const invitation = await host.call("invite");
  const answer = await guest.call("answer", invitation);
  for (const text of [invitation, answer]) assert.match(text, /^[\w.~-]{80,220}$/);
  assert.match(invitation, /\.local~/);
  assert.deepEqual([await guest.get("state"), await guest.log()], ["pairing", []]);
  await host.call("accept", answer);
  await host.call("accept", answer);
  await guest.next("connected", 1, 4096);
  await host.next("connected", 100, 4096);
  assert.deepEqual([await host.get("state"), await guest.get("state")], ["paired", "paired"]);
  await guest.burst(1, 64, 4096, "close");
  await host.frames(100, 64, 4096);
  await host.next("closed", 100);

  for (let peer = 2; peer < 22; peer++) {
    const incoming = await link(host, guest, peer);
    await (peer % 2 ? host.call("close", incoming) : guest.call("close", peer));
    await (peer % 2 ? guest.next("closed", peer) : host.next("closed", incoming));
  }
  for (const isText of [true, false]) {
    const incoming = await link(host, guest, 30);
    await guest.page.evaluate(
      (is) => window.channels.at(-1).send(is ? "a" : new Uint8Array(4097)),
      isText,
    );
    assert.match(await host.next("closed", incoming), /not understood/);
    await guest.next("closed", 30);
  }

  const old = await link(host, guest, 31);
  await pair(host, guest);
  await host.next("closed", old);
  await guest.next("closed", 31);
  await host.burst(await link(host, guest, 32), 64, 4096, "stop");
  await guest.frames(32, 64, 4096);
  await guest.next("closed", 32);
  await reaches(guest, "lost", 45000);
  await guest.call("connect", 33, "");
  assert.match(await guest.next("closed", 33), /pair again/);
  assert.deepEqual([await host.get("state"), await host.log()], ["unpaired", []]);
});

test("a wrong text is refused with advice, and spoils no pairing", async (t) => {
  const [host, guest] = await phones(t);
  const stale = await guest.call("answer", await host.call("invite"));
  const invitation = await host.call("invite");
  const answer = await guest.call("answer", invitation);
  await assert.rejects(host.call("accept", stale), /another invitation/);
  await assert.rejects(host.call("accept", invitation), /is an invitation/);
  await assert.rejects(guest.call("answer", answer), /is an answer/);
  await assert.rejects(guest.call("answer", invitation.replace("I1", "I2")), /another version/);
  for (let at = 2; at < answer.length; at += 5) {
    const changed = answer.slice(0, at) + (answer[at] === "a" ? "b" : "a") + answer.slice(at + 1);
    await assert.rejects(host.call("accept", changed), /damaged/);
    await assert.rejects(host.call("accept", answer.slice(0, at)), /damaged/);
  }
  // With a right sum, only the check of the fields stands in the way.
  const altered = (index, change) => {
    const fields = invitation.split("~").slice(0, -1);
    const text = `${fields.with(index, change(fields[index])).join("~")}~`;
    const sum = [...text].reduce((sum, at) => (sum * 257 + at.charCodeAt(0)) % (2 ** 31 - 1), 0);
    return text + sum.toString(36);
  };
  assert.equal(altered(1, String), invitation);
  for (const index of [1, 2, 3, 4, 5]) {
    const text = altered(index, (field) => `${field}\r\na=ice-lite`);
    await assert.rejects(guest.call("answer", text), /damaged/);
  }
  await assert.rejects(
    guest.call(
      "answer",
      altered(4, () => "example.invalid"),
    ),
    /damaged/,
  );
  await host.call("accept", ` ${answer}\n`);
  await link(host, guest, 1);
});

test("a connection given up in a short silence is followed by a new one", CHROMIUM, async (t) => {
  const [host, guest] = await phones(t);
  await pair(host, guest);
  const incoming = await link(host, guest, 1);
  const end = silence(t);
  await Promise.all([host.burst(incoming, 4, 9), guest.burst(1, 4, 9), sleep(4000)]);
  await Promise.all([host.call("close", incoming), guest.call("close", 1), sleep(500)]);
  const linked = link(host, guest, 2);
  await sleep(1000);
  end();
  assert.equal(await linked, incoming + 1);
});

test("a pairing outlasts a slow answer and a long silence", CHROMIUM, async (t) => {
  const [[host, guest], [lateHost, lateGuest]] = [await phones(t), await phones(t)];
  await pair(host, guest);
  const incoming = await link(host, guest, 1);
  const answer = await lateGuest.call("answer", await lateHost.call("invite"));
  const carrying = sleep(65000);

  const end = silence(t);
  await lateGuest.call("connect", 1, "");
  await Promise.all([reaches(host, "lost", 45000), reaches(guest, "lost", 45000)]);
  await host.next("closed", incoming);
  await guest.next("closed", 1);
  await lateGuest.next("closed", 1);
  await sleep(15000);
  end();
  await Promise.all([reaches(host, "paired", 30000), reaches(guest, "paired", 30000)]);
  await link(host, guest, 2);

  await carrying;
  assert.equal(await lateGuest.get("state"), "pairing");
  await lateHost.call("accept", answer);
  await link(lateHost, lateGuest, 2);
});

/** A page with the stand-in. `heard` is what its host has seen. */
async function radio(t, callbacks = {}) {
  const heard = [];
  const side = await open(t, "bluetooth", (page) =>
    standInForBluetooth(page, {
      name: "Ann's laptop",
      opened: () => heard.push("opened"),
      written: (bytes) => heard.push(bytes),
      closed: () => heard.push("closed"),
      ...callbacks,
    }),
  );
  async function choose() {
    await side.page.evaluate(() => {
      document.querySelector("button").onclick = () =>
        (window.chosen = window.transport.choose().catch(String));
    });
    await side.page.click("button");
    return side.page.evaluate(() => window.chosen);
  }
  return { ...side, air: side.prepared, heard, choose };
}

test("choosing a Bluetooth host fails with advice", async (t) => {
  const { air, call, choose, next, page } = await radio(t);
  await call("connect", 1, "");
  assert.match(await next("closed", 1), /choose the host/);
  await assert.rejects(call("choose"), /tap again/);
  air.chooser("deny");
  assert.match(await choose(), /not permitted/);
  air.chooser("cancel");
  assert.match(await choose(), /nothing was chosen/);
  await air.power(false);
  assert.match(await choose(), /is off/);
  const isThere = () => page.evaluate(() => window.transport.constructor.isThere());
  assert.equal(await isThere(), true);
  await page.evaluate(() => delete navigator.bluetooth);
  assert.equal(await isThere(), false);
  assert.match(await choose(), /use Chrome/);
  await page.evaluate(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  assert.match(await choose(), /https/);
});

test("Bluetooth frames go one at a time, and all before the next connection", async (t) => {
  const { air, burst, call, choose, heard, log, next } = await radio(t);
  assert.equal(await choose(), "Ann's laptop");
  await call("connect", 1, "");
  await next("connected", 1, 20);
  await air.notify(Buffer.alloc(244, 9));
  await next("frame", 1, 244, 9);
  await burst(1, 64, 20, "close");
  await air.notify([1]);
  await call("connect", 2, "");
  await next("connected", 2, 20);
  const frames = Array.from({ length: 64 }, (_, at) => Buffer.alloc(20, at));
  assert.deepEqual(heard.splice(0), ["opened", ...frames, "closed", "opened"]);
  await burst(2, 2, 20, "stop");
  await until(() => heard.includes("closed"));
  assert.deepEqual([heard, await log()], [[frames[0], frames[1], "closed"], []]);
});

test("Bluetooth connects again after every kind of failure", async (t) => {
  let isStuck = false;
  const { air, burst, call, choose, next } = await radio(t, {
    // It speaks before the subscription is confirmed.
    opened: () => air.notify([7]),
    written: () => until(() => !isStuck),
  });
  await choose();
  const cases = [
    [() => air.drop(), /does not answer/],
    [() => air.notify(Buffer.alloc(513)), /not understood/],
    [() => burst(1, 1, 21), /not understood/],
    [() => burst(1, 300, 20), /does not answer/],
    [() => ((isStuck = true), burst(1, 2, 20)), /does not answer/],
  ];
  const connect = async () => {
    await call("connect", 1, "");
    await next("connected", 1, 20);
    await next("frame", 1, 1, 7);
  };
  for (const [act, why] of cases) {
    await connect();
    await act();
    assert.match(await next("closed", 1), why);
    isStuck = false;
  }
  for (const set of [air.power, air.range]) {
    await connect();
    await set(false);
    await next("closed", 1);
    await call("connect", 1, "");
    assert.match(await next("closed", 1), /Bluetooth is on/);
    await set(true);
  }
  await connect();
});
