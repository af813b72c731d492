// What the pieces do in both games: the goal, knocks and blasts.

import { changed, emptied, flood, touched } from "./board.js";
/** @import { Board } from "./board.js" */

export const COLOURS = "RGBYPOCMW";
export const ICE = "123456789";
export const STONE = "X";
export const RAINBOW = "*";
export const BOMB = "!";
export const GEM = "$";
export const CRATE = "+";

const POINTS_GEM = 100;
export const POINTS_UNUSED_MOVE = 30;

/** @param {Board} board @param {string} symbol */
export const countOf = (board, symbol) => board.cells.split(symbol).length - 1;

/** @param {Board} board In palette order. Ice has its colour. */
export const coloursOn = (board) =>
  [...COLOURS].filter((colour, n) => board.cells.includes(colour) || board.cells.includes(ICE[n]));

/** @param {Board} board @param {string} colour */
export const countOfColour = (board, colour) =>
  countOf(board, colour) + countOf(board, ICE[COLOURS.indexOf(colour)]);

/** @param {Board} drawn @param {Board} board */
export const meetsGoal = (drawn, board) =>
  drawn.cells.includes(GEM) ? !board.cells.includes(GEM) : coloursOn(board).length === 0;

/** @param {Board} before @param {Board} after */
export const gemPoints = (before, after) =>
  POINTS_GEM * (countOf(before, GEM) - countOf(after, GEM));

/**
 * Removes a group or a match, with the crates that it knocks and the blast, and thaws the ice.
 * @param {Board} board
 * @param {number[]} group
 * @param {number[]} triggers These set off the bombs that they touch, and knock too.
 */
export function burst(board, group, triggers) {
  const { cells } = board;
  const lit = touched(board, triggers).filter((cell) => cells[cell] === BOMB);
  const bombs = flood(board, lit, (symbol) => symbol === BOMB);
  const knocked = touched(board, [...group, ...triggers]);
  const crates = knocked.filter((cell) => cells[cell] === CRATE);
  const going = new Set([...group, ...bombs, ...touched(board, bombs), ...crates]);
  const thawed = knocked.filter((cell) => ICE.includes(cells[cell]) && !going.has(cell));
  const popped = [...going];
  const left = changed(emptied(board, popped), thawed, (ice) => COLOURS[ICE.indexOf(ice)]);
  return { board: left, popped, thawed };
}
