// The page's words in the person's language. `bluffkit-language` compiles them from Fluent files.

import { memory } from "./memory.js";

/** @import { Piece, Settings, Words } from "./types.js" */
/** @typedef {Record<string, string | number>} Values */

/** Longer texts are left as they are, since each run of their sentences is tried. */
const LONGEST = 2000;
/** A variable never spans two sentences. */
const VARIABLE = "((?:(?!\\. ).)+?)";

export let language = "en";
/** @type {Words["messages"]} */
let messages = {};
/** @type {{id: string, pattern: RegExp, variables: string[]}[]} */
let sentences = [];
/** @type {Map<string, string>} The log is drawn again with every move. */
const translated = new Map();

/**
 * Takes the language that the person chose, or else the first of their browser's that there is.
 * @param {Settings} settings
 */
export async function loadWords({ languages }) {
  const base = (/** @type {string} */ tag) => tag.split("-")[0];
  const tags = Object.keys(languages);
  const found = [memory.get("language") ?? "", ...navigator.languages].flatMap((wanted) =>
    wanted in languages ? [wanted] : tags.filter((tag) => base(tag) === base(wanted)),
  );
  const chosen = found[0] ?? "en";
  /** @type {(tag: string) => Promise<Words>} */
  const read = async (tag) => (await fetch(`words/${tag}.json`)).json();
  const files = await Promise.all([...new Set(["en", chosen])].map(read));
  document.documentElement.lang = language = chosen;
  messages = Object.assign({}, ...files.map((file) => file.messages));
  sentences = (files.at(-1)?.sentences ?? []).map(([id, pieces]) => {
    const parts = pieces.map((piece) => (typeof piece === "string" ? literal(piece) : VARIABLE));
    const variables = pieces.flatMap((piece) =>
      typeof piece === "string" ? [] : ["variable" in piece ? piece.variable : ""],
    );
    return { id, pattern: new RegExp(`^${parts.join("")}$`, "i"), variables };
  });
  translated.clear();
}

/**
 * A pattern that matches just this text.
 * @param {string} text
 */
export function literal(text) {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/**
 * One of the page's own messages.
 * @param {string} id
 * @param {Values} values
 */
export function t(id, values = {}) {
  return format(messages[id] ?? [id], values, [id]);
}

/**
 * @param {Piece[]} pieces
 * @param {Values} values
 * @param {string[]} within The messages that are being formatted, which may not hold themselves.
 * @returns {string}
 */
function format(pieces, values, within) {
  const text = (/** @type {Piece} */ piece) => {
    if (typeof piece === "string") return piece;
    if ("variable" in piece) return values[piece.variable] ?? "";
    if ("message" in piece) {
      const inner = within.includes(piece.message) ? [] : messages[piece.message];
      return format(inner ?? [], values, [...within, piece.message]);
    }
    const key = format([piece.by], values, within);
    const plural = /^\d+$/.test(key) ? new Intl.PluralRules(language).select(Number(key)) : key;
    const { variants, usual } = piece;
    const chosen = [key, plural, usual].find((name) => Object.hasOwn(variants, name));
    return format(variants[chosen ?? usual] ?? [], values, within);
  };
  return pieces.map(text).join("");
}

/**
 * What a game or the back end says in English, with each run of sentences that has a message
 * replaced by it.
 * @param {string} text
 */
export function say(text) {
  if (sentences.length === 0) return text;
  const known = translated.get(text) ?? text.split("\n").map(sayLine).join("\n");
  translated.set(text, known);
  return known;
}

/**
 * @param {string} line
 * @returns {string}
 */
function sayLine(line) {
  const ends = [...[...line.matchAll(/[.!] /g)].map((found) => found.index + 1), line.length];
  let [first, end = 0] = [line.slice(0, ends[0]), ends[0]];
  for (const candidate of line.length <= LONGEST ? ends : []) {
    const known = sayWhole(line.slice(0, candidate));
    if (known !== null) [first, end] = [known, candidate];
  }
  return end === line.length ? first : `${first} ${sayLine(line.slice(end + 1))}`;
}

/**
 * @param {string} text
 * @returns {string | null}
 */
function sayWhole(text) {
  const sentence = sentences.find(({ pattern }) => pattern.test(text));
  if (!sentence) return null;
  const found = sentence.pattern.exec(text) ?? [];
  const values = sentence.variables.map((variable, nth) => {
    const value = found[nth + 1] ?? "";
    // A person's name is never translated.
    return [variable, (variable !== "name" && sayWhole(value)) || value];
  });
  return t(sentence.id, Object.fromEntries(values));
}

/**
 * Such as "Ann, Bo and Cy".
 * @param {string[]} items
 */
export function listed(items) {
  const last = items.at(-1) ?? "";
  const others = items.slice(0, -1).join(t("list-comma"));
  return others ? t("list", { others, last }) : last;
}

/** @param {number} seconds Since 1970. */
export function dateOf(seconds) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return new Date(1000 * seconds).toLocaleString(locale.replace(/@.*/, ""), style);
}
