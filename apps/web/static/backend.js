// The two back ends, behind one function. Requests are answered one at a time, in order.

import { unwarn, warn } from "./dom.js";
import { memory } from "./memory.js";
import { isLink } from "./router.js";
import { t } from "./words.js";

/** @import { At } from "./types.js" */
/** @typedef {(request: string) => Promise<string>} Exchange */

/** The requests that are about a game in progress. */
const IN_GAME = "Look Think Hint Pick Text Mark Unmark Cancel Random Resign TakeOver".split(" ");
/** How often a server that is away is looked for. */
const SEARCH_MS = 1500;

/** Between a phone build's back end and the page's transport: what has come, and what is to go. */
export const wire = {
  events: /** @type {Uint8Array[]} */ ([]),
  obey: /** @type {((order: Uint8Array) => void) | null} */ (null),
};

let isServerAway = false;

/**
 * @param {import("./types.js").Settings} settings
 * @returns {Promise<import("./types.js").Ask>}
 */
export async function connect(settings) {
  const exchange = settings.edition ? await inWorker(settings.edition) : await onServer();
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * For the game on this device and the one at a table: the position in the latest answer that showed
   * one, and how many answers have shown something that did not follow from this page's own moves.
   * @type {Record<"local" | "remote", {at?: At, jumps: number}>}
   */
  const seen = { local: { jumps: 0 }, remote: { jumps: 0 } };
  return (/** @type {unknown} */ request) => {
    const now = seen[parts(request)[0] === "Remote" ? "remote" : "local"];
    const made = { ...now };
    const send = async () => {
      // A tap may follow another whose answer is still on its way, as in a drag.
      const answered = made.jumps === now.jumps ? now.at : made.at;
      const answer = unwrap(await exchange(JSON.stringify(naming(request, answered))));
      if (answer.is_stale) warn(t("stale"));
      if (answer.is_stale || (answer.at && answer.at.game !== now.at?.game)) now.jumps++;
      now.at = answer.at ?? now.at;
      return answer;
    };
    const answer = last.then(send, send);
    last = answer;
    return answer;
  };
}

/**
 * @param {unknown} request
 * @returns {[kind: string, content?: unknown]}
 */
function parts(request) {
  return typeof request === "string" ? [request] : (Object.entries(request ?? {})[0] ?? [""]);
}

/**
 * A request with the game and position that it answers, if it is about a game in progress.
 * @param {unknown} request
 * @param {At | undefined} at
 * @returns {unknown}
 */
function naming(request, at) {
  const [kind, content] = parts(request);
  if (kind === "Remote") return { Remote: naming(content, at) };
  return at && IN_GAME.includes(kind) ? { At: { ...at, request } } : request;
}

/** @param {string} text */
export function unwrap(text) {
  const answer = JSON.parse(text);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * Only one tab can have the games. It is the newest, since a phone freezes the others, and they could
 * not give way when an invitation is opened.
 * @param {object} edition
 * @returns {Promise<Exchange>}
 */
async function inWorker(edition) {
  const worker = new Worker("worker.js");
  const tabs = new BroadcastChannel(new URL(".", location.href).href);
  const giveWay = () => {
    worker.terminate();
    tabs.close();
    dispatchEvent(new Event("displaced"));
  };
  tabs.onmessage = giveWay;
  tabs.postMessage("opened");
  /** @type {Exchange} */
  const exchange = (request) =>
    new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("the game could not be loaded; reload the page"));
      worker.onmessage = ({ data }) => {
        if (data.trouble === "taken") return giveWay();
        if (data.trouble) warn(t(`storage-${data.trouble}`));
        document.documentElement.dataset["wasmBytes"] = data.bytes;
        for (const order of data.orders ?? []) wire.obey?.(order);
        resolve(data.answer);
      };
      worker.postMessage({ request, events: wire.events.splice(0) });
    });
  unwrap(await exchange(JSON.stringify(edition)));
  return exchange;
}

/** @returns {Promise<Exchange>} */
async function onServer() {
  // An invitation is no token.
  const linked = isLink() && !location.hash.includes("=") ? location.hash.slice(1) : "";
  let token = linked || memory.get("token") || "";
  const greeting = token ? await post("api", token, '"Status"') : null;
  // Until the server has judged it, a link stays in the address bar for another try.
  if (linked) history.replaceState(null, "", location.pathname);
  const isRefused = greeting?.status === 401;
  if (linked && isRefused) unwrap(greeting.text);
  if (!greeting || isRefused) token = unwrap((await post("api/guest", "", "")).text).token;
  if (token !== memory.get("token")) memory.set("table", "");
  memory.set("token", token);
  return async (request) => (await post("api", token, request)).text;
}

/**
 * The server's answer. Anything else, such as a proxy's page of excuses, is thrown, and the person is
 * told until the server is back.
 * @param {string} path
 * @param {string} token
 * @param {string} body
 */
export async function post(path, token, body) {
  const answer = await tryPost(path, token, body);
  if (answer) return answer;
  warn(t("unreachable"));
  if (!isServerAway) awaitServer();
  throw new Error("the server cannot be reached", { cause: "unreachable" });
}

/** @type {(path: string, token: string, body: string) => Promise<{status: number, text: string} | null>} */
async function tryPost(path, token, body) {
  try {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(path, { method: "POST", body, headers });
    const text = await response.text();
    JSON.parse(text);
    return response.status <= 500 ? { status: response.status, text } : null;
  } catch {
    // It is the same to the person, wherever on the way it failed.
    return null;
  }
}

async function awaitServer() {
  isServerAway = true;
  do await new Promise((done) => setTimeout(done, SEARCH_MS));
  while (!(await tryPost("api", "", "")));
  isServerAway = false;
  unwarn(t("unreachable"));
  dispatchEvent(new Event("reconnected"));
}
