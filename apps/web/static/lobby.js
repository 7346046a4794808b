// The screen before a table's first game: the invitation, and who has come.

import { linkField, pair } from "./controls.js";
import { announce, attempt, button, byId, capital, fill, make, paragraph } from "./dom.js";
import { computerName, nameOf, personName, seatLabel } from "./players.js";
import { askToLeave, changeWay } from "./remote.js";
import { home } from "./router.js";
import { askText, bar, dialog, focusByKey, focusIn, footer, rulesButton, show } from "./shell.js";
import { say, t } from "./words.js";

/** @import { Choice } from "./shell.js" */
/** @import { Game, Link, Sitter } from "./types.js" */
/** @import { Visit } from "./visit.js" */

export class Lobby {
  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    /** The end of the link that pairs this phone with another: an invitation, or an answer to one. */
    this.pairing = "";
    this.channel = new BroadcastChannel("bluffkit");
    this.status = make("p", { class: "status", role: "status" });
    this.invitation = make("div", { class: "invitation" });
    this.seats = make("div", { class: "choice" });
    this.foot = footer();
    /** @type {Map<HTMLElement, string>} What each part was drawn from. */
    this.drawn = new Map();
    this.title = "";
  }

  /** Makes what another phone needs to pair with this one, if that is how they link. */
  async prepare() {
    const { transport, plan } = this.visit;
    if (!transport?.invite || !transport.answer) return;
    if (plan.address === null) {
      this.pairing = `#pair=${await transport.invite()}`;
      // A phone's camera opens the answer in a new tab, which passes it on.
      this.channel.onmessage = ({ data }) => attempt(() => this.accept(data));
    } else if (plan.address) {
      this.pairing = `#answer=${await transport.answer(plan.address)}`;
      // An invitation pairs only once.
      this.visit.note({ address: "" });
    }
  }

  /**
   * Takes a guest's answer, and makes an invitation for the next.
   * @param {string} link
   */
  async accept(link) {
    if (await this.visit.transport?.accept?.(link.trim().replace(/.*#\w+=/, "")))
      await this.prepare();
  }

  close() {
    this.channel.close();
  }

  /**
   * @param {Link} link
   * @param {boolean} isNew
   */
  draw(link, isNew) {
    const { game, transport } = this.visit;
    const title = game ? say(game.title) : t("table");
    const isFresh = isNew || title !== this.title;
    this.title = title;
    const words = [say(link.presence.status), capital(say(transport?.trouble ?? ""))];
    const end = this.linkEnd(link);
    // No host can be reached before it has this phone's answer.
    const status = end.startsWith("#answer") ? "" : words.filter(Boolean).join(" ");
    if (this.status.textContent !== status) this.status.textContent = status;
    const focused = document.activeElement?.getAttribute("data-key");
    const radioCode = this.visit.plan.way === "bluetooth" ? link.confirm : null;
    this.update(this.invitation, [title, end, radioCode], () =>
      radioCode ? this.question(radioCode) : end ? this.invite(end, link) : [],
    );
    const { code } = this.visit;
    this.update(this.seats, [title, link.seats, code, link.is_shut_out], () =>
      game ? this.seating(game, link) : [],
    );
    const mayNowStart = this.update(this.foot, [title, link.is_host, link.may_start], () =>
      this.buttons(link),
    );
    if (isFresh) {
      const heading = bar(title, game && rulesButton(game));
      show("menu list lobby", heading, this.status, this.invitation, this.seats, this.foot);
    } else if (mayNowStart && link.may_start) focusIn(this.foot);
    else if (!focusByKey(focused) && radioCode) focusIn(byId("screen"));
  }

  /**
   * Draws a part again if what it shows has changed, and returns whether it had.
   * @param {HTMLElement} part
   * @param {unknown} source
   * @param {() => import("./dom.js").Child[]} content
   */
  update(part, source, content) {
    const text = JSON.stringify([source, t("link")]);
    if (this.drawn.get(part) === text) return false;
    this.drawn.set(part, text);
    fill(part, ...content());
    return true;
  }

  /**
   * The end of the link that this screen should show, if any.
   * @param {Link} link
   */
  linkEnd({ is_host, seats, number }) {
    const { plan, transport } = this.visit;
    if (!is_host) return transport?.state === "pairing" ? this.pairing : "";
    const isFull = number === 0 && seats?.every((seat) => seat.player);
    return isFull ? "" : this.pairing || (plan.code ? `#join=${plan.code}` : "");
  }

  /**
   * @param {string} end
   * @param {Link} link
   */
  invite(end, { is_host }) {
    const { app, plan } = this.visit;
    const [url, kind] = [new URL(end, location.href).href, end.slice(1, end.indexOf("="))];
    const canvas = make("canvas", { class: kind, role: "img", "aria-label": t("qr-code") });
    attempt(async () => paintCode(canvas, await app.ask({ Remote: { Picture: url } })));
    const paste = () =>
      askText(t("their-answer"), t("their-answer-help"), "", (text) => this.accept(text));
    const other = plan.way === "webrtc" ? "websocket" : "webrtc";
    const hasOther = is_host && app.status.remote?.links.includes(other);
    const isLocal = kind === "join" && ["localhost", "127.0.0.1"].includes(location.hostname);
    const code = make(
      "p",
      {},
      make("small", {}, t("table-code")),
      make("b", { class: "code" }, plan.code),
    );
    return [
      paragraph(t(`invite-${kind}`)),
      make("div", { class: "codes" }, canvas, kind === "join" && code),
      linkField(url),
      isLocal && paragraph(t("local-address"), "faint"),
      kind === "pair" && button(t("paste-answer"), paste),
      hasOther && button(t(`use-${other}`), () => changeWay(app, other), { class: "quiet" }),
    ];
  }

  /** @param {NonNullable<Link["confirm"]>} confirmation */
  question({ name, code }) {
    const answer = (/** @type {boolean} */ isSame) => () =>
      this.visit.send({ Confirm: [code, isSame] });
    const words = t("same-code", { name: personName(name) });
    announce(`${words} ${code}`);
    return [
      make("p", { class: "code" }, code),
      paragraph(words),
      button(t("same-code-yes"), answer(true), { class: "main" }),
      button(t("same-code-no"), answer(false)),
    ];
  }

  /**
   * @param {Game} game
   * @param {Link} link
   */
  seating(game, { seats, is_host, number, is_shut_out }) {
    const rows = (seats ?? []).map(({ player }, at) => {
      const who = player ? nameOf(player) : t("seat-open");
      const row = pair(seatLabel(game, at), who, is_host ? () => this.askAbout(game, at) : null);
      row.classList.toggle("vacant", !player);
      return row;
    });
    const guests = (seats ?? []).flatMap(({ player, code }) =>
      player && code ? [`${nameOf(player)}: ${code}`] : [],
    );
    const codes = is_host ? guests.join(", ") : !is_shut_out && this.visit.code;
    return [
      rows.length > 0 && make("h2", {}, t("seats")),
      ...rows,
      paragraph(this.visit.trust(), "faint"),
      codes && number === 0 && paragraph(t("safety-codes", { codes }), "faint"),
    ];
  }

  /**
   * Offers the host the changes that can be made to a seat.
   * @param {Game} game
   * @param {number} at
   */
  askAbout(game, at) {
    const { visit } = this;
    const [seats, { lineup }] = [visit.link?.seats ?? [], visit.plan];
    const sitters = [...(lineup?.seats ?? [])];
    /** @type {(request: import("./types.js").Remote, changes: [number, Sitter | undefined][]) => () => Promise<void>} */
    const change = (request, changes) => async () => {
      await visit.send(request);
      changes.forEach(([seat, sitter]) => sitter && (sitters[seat] = sitter));
      if (lineup) visit.note({ lineup: { ...lineup, seats: sitters } });
    };
    const reseat = (/** @type {Sitter} */ sitter) =>
      change({ Reseat: [at, sitter] }, [[at, sitter]]);
    /** @type {(Choice | false)[]} */
    const swaps = seats.map(({ player }, other) => {
      const who = { name: player ? nameOf(player) : t("seat-open"), seat: seatLabel(game, other) };
      const swap = change({ Swap: [at, other] }, [
        [at, sitters[other]],
        [other, sitters[at]],
      ]);
      return other !== at && [t("swap-with", who), swap];
    });
    const player = seats[at]?.player;
    const levels = visit.app.games.find(({ name }) => name === game.name)?.opponents ?? [];
    /** @type {Choice[]} */
    const computers = levels.map((level, index) => [
      computerName(level),
      reseat({ Computer: index }),
    ]);
    const isComputer = Boolean(player) && player?.agent !== null;
    const guests = seats.filter(
      (seat) => !seat.player?.is_you && (seat.player?.agent ?? null) === null,
    );
    const mayFill = isComputer || (!player?.is_you && guests.length > 1);
    dialog(
      seatLabel(game, at),
      [],
      [...swaps, isComputer && [t("sitter-guest"), reseat("Guest")], ...(mayFill ? computers : [])],
      t("cancel"),
    );
  }

  /** @param {Link} link */
  buttons({ is_host, may_start, number }) {
    const { visit } = this;
    const start = button(t("start-game"), () => visit.send("Start"), { class: "main" });
    start.disabled = !may_start;
    const toGame = () => {
      visit.isInviting = false;
      return visit.draw();
    };
    if (number > 0) return [button(t("back-to-game"), toGame)];
    return [
      button(t("leave-table"), () => askToLeave(visit.app, () => visit.app.visit || home())),
      is_host && start,
    ];
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, dots: string}} code
 */
function paintCode(canvas, { width, dots }) {
  canvas.width = canvas.height = width;
  const pen = canvas.getContext("2d");
  [...dots].forEach(
    (dot, at) => dot === "1" && pen?.fillRect(at % width, Math.floor(at / width), 1, 1),
  );
}
