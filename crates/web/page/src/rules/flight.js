// Where a shot goes, in whole units of 1/16,000 of a bubble.

import { WALL, isIndented, isPiece, lowestRow, rowOf } from "./board.js";
/** @import { Board } from "./board.js" */
/** @import { State } from "./game.js" */

/**
 * @typedef {object} Flight
 * @property {(steps: number) => {x: number, y: number}} at Step 0 is the launcher.
 * @property {number} steps
 * @property {number} landing
 */

export const BUBBLE = 16_000;
export const ROW = 13_856;
/** A shot stops this near a piece. */
const REACH = 13_120;
export const WIDEST_AIM = 900;
/** The sideways and the upward part of a step add up to this. */
export const STEP = 1000;

/** @param {State} state The first row that is past the line. */
export function depthOf({ level: { rules }, spent }) {
  return Math.max(0, rules.rows - (rules.descend && Math.floor(spent / rules.descend)));
}

/** @param {State} state The row that the launcher is in. */
export function launcherRow(state) {
  const following = state.level.rules.scroll ? Math.max(12, lowestRow(state.board) + 6) : Infinity;
  return Math.min(depthOf(state), following) + 1;
}

/** @param {State} state How far a bubble's centre can go from wall to wall. */
export const spanOf = ({ board, level }) =>
  BUBBLE * (board.cols - 1) + (level.rules.equal_rows ? BUBBLE / 2 : 0);

/**
 * The cells around a point in reading order, each with its squared distance. They include the
 * nearest, and all within reach.
 * @param {Board} board
 * @param {{x: number, y: number}} point
 */
function surrounding(board, { x, y }) {
  const above = Math.floor(Math.max(0, y) / ROW);
  const found = [];
  for (let row = above; row <= above + 1 && row < board.rows; row++) {
    const across = x - (isIndented(board, row) ? BUBBLE : BUBBLE / 2);
    const left = Math.floor(Math.max(0, across) / BUBBLE);
    for (let col = left; col <= left + 1 && col < board.cols; col++) {
      const cell = row * board.cols + col;
      const gap = (across - BUBBLE * col) ** 2 + (y - ROW * rowOf(board, cell)) ** 2;
      if (board.cells[cell] !== WALL) found.push({ cell, gap });
    }
  }
  return found;
}

/** @param {State} state @returns {(aim: number) => Flight} */
export function flightsFrom(state) {
  const { board } = state;
  const [span, startY] = [spanOf(state), ROW * launcherRow(state)];
  const openAir = startY - ROW * Math.max(0, lowestRow(board)) - REACH;
  return (aim) => {
    const rise = STEP - Math.abs(aim);
    /** @param {number} steps */
    const at = (steps) => {
      const unfolded = Math.abs(span / 2 + steps * aim) % (2 * span);
      return { x: BUBBLE / 2 + Math.min(unfolded, 2 * span - unfolded), y: startY - steps * rise };
    };
    for (let steps = Math.max(1, Math.floor(openAir / rise)); ; steps++) {
      const point = at(steps);
      const near = surrounding(board, point);
      const hit = near.some(({ cell, gap }) => gap < REACH ** 2 && isPiece(board.cells[cell]));
      if (hit || point.y <= 0) {
        return { at, steps, landing: near.reduce((a, b) => (b.gap < a.gap ? b : a)).cell };
      }
    }
  };
}

/**
 * The middle of the next run of aims to that side which land in another cell, if there is one.
 * @param {State} state
 * @param {number} aim
 * @param {number} side -1 or 1.
 */
export function nextAim(state, aim, side) {
  const fly = flightsFrom(state);
  /** @param {number} first */
  const endOfRun = (first) => {
    const { landing } = fly(first);
    let last = first;
    while (last * side < WIDEST_AIM && fly(last + side).landing === landing) last += side;
    return last;
  };
  const first = endOfRun(aim) + side;
  return Math.abs(first) > WIDEST_AIM ? aim : Math.trunc((first + endOfRun(first)) / 2);
}
