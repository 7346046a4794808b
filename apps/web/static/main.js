// Starts the page: its settings, its back end, and the first screen.

import { connect } from "./backend.js";
import { attempt, button, byId, make, memory, paragraph } from "./dom.js";
import { listen } from "./keys.js";
import { dress } from "./look.js";
import { showHome } from "./menus.js";
import { show } from "./shell.js";
import { play } from "./table.js";

async function start() {
  /** @type {import("./types.js").Settings} */
  const settings = await (await fetch("app.json")).json();
  document.title = settings.title;
  document.body.classList.toggle("keypad", settings.is_keypad);
  dress(settings);
  listen(settings);
  const link = make("input", { readonly: "", value: location.href, "aria-label": "Answer" });
  const advice =
    "If the invitation is open in this browser, close this tab. If not, paste this there.";
  if (passesAnswer()) return show("menu", paragraph(advice), link);
  if (settings.edition && (await isUpdating())) return;
  const invitation = /^#(join|pair)=/.test(location.hash) ? location.hash : "";
  // Another link, opened in this tab, changes nothing but the hash.
  addEventListener("hashchange", () => passesAnswer() || location.reload());
  const [ask, name] = [await connect(settings), memory.get("name")];
  /** @type {import("./types.js").App} */
  const app = {
    ask,
    settings,
    hello: await ask(settings.edition && name ? { Name: name } : "Hello"),
    async home() {
      try {
        app.hello = await ask("Hello");
      } finally {
        showHome(app);
      }
    },
    play(move, isGuided) {
      // Browsers are likelier to grant this in answer to a tap.
      if (settings.edition && isGuided !== undefined)
        navigator.storage?.persist?.().catch(() => false);
      return play(app, move, isGuided);
    },
  };
  if (invitation) history.replaceState(null, "", location.pathname);
  showHome(app);
  if (!invitation && app.hello.unfinished.length > 0) await app.play("Look");
  if (settings.edition) await navigator.serviceWorker?.register("offline.js").catch(() => null);
  if (invitation && !app.hello.remote)
    throw new Error("there are no games with other devices here");
  if (invitation) await (await import("./remote.js")).showRemote(app, 0, invitation);
}

/** Hands another phone's answer to the tab that invited it, if that is what this link is. */
function passesAnswer() {
  if (!location.hash.startsWith("#answer=")) return false;
  new BroadcastChannel("bluffkit").postMessage(location.hash);
  history.replaceState(null, "", location.pathname);
  return true;
}

/** Changes to a version that was fetched last time, before anything of this one is in use. */
async function isUpdating() {
  const waiting = (await navigator.serviceWorker?.getRegistration().catch(() => null))?.waiting;
  if (!waiting || !navigator.serviceWorker.controller) return false;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
  return true;
}

attempt(() =>
  start().catch((error) => {
    const retry = button("Try again", () => location.reload(), { class: "main" });
    if (!byId("screen").querySelector("button")) show("menu", retry);
    throw error;
  }),
);
