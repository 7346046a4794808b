// The page's messages, and Ghosts in Japanese.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { audit } from "./audit.js";
import {
  SMALL,
  browse,
  build,
  changing,
  hasTurn,
  host,
  named,
  pressAll,
  scratch,
  serve,
} from "./harness.js";

const WEB = path.join(import.meta.dirname, "..");

test("every message that the page asks for is there, and none is left over", () => {
  const scripts = fs.readdirSync(path.join(WEB, "static")).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => fs.readFileSync(path.join(WEB, "static", name))).join();
  const english = fs.readFileSync(path.join(WEB, "../../framework/language/messages/en.ftl"));
  const ids = String(english).match(/^[a-z-]+(?= =)/gm);
  const asked = [...code.matchAll(/\bt\("([^"]+)"/g)].map(([, id]) => id);
  const families = [...code.matchAll(/\bt\(`([a-z-]+)\$/g)].map(([, prefix]) => prefix);
  const isUsed = (id) => code.includes(`"${id}"`) || families.some((first) => id.startsWith(first));
  assert.deepEqual(
    asked.filter((id) => !ids.includes(id)),
    [],
  );
  assert.deepEqual(
    ids.filter((id) => !isUsed(id)),
    ["language-name"],
  );
});

test("in a Japanese browser, the phone build of Ghosts has no English", async (t) => {
  const site = await host(t, build("ghosts-phone"));
  const [page, english] = [await browse(t, { ...SMALL, locale: "ja-JP" }), new Set()];
  const read = async () => {
    const words = await page.evaluate(() => {
      const labels = [...document.querySelectorAll("[aria-label]")].map((at) => at.ariaLabel);
      return [document.title, document.body.innerText, ...labels].join("\n");
    });
    const lines = words.replace(/Bluetooth|Android|Chrome|Linux|English|escape/g, "").split("\n");
    lines.filter((line) => /[A-Za-z]{3}/.test(line)).forEach((line) => english.add(line));
  };
  const press = async (name) => {
    await named(page, name).last().tap();
    await page.waitForTimeout(150);
    await read();
  };
  await page.goto(site.url);
  for (const name of ["ルール", "閉じる", "テーブルに参加", "戻る", "新しい対局"])
    await press(name);
  await audit(page, "japanese-new");
  await press("遊び方を学ぶ");
  await audit(page, "japanese-guided");
  for (let move = 0; await hasTurn(page); move++) {
    if (move < 6) {
      await press("ヒント");
      await page.locator(".note", { hasText: "ヒント" }).waitFor();
      await read();
    }
    await press("メニュー");
    await changing(page, () =>
      press(move < 40 ? "ランダムに指す" : "投了する").then(() => move < 40 || press("投了する")),
    );
  }
  await read();
  await audit(page, "japanese-review");
  for (const name of ["一手戻る", "完了", "履歴", "戻る", "クセ", "戻る"]) await press(name);
  assert.deepEqual([...english], []);
  const say = async (text) => (await import("./words.js")).say(text);
  const escape = await page.evaluate(say, "Their good ghost escaped from a1. (a1-out)");
  assert.equal(escape, "相手の良いオバケがa1から脱出しました。 （a1から脱出）");

  await named(page, "設定").tap();
  await page.getByText("言語モデルによる翻訳").waitFor();
  await named(page, "English").tap();
  await page.getByRole("heading", { name: "Settings" }).waitFor();
});

test("a user's file adds a language, and what it lacks stays English", async (t) => {
  const data = scratch(t);
  const german = `language-name = Deutsch
history = Verlauf
title = Geister
    .english = Ghosts
`;
  fs.mkdirSync(path.join(data, "languages"));
  fs.writeFileSync(path.join(data, "languages/de.ftl"), german);
  const [{ link }, page] = [await serve(t, data), await browse(t, { locale: "de-AT" })];
  await page.goto(link);
  await pressAll(page, "Geister", /^Back$/, "Verlauf");
  await page.getByText("You have not finished a game yet.").waitFor();
});
