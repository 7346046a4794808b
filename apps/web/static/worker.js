// Runs app.wasm off the page's thread, and keeps its slots in IndexedDB.

const STORE = "slots";
/** The key, beside the slots' names, under which the newest tab marks the store as its own. */
const OWNER = 0;
const THIS_TAB = Math.random();
const TROUBLES = new Map([
  ["QuotaExceededError", "full"],
  ["Taken", "taken"],
]);
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Map<string, Uint8Array>} */
const slots = new Map();
/**
 * The slots that the database does not have yet.
 * @type {Set<string>}
 */
const unsaved = new Set();
/** @type {Uint8Array} What the back end will take next. */
let ready = new Uint8Array();
let answer = "";
/** @type {Uint8Array[]} What the page's transport is to do, once the changes are stored. */
const orders = [];
/** @type {IDBDatabase | null} */
let database = null;
/** Whether the slots began with all that the database had. */
let isLoaded = false;
/** @type {unknown} The mark that this tab found. It stays if the storage was too full for a new one. */
let lastOwner;
/** @type {{memory: WebAssembly.Memory, answer(length: number): void, deliver(length: number): void}} */
let backEnd;

/** @type {(at: number, length: number) => Uint8Array} */
const bytes = (at, length) => new Uint8Array(backEnd.memory.buffer, at, length);

/** @type {Record<string, (a: number, b: number, c: number, d: number) => unknown>} */
const host = {
  now_ms: () => performance.now(),
  date_ms: () => Date.now(),
  take: (to) => bytes(to, ready.length).set(ready),
  draw: (length) => (ready = crypto.getRandomValues(new Uint8Array(length))),
  get(name, length) {
    const slot = slots.get(decoder.decode(bytes(name, length)));
    return slot ? (ready = slot).length : -1;
  },
  put(at, length, content, count) {
    const name = decoder.decode(bytes(at, length));
    slots.set(name, bytes(content, count).slice());
    unsaved.add(name);
  },
  reply: (text, length) => (answer = decoder.decode(bytes(text, length))),
  transmit: (order, length) => orders.push(bytes(order, length).slice()),
};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect() {
  const opening = indexedDB.open(`bluffkit ${new URL(".", location.href).pathname}`, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return result(opening).then((opened) => {
    // Whatever is clearing the site's data would wait for this connection for ever.
    opened.onversionchange = () => opened.close();
    return opened;
  });
}

async function load() {
  const opened = await connect();
  const store = opened.transaction(STORE, "readwrite").objectStore(STORE);
  const [names, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  store.put(THIS_TAB, OWNER);
  names.forEach((name, index) => {
    if (name === OWNER) lastOwner = contents[index];
    else slots.set(String(name), contents[index]);
  });
  [database, isLoaded] = [opened, true];
}

/** Browsers cut the connection when a phone is short of memory, and when storage is cleared. */
async function reconnect() {
  database?.close();
  database = null;
  const opened = await connect();
  const count = await result(
    opened.transaction(STORE).objectStore(STORE).count(IDBKeyRange.lowerBound("")),
  );
  if (count === 0) slots.forEach((_, name) => unsaved.add(name));
  // Nothing is written over games that could not be read.
  if (count === 0 || isLoaded) [database, isLoaded] = [opened, true];
  else opened.close();
}

/** Writes every change in one transaction, unless a newer tab has opened the store. */
async function write() {
  if (!database) throw new Error("storage is blocked");
  const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
  const store = transaction.objectStore(STORE);
  if (![THIS_TAB, lastOwner, undefined].includes(await result(store.get(OWNER))))
    throw new DOMException("a newer tab has the games", "Taken");
  store.put(THIS_TAB, OWNER);
  unsaved.forEach((name) => store.put(slots.get(name), name));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  unsaved.clear();
}

/** Changes that a new connection cannot write either are tried again with the next. */
async function save() {
  if (unsaved.size > 0) await write().catch(() => reconnect().then(write));
}

async function start() {
  const code = fetch("app.wasm").then((response) => response.arrayBuffer());
  await load()
    .catch(load)
    .catch(() => slots.clear());
  const { instance } = await WebAssembly.instantiate(await code, { host });
  backEnd = /** @type {typeof backEnd} */ (instance.exports);
}

const started = start();
let hasWarned = false;
/** @type {string | null} Why the back end stopped for good, if it has. */
let failure = null;

onmessage = async ({ data }) => {
  try {
    await started;
    if (failure) throw new Error(failure);
    answer = "";
    for (ready of data.events) backEnd.deliver(ready.length);
    ready = encoder.encode(data.request);
    backEnd.answer(ready.length);
  } catch (error) {
    failure ??= `${answer ? JSON.parse(answer).error : error}; reload the page to go on`;
    return postMessage({ answer: JSON.stringify({ error: failure }) });
  }
  const cause = await save().then(
    () => null,
    (error) => TROUBLES.get(error?.name) ?? "blocked",
  );
  postMessage({
    answer,
    orders: orders.splice(0),
    bytes: backEnd.memory.buffer.byteLength,
    trouble: (!hasWarned || cause === "taken") && cause,
  });
  hasWarned = cause !== null;
};
