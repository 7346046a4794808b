// The screen of a person's tells, and of how well the computer has read them.

import { chips } from "./controls.js";
import { button, make, paragraph } from "./dom.js";
import { go, turnTo } from "./router.js";
import { bar, show } from "./shell.js";
import { say, t } from "./words.js";

/** @import { App, Offer, Tells } from "./types.js" */

/**
 * @param {App} app
 * @param {Offer} game
 */
export async function showTells(app, game) {
  const found = await app.ask({ Tells: app.games.indexOf(game) });
  const games = app.games.filter((offer) => offer.has_tells);
  const titles = games.map((offer) => say(offer.title));
  const turn = (/** @type {number} */ index) => turnTo(`tells/${games[index]?.name}`);
  const none =
    found.needed > 0
      ? t("tells-needed", { count: found.needed })
      : t("tells-none", { count: found.games });
  show(
    "menu list",
    bar(t("your-tells")),
    paragraph(say(found.meaning), "faint"),
    games.length > 1 && chips(t("game"), titles, games.indexOf(game), turn),
    make("h2", {}, t("tells-found")),
    ...(found.tells.length > 0 ? found.tells.map(say) : [none]).map((tell) =>
      paragraph(tell, "tell"),
    ),
    make("h2", {}, t("tells-over-time")),
    paragraph(found.summary ? say(found.summary) : t("tells-unread")),
    ...(found.over_time.length > 0 ? chart(found.over_time) : []),
    button(t("new-game"), () => go(`new/${game.name}`)),
  );
}

/** @param {Tells["over_time"]} games */
function chart(games) {
  const columns = games.map(({ right, blind }) => {
    const [bar, line] = [make("i"), make("u")];
    bar.style.height = `${right}%`;
    line.style.bottom = `${blind}%`;
    return make("span", {}, bar, line);
  });
  const label = games.map(({ right }) => `${right}%`).join(", ");
  const scale = make("small", {}, make("span", {}, "100%"), make("span", {}, "0%"));
  return [
    make("div", { class: "chart", role: "img", "aria-label": label }, scale, ...columns),
    paragraph(t("tells-chart"), "faint"),
  ];
}
