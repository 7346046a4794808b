// The researcher's page of a study: who has agreed, how far they are, and the data.

import { post, unwrap } from "./backend.js";
import { download, linkField, pair } from "./controls.js";
import { attempt, button, fill, make, paragraph } from "./dom.js";
import { dialog, focusByKey, show } from "./shell.js";
import { dateOf, t } from "./words.js";

/** @import { Participant, Progress } from "./types.js" */

const REFRESH_MS = 5000;

/** @param {string} token */
export async function showProgress(token) {
  const ask = async (/** @type {string} */ request) =>
    unwrap((await post("api/study", token, JSON.stringify(request))).text);
  /** @type {(label: string, request: string, file: string) => HTMLElement} */
  const saving = (label, request, file) =>
    button(label, async () => download(file, [(await ask(request)).text]));
  /** @type {Progress} */
  let shown = await ask("Progress");
  const body = make("div", { class: "choice" }, ...sections(shown));
  show(
    "menu list wide",
    make("header", { class: "bar" }, make("h1", {}, shown.title)),
    paragraph(t("researcher-help"), "faint"),
    make(
      "div",
      { class: "buttons" },
      saving(t("games-csv"), "Results", "games.csv"),
      saving(t("decisions-csv"), "Decisions", "decisions.csv"),
    ),
    body,
  );
  const refresh = async () => {
    const [now, focused] = [
      await ask("Progress"),
      document.activeElement?.getAttribute("data-key"),
    ];
    if (JSON.stringify(now) === JSON.stringify(shown)) return;
    fill(body, ...sections((shown = now)));
    focusByKey(focused);
  };
  setInterval(() => document.hidden || attempt(refresh), REFRESH_MS);
}

/** @param {Progress} progress */
function sections(progress) {
  const { conditions, games, participants } = progress;
  const present = participants.filter((participant) => !participant.has_withdrawn);
  const totals = conditions.map((condition, index) => {
    const played = present.reduce((sum, participant) => sum + (participant.played[index] ?? 0), 0);
    return pair(condition, t("games-of", { played, games: games * present.length }), null);
  });
  const agreed = present.filter((participant) => participant.consented !== null).length;
  return [
    make("h2", {}, t("conditions")),
    ...totals,
    make("h2", {}, t("participants", { agreed, count: participants.length })),
    ...participants.map((participant) => card(progress, participant)),
  ];
}

/**
 * @param {Progress} progress
 * @param {Participant} participant
 */
function card({ conditions, games }, participant) {
  const { name, consented, order, played, is_playing, token } = participant;
  if (participant.has_withdrawn) return pair(name, t("has-withdrawn"), null);
  const link = new URL(`#${token}`, location.href).href;
  const showLink = () => dialog(name, [paragraph(t("participant-link")), linkField(link)]);
  const consent = consented === null ? t("not-agreed") : t("agreed", { date: dateOf(consented) });
  const parts = order.map((condition) => {
    const done = played[conditions.indexOf(condition)] ?? 0;
    const meter = make("progress", {
      value: String(done),
      max: String(games),
      "aria-hidden": "true",
    });
    return make("span", {}, `${condition}: ${t("games-of", { played: done, games })}`, meter);
  });
  const element = button("", showLink, { class: "participant", "data-key": name });
  const state = is_playing ? `${consent} · ${t("is-playing")}` : consent;
  element.append(make("span", {}, make("b", {}, name), " ", make("small", {}, state)), ...parts);
  return element;
}
