// The two back ends, behind one function. Requests are answered one at a time, in order.

import { memory, warn } from "./dom.js";

/** @import { At } from "./types.js" */
/** @typedef {(request: string) => Promise<string>} Exchange */

/** The requests that are about a game in progress. */
const IN_GAME = "Look Think Hint Pick Text Mark Unmark Cancel Random Resign TakeOver".split(" ");

/** Between a phone build's back end and the page's transport: what has come, and what is to go. */
export const wire = {
  events: /** @type {Uint8Array[]} */ ([]),
  obey: /** @type {((order: Uint8Array) => void) | null} */ (null),
};

/**
 * @param {import("./types.js").Settings} settings
 * @returns {Promise<import("./types.js").Ask>}
 */
export async function connect(settings) {
  const exchange = settings.edition ? await inWorker(settings.edition) : await onServer();
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {At | undefined} The game and position in the latest answer that showed one. */
  let at;
  /** How many answers have shown something that did not follow from this page's own moves. */
  let jumps = 0;
  return (/** @type {unknown} */ request) => {
    const made = { at, jumps };
    const send = async () => {
      // A tap may follow another whose answer is still on its way, as in a drag.
      const answered = made.jumps === jumps ? at : made.at;
      const answer = unwrap(await exchange(JSON.stringify(naming(request, answered))));
      if (answer.is_stale) warn("The game had moved on, so that was not played.");
      if (answer.is_stale || (answer.at && answer.at.game !== at?.game)) jumps++;
      at = answer.at ?? at;
      return answer;
    };
    const answer = last.then(send, send);
    last = answer;
    return answer;
  };
}

/**
 * A request with the game and position that it answers, if it is about a game in progress.
 * @param {unknown} request
 * @param {At | undefined} at
 * @returns {unknown}
 */
function naming(request, at) {
  const [kind, content] = Object.entries(
    typeof request === "string" ? { [request]: null } : (request ?? {}),
  )[0] ?? [""];
  if (kind === "Remote") return { Remote: naming(content, at) };
  return at && IN_GAME.includes(kind) ? { At: { ...at, request } } : request;
}

/** @param {string} text */
function unwrap(text) {
  const answer = JSON.parse(text);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * @param {object} edition
 * @returns {Promise<Exchange>}
 */
async function inWorker(edition) {
  await claim();
  const worker = new Worker("worker.js");
  /** @type {Exchange} */
  const exchange = (request) =>
    new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("the game could not be loaded; reload the page"));
      worker.onmessage = ({ data }) => {
        if (data.warning) warn(data.warning);
        document.documentElement.dataset["wasmBytes"] = data.bytes;
        for (const order of data.orders ?? []) wire.obey?.(order);
        resolve(data.answer);
      };
      worker.postMessage({ request, events: wire.events.splice(0) });
    });
  unwrap(await exchange(JSON.stringify(edition)));
  return exchange;
}

/** Waits until no other tab has the app open, since each would write over the other's games. */
async function claim() {
  const name = new URL(".", location.href).href;
  const waiting = setTimeout(() => warn("The game is open in another tab. Close that one."), 1000);
  await new Promise((resolve) => {
    const hold = () => new Promise(() => resolve(null));
    if (navigator.locks) return navigator.locks.request(name, hold).catch(resolve);
    // Over plain HTTP there are no locks, so a tab asks until no other answers.
    const channel = new BroadcastChannel(name);
    let isTaken = true;
    channel.onmessage = ({ data }) => (isTaken ||= data === "taken");
    const asking = setInterval(() => {
      if (isTaken) channel.postMessage("anyone?");
      else {
        clearInterval(asking);
        channel.onmessage = ({ data }) => data === "anyone?" && channel.postMessage("taken");
        resolve(null);
      }
      isTaken = false;
    }, 200);
  });
  clearTimeout(waiting);
}

/** @returns {Promise<Exchange>} */
async function onServer() {
  // An invitation is no token.
  const linked = location.hash.includes("=") ? "" : location.hash.slice(1);
  let token = linked || memory.get("token") || "";
  const greeting = token ? await post("api", token, '"Hello"') : null;
  // Until the server has judged it, a link stays in the address bar for another try.
  if (linked) history.replaceState(null, "", location.pathname);
  const isRefused = greeting?.status === 401;
  if (linked && isRefused) unwrap(greeting.text);
  if (!greeting || isRefused) token = unwrap((await post("api/guest", "", "")).text).token;
  memory.set("token", token);
  return async (request) => (await post("api", token, request)).text;
}

/**
 * The server's answer. Anything else, such as a proxy's page of excuses, is thrown.
 * @param {string} path
 * @param {string} token
 * @param {string} body
 */
async function post(path, token, body) {
  try {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(path, { method: "POST", body, headers });
    const text = await response.text();
    JSON.parse(text);
    if (response.status <= 500) return { status: response.status, text };
  } catch {
    // It is the same to the person, wherever on the way it failed.
  }
  throw new Error("the server cannot be reached; your game is saved there", {
    cause: "unreachable",
  });
}
