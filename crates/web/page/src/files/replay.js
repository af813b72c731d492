// Replays. Whatever one claims, its states come from playing its moves.

import { startOf, statesOf } from "../rules/game.js";
import {
  checkKeys,
  checkVersion,
  demand,
  isInteger,
  isList,
  isObject,
  isOneOf,
  isText,
} from "./json.js";
import { LONGEST_NAME, MOST_EVENTS, eventOf, isSpeltMove, readLevel } from "./level.js";
/** @import { State } from "../rules/game.js" */
/** @import { Check } from "./json.js" */
/** @import { Level } from "./level.js" */

/**
 * @typedef {object} Replay
 * @property {Level} level
 * @property {string[]} players
 * @property {string | null} recorded
 * @property {{undos?: number, hints?: number, solver?: boolean} | null} assists
 * @property {number[]} events
 * @property {(number | null)[]} timings
 */

/** @typedef {Replay & {states: State[]}} Played The start, and the state after each event. */

export const LONGEST_TIMING = 86_400_000;

const isTiming = isInteger(0, LONGEST_TIMING);

/** @param {Date} date In the one form that a replay allows. */
export const spellTime = (date) => `${date.toJSON()?.slice(0, 19)}Z`;

/** @type {Check} */
const isTime = (text) => /^\d{4}-/.test(text) && spellTime(new Date(text)) === text;

/** @param {Replay} replay @returns {Played} */
export function playedOut(replay) {
  const { level, players, recorded, assists, events, timings } = replay;
  const seats = level.game === "samegame" ? 2 : 1;
  demand(isList(isText(LONGEST_NAME), 1, seats)(players), "its players cannot be read");
  demand(recorded === null || isTime(recorded), "its date cannot be read");
  const declared = { undos: isInteger(0), hints: isInteger(0), solver: isOneOf(true, false) };
  checkKeys("the help that it declares", assists ?? {}, {}, declared);
  demand(
    isList((event) => typeof event === "number", 0, MOST_EVENTS)(events),
    "its moves cannot be read",
  );
  const timed = isList((ms) => ms === null || isTiming(ms), events.length, events.length);
  demand(timed(timings), "it does not have one timing a move");

  const states = statesOf(startOf(level, players.length), events);
  demand(states.length > events.length, `move ${states.length} is illegal`);
  return { ...replay, states };
}

/** @param {unknown} list The JSON of a share code of kind 4. */
export function readMoveList(list) {
  demand(Array.isArray(list) && list.length === 6, "its game cannot be read");
  const [level, players, recorded, assists, events, timings] = list;
  return playedOut({ level: readLevel(level), players, recorded, assists, events, timings });
}

/** @param {Replay} replay */
export function moveListOf({ level, players, recorded, assists, events, timings }) {
  return [level.written, players, recorded, assists, events, timings];
}

/** @param {any} written A replay's file. Its hashes and its claim are left to `verify.js`. */
export function readReplay(written) {
  checkVersion(written, 1);
  checkKeys(
    "the replay",
    written,
    {
      format: isOneOf("repop-replay"),
      version: isOneOf(1),
      level: isObject,
      players: Array.isArray,
      events: Array.isArray,
      scores: Array.isArray,
      outcome: isText(10),
      seal: isText(64),
    },
    { recorded: isTime, assists: isObject },
  );
  /** @type {{move: string, ms?: number}[]} */
  const entries = written.events;
  for (const entry of entries) {
    checkKeys("a move", entry, { move: isSpeltMove, hash: isText(8) }, { ms: isTiming });
  }
  const level = readLevel(written.level);
  return playedOut({
    level,
    players: written.players,
    recorded: written.recorded ?? null,
    assists: written.assists ?? null,
    events: entries.map((entry) => eventOf(level.drawn, entry.move)),
    timings: entries.map((entry) => entry.ms ?? null),
  });
}
