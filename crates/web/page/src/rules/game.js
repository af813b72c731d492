// The rules of docs/rules.md: a state and an event give a move, or nothing if it is illegal.
// This folder plays as the core crate's `game` does, and tests/twin.js checks that.

import { WALL } from "./board.js";
import { SWAP, shoot, startBubble, swap } from "./bubble.js";
import { pop, startSameGame } from "./samegame.js";
/** @import { Level } from "../files/level.js" */
/** @import { Board } from "./board.js" */
/** @import { Flight } from "./flight.js" */

/** @typedef {"playing" | "cleared" | "stuck" | "overrun"} Outcome */

/**
 * @typedef {object} State It is never changed once it has been given out.
 * @property {Level} level
 * @property {Board} board
 * @property {number[]} scores
 * @property {Outcome} outcome
 * @property {number} ending The bonus or the penalty that the score includes.
 * @property {number} spent The pops or the shots so far.
 * @property {string} hand The current bubble and the next.
 * @property {number} dealt
 * @property {number} misses
 * @property {number} pushed The bubbles that came in new rows.
 */

/**
 * @typedef {object} Move Its cells are those of the board before it.
 * @property {State} before
 * @property {number} event As in a share code: a cell, an aim, or `SWAP`.
 * @property {State} after
 * @property {number} points Without the bonus or the penalty.
 * @property {Board} struck The board after the pop, before anything falls.
 * @property {number[]} group
 * @property {number[]} popped The group, the blast and the crates.
 * @property {number[]} thawed
 * @property {number[]} dropped Floaters, or in SameGame the gems that reach the ground.
 * @property {Map<number, number>} moved
 * @property {Flight} [flight]
 */

/** @param {Level} level @returns {State} */
export function startOf(level, players = 1) {
  /** @type {State} */
  const drawn = {
    level,
    board: level.drawn,
    scores: Array(players).fill(0),
    outcome: "playing",
    ending: 0,
    spent: 0,
    hand: "",
    dealt: 0,
    misses: 0,
    pushed: 0,
  };
  return level.game === "bubble" ? startBubble(drawn) : startSameGame(drawn);
}

/** @param {State} state @param {number} event */
export function moveOf(state, event) {
  if (state.outcome !== "playing") return undefined;
  if (state.level.game === "samegame") return pop(state, event);
  return event === SWAP ? swap(state) : shoot(state, event);
}

/** @param {State} start @param {number[]} events It stops short at an illegal one. */
export function statesOf(start, events) {
  const states = [start];
  for (const event of events) {
    const move = moveOf(states[states.length - 1], event);
    if (!move) break;
    states.push(move.after);
  }
  return states;
}

/** @param {State} state The text that a replay's chain hashes. */
export function stateText({ level, board, scores, spent, hand }) {
  if (level.game === "samegame") return `${board.cells}|${scores}`;
  return `${board.cells.replaceAll(WALL, "")}|${scores}|${spent}|${hand}`;
}
