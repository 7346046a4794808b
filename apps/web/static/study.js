// A participant's home screen: their consent, their next game, and the way to withdraw.

import { button, make, paragraph } from "./dom.js";
import { emblem } from "./look.js";
import { memory } from "./memory.js";
import { redraw } from "./router.js";
import { languageChoice } from "./settings.js";
import { confirm, show, showRules } from "./shell.js";
import { begin } from "./table.js";
import { say, t } from "./words.js";

/** @import { App, Study } from "./types.js" */

/**
 * @param {App} app
 * @param {Study} study
 */
export function showStudy(app, { consent, has_consented, games }) {
  const [[game], { played, unfinished, player }] = [app.games, app.status];
  if (!game) throw new Error("there is no game on offer");
  const title = make("h1", {}, say(app.settings.title));
  const withdraw = async () => {
    await app.ask("Withdraw");
    memory.set("token", "");
    show("menu cover", title, paragraph(t("withdrawn")));
  };
  const ask = () =>
    confirm(t("withdraw-question"), t("withdraw-help"), [t("withdraw-yes"), withdraw]);
  const foot = [
    paragraph(t("participant", { name: player }), "faint"),
    languageChoice(app.settings),
    button(t("withdraw"), ask, { class: "quiet" }),
  ];
  if (!has_consented) {
    const lines = consent.split("\n").map((line) => paragraph(say(line)));
    const agree = button(t("consent"), () => app.ask("Consent").then(redraw));
    return show("menu home", title, ...lines, agree, ...foot);
  }
  const isPlaying = unfinished.length > 0;
  const label = t(isPlaying ? "study-resume" : "study-start", { number: played + 1, games });
  const start = () => begin(app, { game: 0 }, played === 0);
  show(
    "menu home",
    emblem(game, "crest"),
    title,
    played < games ? button(label, start, { class: "main" }) : paragraph(t("study-over")),
    button(t("rules"), () => showRules(game), { "data-command": "rules" }),
    ...foot,
  );
}
