// What the browser tests share. They need the program in BLUFFKIT, and the example builds in
// BLUFFKIT_BUILDS; `.ci/run` makes both. They run in Chromium, or with BROWSER=firefox in Firefox.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { chromium, firefox } from "playwright-core";

export const PROGRAM = process.env.BLUFFKIT;
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
export const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };
const ENGINE = process.env.BROWSER === "firefox" ? "firefox" : "chromium";
/** The options of a test that needs Chromium: its driver, or its WebRTC's patience. */
export const CHROMIUM = { skip: ENGINE !== "chromium" && "it needs Chromium" };
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

export const build = (name) => path.join(process.env.BLUFFKIT_BUILDS, name);
/** The options of a test that needs more than the phone builds of Ghosts and backgammon. */
export const ALL_BUILDS = {
  skip: !process.env.BLUFFKIT_ALL_BUILDS && "only `.ci/run release` makes its build",
};

/** The options of a test that needs Firefox and WebKit. */
export const OTHER_ENGINES = {
  skip: !process.env.BLUFFKIT_OTHER_ENGINES && "only `.ci/other-browsers` runs it",
};

export function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "bluffkit-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function run(data, words, input = "") {
  return execFileSync(PROGRAM, [...words, "--data-dir", data], { input, encoding: "utf8" });
}

/** Starts `bluffkit serve`, and returns what it announces. */
export async function serve(t, data, ...words) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(PROGRAM, ["serve", ...port, "--json", "--data-dir", data, ...words]);
  t.after(() => child.kill());
  child.stderr.pipe(process.stderr);
  const [line] = await once(readline.createInterface(child.stdout), "line");
  return { ...JSON.parse(line), pid: child.pid };
}

/** Starts `bluffkit serve` with a config file that has these fields. */
export async function serveWith(t, fields, ...words) {
  const data = scratch(t);
  const config = path.join(data, "config.ron");
  fs.writeFileSync(config, `(format: 1, ${fields})`);
  return { ...(await serve(t, data, "--config", config, ...words)), data };
}

/** The flag that loads an example plugin. */
export const plugin = (name) => ["--plugin", path.join(path.dirname(PROGRAM), `lib${name}.so`)];

/**
 * Hosts a folder under a sub-path, as any static host would. `edit` may change a file on its way, and
 * with `redirects` index.html is redirected to its folder.
 */
export async function host(t, folder) {
  const site = { edit: (name, content) => content, redirects: false };
  const server = http.createServer((request, response) => {
    if (site.redirects && request.url.endsWith("/index.html"))
      return response.writeHead(308, { Location: "./" }).end();
    const name = request.url.replace("/some/where/", "") || "index.html";
    fs.readFile(path.join(folder, name), (error, content) => {
      const type = TYPES[name.split(".").pop()] ?? "application/octet-stream";
      response.writeHead(error ? 404 : 200, { "Content-Type": type });
      response.end(error ? "" : site.edit(name, content));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.stop = () => server.close().closeAllConnections();
  t.after(site.stop);
  return Object.assign(site, { url: `http://localhost:${server.address().port}/some/where/` });
}

function installed(name) {
  const candidates = process.env.PATH.split(path.delimiter).map((at) => path.join(at, name));
  return candidates.find(fs.existsSync);
}

function launch(engine, { colorScheme }) {
  if (engine === "chromium")
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? installed("chromium") });
  const scheme = { "layout.css.prefers-color-scheme.content-override": +(colorScheme !== "dark") };
  const executablePath = process.env.FIREFOX ?? installed("firefox-esr");
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: scheme });
}

/** A page in a new browser. An error in it fails the test. */
export async function browse(t, options = {}, engine = ENGINE) {
  const browser = await launch(engine, options);
  const [page, errors] = [await (await browser.newContext(options)).newPage(), []];
  // Firefox's driver makes no click of a touch.
  const locators = Object.getPrototypeOf(page.locator("html"));
  if (engine === "firefox") locators.tap = locators.click;
  page.setDefaultTimeout(Number(process.env.BLUFFKIT_PATIENCE_MS ?? 30_000));
  // Firefox reports a socket that fails as an error of the page.
  page.on("pageerror", (error) => /ws:\/\//.test(error.name + error.message) || errors.push(error));
  t.after(async () => {
    await browser.close();
    if (errors.length > 0) throw errors[0];
  });
  return page;
}

export const named = (page, name) => page.getByRole("button", { name });

/** Presses buttons in turn, by their names. */
export async function pressAll(page, ...names) {
  const uncovered = page.locator("button:not([inert] *)");
  for (const name of names) await named(page, name).and(uncovered).last().click();
}

/** Goes from Home to a game's new-game screen: the one with this title, or else the only one. */
export const choose = (page, title = "New game") =>
  page.locator(".home").getByRole("button", { name: title, exact: true }).click();

/** Begins a game from Home, after pressing any of its settings. */
export async function newGame(page, title, ...settings) {
  await choose(page, title);
  for (const [label, value] of settings) await setting(page, label, value).click();
  await named(page, "Start the game").click();
}

export const setting = (page, label, value) =>
  page.getByRole("group", { name: label }).getByRole("button", { name: value, exact: true });

export async function resign(page) {
  await pressAll(page, "Menu", "Resign", "Resign");
  await page.locator(".reviewing").waitFor();
}

export async function goHome(page) {
  await pressAll(page, "Menu", /^Home/);
  await page.locator(".home").waitFor();
}

/** Types into the text box that is showing, and presses Enter. */
export async function enter(page, text) {
  await page.locator("input:not([readonly])").fill(text);
  await page.keyboard.press("Enter");
}

/** Waits for the person's turn, and returns false if the game ends first. */
export async function hasTurn(page) {
  await page.locator(".status[data-turn=true], .reviewing").waitFor();
  return (await page.locator(".reviewing").count()) === 0;
}

/** Does something, and waits for the answer. Focus and animation change the markup sooner than that. */
export async function changing(page, action) {
  const wordsUnless = (old) => {
    const labels = [...document.querySelectorAll("#screen .cell")].map((cell) => cell.ariaLabel);
    const words = [document.querySelector("#screen").textContent, ...labels].join("\n");
    return words !== old && words;
  };
  const before = await page.evaluate(wordsUnless);
  await action();
  await page.waitForFunction(wordsUnless, before);
}

/** Sets up a game of Ghosts. `press` works an element as a person would. */
export async function setUp(page, press) {
  await hasTurn(page);
  for (let ghost = 0; ghost < 4; ghost++) {
    await changing(page, () => press(page.locator(".cell.open[aria-label*=good]").first()));
  }
  await changing(page, () => press(page.locator(".prompt .main")));
}

/** Makes up to so many moves, with the foremost piece that can go. */
export async function advance(page, press, moves = 200) {
  for (let move = 0; move < moves && (await hasTurn(page)); move++) {
    const [buttons, targets] = [page.locator(".prompt button"), page.locator(".cell.Target")];
    const isEscaping = (await buttons.count()) > 0;
    if (!isEscaping) await changing(page, () => press(page.locator(".cell.open").first()));
    const log = await page.locator(".log").innerHTML();
    await press((isEscaping ? buttons : targets).first());
    await page.waitForFunction((old) => document.querySelector(".log")?.innerHTML !== old, log);
  }
}

/** With BLUFFKIT_SHOTS set, keeps a screenshot there. */
export async function shoot(page, name, settling = 500) {
  if (!process.env.BLUFFKIT_SHOTS) return;
  await page.waitForTimeout(settling);
  await page.screenshot({ path: path.join(process.env.BLUFFKIT_SHOTS, `${name}.png`) });
}
