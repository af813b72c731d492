// Where cells are, in units of one cell.

import { isIndented, rowOf } from "../rules/board.js";
import { BUBBLE, ROW } from "../rules/flight.js";
/** @import { Board } from "../rules/board.js" */

/** @typedef {{x: number, y: number}} Point */

/** The distance between rows of bubbles, or columns of hexagons. */
export const PITCH = ROW / BUBBLE;
const HEX_RADIUS = 0.5 / PITCH;

/** @param {number} from @param {number} to @param {number} share */
export const mix = (from, to, share) => from + (to - from) * share;

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export const towards = (from, to, share) => ({
  x: mix(from.x, to.x, share),
  y: mix(from.y, to.y, share),
});

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {Board} board @param {number} cell @returns {Point} */
export function centreOf(board, cell) {
  const [row, col] = [rowOf(board, cell), cell % board.cols];
  switch (board.lattice) {
    case "square":
      return { x: col + 0.5, y: row + 0.5 };
    case "hex":
      return { x: HEX_RADIUS + col * PITCH, y: row + (col % 2 ? 1 : 0.5) };
    case "bubble":
      return { x: col + (isIndented(board, row) ? 1 : 0.5), y: 0.5 + row * PITCH };
  }
}

/** @param {Board} board The size of a board of tiles. @returns {Point} */
export function extentOf({ lattice, rows, cols }) {
  if (lattice !== "hex") return { x: cols, y: rows };
  return { x: 2 * HEX_RADIUS + (cols - 1) * PITCH, y: rows + (cols > 1 ? 0.5 : 0) };
}

/** @param {Board} board @param {Point} point The tile's cell under it, if there is one. */
export function cellAt(board, point) {
  const extent = extentOf(board);
  if (point.x < 0 || point.y < 0 || point.x >= extent.x || point.y >= extent.y) return undefined;
  const gaps = Array.from(board.cells, (_, cell) => distance(centreOf(board, cell), point));
  return gaps.indexOf(Math.min(...gaps));
}
