// What the players of a game are called.

import { capital } from "./dom.js";
import { listed, literal, say, t } from "./words.js";

/** @import { Player } from "./types.js" */

/** What the back end calls someone who has given no name. */
const STAND_IN = /^(player|Someone|(Friend|Guest) [\da-f]+)$/;

/**
 * An agent's label, such as `level 3`, as a player reads it.
 * @param {string} agent
 */
export function levelName(agent) {
  const level = /^level (\d+)$/.exec(agent)?.[1];
  return level ? t("level", { level }) : agent === "adaptive" ? t("adaptive") : say(agent);
}

/**
 * @param {string} agent Empty if it is not to be told.
 * @param {number} count
 */
export function computerName(agent, count = 1) {
  const computers = t("computers", { count });
  return agent ? t("computers-at", { computers, level: levelName(agent) }) : computers;
}

/** @param {string} name */
export function isGiven(name) {
  return !STAND_IN.test(name);
}

/** @param {string} name */
export function personName(name) {
  return isGiven(name) ? name : capital(say(name));
}

/** @param {Player} player */
export function nameOf({ name, agent, is_you }) {
  return is_you ? t("you") : agent === null ? personName(name ?? "") : computerName(agent);
}

/**
 * What puts a game's words into the person's language, with other people's names in place of their seats'.
 * @param {import("./types.js").Game} game
 * @param {Player[]} players
 * @returns {(text: string) => string}
 */
export function narrator({ seats }, players) {
  const isOwn = (/** @type {string} */ name) =>
    isGiven(name) && players.filter((other) => other.name === name).length === 1;
  const names = new Map(
    players.flatMap(({ name, is_you }, seat) =>
      name && !is_you && isOwn(name) ? [[say(seats[seat] ?? ""), name]] : [],
    ),
  );
  if (names.size === 0) return say;
  const pattern = new RegExp(`(^|\\W)(${[...names.keys()].map(literal).join("|")})(?!\\w)`, "g");
  return (text) => say(text).replace(pattern, (_, before, seat) => before + names.get(seat));
}

/**
 * Such as "You and Bo v. 2 computers".
 * @param {Player[]} players
 * @param {number[]} teams For each seat, a number that its partners share.
 * @param {boolean} hasLevels Whether to say how strong the computers are.
 */
export function matchup(players, teams, hasLevels) {
  const ownSeat = players.findIndex((player) => player.is_you);
  const own = teams[Math.max(0, ownSeat)];
  const side = (/** @type {boolean} */ isOwn) => {
    const members = players.filter((_, seat) => (teams[seat] === own) === isOwn);
    const people = members.filter((player) => player.agent === null);
    const agents = members.flatMap(({ agent }) => (agent === null ? [] : [hasLevels ? agent : ""]));
    const count = (/** @type {string} */ kind) => agents.filter((agent) => agent === kind).length;
    return listed([
      ...people.sort((a, b) => Number(b.is_you) - Number(a.is_you)).map(nameOf),
      ...[...new Set(agents)].map((kind) => computerName(kind, count(kind))),
    ]);
  };
  const [us, them] = [side(true), side(false)];
  return them ? t("versus", { us, them }) : us;
}

/**
 * A seat's name, with its team's number where there are partnerships.
 * @param {import("./types.js").Game} game
 * @param {number} index
 */
export function seatLabel({ seats, teams }, index) {
  const [seat, all] = [say(seats[index] ?? ""), [...new Set(teams)]];
  const hasPartnerships = all.length > 1 && all.length < teams.length;
  const team = all.indexOf(teams[index] ?? 0) + 1;
  return hasPartnerships ? t("seat-in-team", { seat, team }) : seat;
}
