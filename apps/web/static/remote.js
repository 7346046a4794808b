// Choosing how to play with another device, and pairing with it.

import { attempt, button, make, paragraph } from "./dom.js";
import { become } from "./settings.js";
import { askText, bar, dialog, show } from "./shell.js";
import { Visit, report } from "./visit.js";

/** @import { App } from "./types.js" */

/**
 * @param {App} app
 * @param {number} game The one to host.
 * @param {string} invitation The end of a link that was opened, such as `#join=ABC234`.
 */
export async function showRemote(app, game, invitation = "") {
  app.hello = await app.ask("Hello");
  const { links = [], kept = null } = app.hello.remote ?? {};
  // Bluetooth's chooser must open straight from a tap, with no wait for a file.
  const radio =
    links.includes("bluetooth") && navigator.bluetooth && (await import("./bluetooth.js"));
  const back = () => showRemote(app, game).catch(app.home);
  const relay = async (/** @type {string | null} */ address) => {
    const transport = app.settings.edition
      ? new (await import("./websocket.js")).Relayed(report)
      : null;
    const visit = new Visit(app, transport, back);
    await visit.open(game, "websocket", address);
    if (address !== null) return;
    const code = transport?.code ?? visit.address;
    await visit.invite(
      "The other player opens this link, or types the code.",
      `#join=${code}`,
      make("p", { class: "code" }, code),
    );
  };
  const invite = async () => {
    const transport = new (await import("./webrtc.js")).Nearby(report);
    const [visit, text] = [new Visit(app, transport, back), await transport.invite()];
    const accept = (/** @type {string} */ link) => transport.accept(bare(link));
    // A phone's camera opens the answer in a new tab, which passes it on.
    visit.channel.onmessage = ({ data }) => attempt(() => accept(data));
    await visit.open(game, "webrtc", null);
    const paste = button("Paste their answer", () =>
      askText("Their answer", "The link that their phone shows", "", accept),
    );
    await visit.invite(
      "The other phone scans or opens this, and shows an answer for you to scan or paste.",
      `#pair=${text}`,
      paste,
      button("Make a new invitation", () => {
        visit.back = invite;
        return visit.leave();
      }),
    );
  };
  const answer = async (/** @type {string} */ link) => {
    const transport = new (await import("./webrtc.js")).Nearby(report);
    const text = await transport.answer(bare(link));
    const visit = new Visit(app, transport, back);
    await visit.invite("Now the host scans this answer, or pastes its link.", `#answer=${text}`);
    while (transport.state === "pairing") await new Promise((done) => setTimeout(done, 200));
    if (transport.state !== "unpaired") await visit.open(game, "webrtc", "paired");
  };
  const byRadio = async () => {
    if (!radio) return;
    const transport = new radio.Radio(report);
    const name = await transport.choose();
    await new Visit(app, transport, back).open(game, "bluetooth", name);
  };
  const giveUp = async (/** @type {string} */ next) => {
    await app.ask({ Remote: "Discard" });
    await showRemote(app, game, next);
  };
  /** Takes a code or either kind of link, whichever box it was put in. */
  const follow = (text = invitation) => {
    const transport = text.includes("#pair=") || bare(text).length > 20 ? "webrtc" : "websocket";
    if (!links.includes(transport))
      throw new Error("that is for another app; open the link itself");
    return transport === "webrtc" ? answer(text) : relay(bare(text).replace(/[\s-]/g, ""));
  };

  const [mayHost, mayJoin] = [kept?.is_host ?? true, !kept?.is_host];
  const title = app.hello.games[game]?.title;
  const rename = (/** @type {string} */ name) =>
    become(app, name).then(() => showRemote(app, game));
  const askName = () =>
    askText("Who is playing?", "Each name has its own games", app.hello.player, rename);
  const typeCode = () =>
    askText("The host's code", "Six letters and digits, or the whole link", "", follow);
  const pasteLink = () =>
    askText("The invitation", "The link that the host's phone shows", "", follow);
  /** @type {(link: string, heading: string, ...rows: import("./dom.js").Child[]) => import("./dom.js").Child[]} */
  const section = (link, heading, ...rows) =>
    links.includes(link) && rows.some(Boolean) ? [make("h2", {}, heading), ...rows] : [];
  const erase = () =>
    dialog(
      "Give up that game?",
      [paragraph("It counts as a loss.")],
      [["Give it up", () => giveUp("")]],
      "Keep it",
    );
  show(
    "menu list",
    bar(app, "Play on two devices"),
    paragraph(
      kept
        ? `Your game with ${kept.others} goes on once you are linked again.`
        : `The other player sees you as ${app.hello.player}.`,
    ),
    !kept && app.hello.is_private && button("Go by another name", askName),
    ...section(
      "websocket",
      "Through this server",
      mayHost && button(kept ? "Wait here again" : `Host ${title}`, () => relay(null)),
      kept && mayJoin && button("Call the host again", () => relay("")),
      mayJoin && button("Join with a code", typeCode),
    ),
    ...section(
      "webrtc",
      "On the same Wi-Fi, with no server",
      mayHost && button("Invite a phone", invite),
      mayJoin && button("Paste an invitation", pasteLink),
    ),
    ...section(
      "bluetooth",
      "Bluetooth",
      mayJoin &&
        (radio
          ? button("Join a Linux computer", byRadio)
          : paragraph("This browser has none; Chrome on Android does.", "faint")),
    ),
    kept && button("Give up that game", erase),
  );
  if (!invitation) return;
  if (!kept) return follow();
  /** @type {[string, () => unknown][]} */
  const resume = mayJoin ? [["Go on with that game", () => follow()]] : [];
  dialog(
    `You have a game with ${kept.others}`,
    [],
    [...resume, ["Give it up as lost, and join", () => giveUp(invitation)]],
    "Cancel",
  );
}

/**
 * The text of an invitation or an answer, without the link around it.
 * @param {string} link
 */
function bare(link) {
  return link.trim().replace(/.*#\w+=/, "");
}
