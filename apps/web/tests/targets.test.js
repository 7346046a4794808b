// One seed and a budget of nodes give one game, whatever the target.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { ALL_BUILDS, PROGRAM, browse, build, host, run, scratch } from "./harness.js";

const AGENT = "default(nodes: 150, memory_mb: 8)";
const PLAY = ["play", "--vs", AGENT, "--player", "player"];
const MOVES = "random\n".repeat(200);
const actions = (archive) => [...archive.matchAll(/action: "(.*?)"/g)].map((found) => found[1]);

/** Two games, so that the second is played with a profile. */
function native(t, command, seeds) {
  const data = scratch(t);
  const call = (words, input) =>
    execFileSync(command[0], [...command.slice(1), ...words, "--data-dir", data], { input });
  seeds.forEach((seed) => call([...PLAY, "--seed", seed], MOVES));
  return actions(run(data, ["export"]));
}

test("x86-64, aarch64 and wasm play the same games", async (t) => {
  const [site, page] = [await host(t, build("ghosts-phone")), await browse(t)];
  await page.goto(`${site.url}icon.svg`);
  const archive = await page.evaluate(async (agent) => {
    const settings = await (await fetch("app.json")).json();
    settings.edition.seed = 7;
    settings.edition.games[0].opponents = [agent];
    const ask = await (await import("./backend.js")).connect(settings);
    for (let game = 0; game < 2; game++) {
      let { table } = await ask({ New: { game: 0, opponent: 0 } });
      while (table) ({ table } = await ask(table.is_busy ? "Think" : "Random"));
    }
    return (await ask({ Export: { skip: 0 } })).text;
  }, AGENT);
  const seeds = [...archive.matchAll(/seed: \D*(\d+)/g)].map((found) => found[1]);
  assert.equal(new Set(seeds).size, 2);
  assert.ok(actions(archive).length > 20);
  assert.deepEqual(native(t, [PROGRAM], seeds), actions(archive));
  await t.test("also under QEMU", ALL_BUILDS, () => {
    const handheld = build("ghosts-handheld/bluffkit");
    const qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", handheld];
    assert.deepEqual(native(t, qemu, seeds), actions(archive));
  });
});
