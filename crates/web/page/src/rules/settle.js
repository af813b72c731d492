// SameGame's gravity: tiles fall, columns slide left, and gems that reach the ground leave.

import { EMPTY, WALL, isPiece } from "./board.js";
import { GEM } from "./pieces.js";
/** @import { Board } from "./board.js" */

/**
 * @param {Board} board
 * @returns {{board: Board, moved: Map<number, number>, dropped: number[]}} Where each piece that
 *   moved came to rest or left the board, and the gems that left; both by the cell that it was in.
 */
export function settle(board) {
  const { rows, cols } = board;
  const symbols = board.cells.split("");
  const origins = symbols.map((_, cell) => cell);
  const moved = new Map();
  const dropped = [];

  /** @param {number} from @param {number} to */
  function shift(from, to) {
    if (from === to) return;
    [symbols[to], symbols[from], origins[to]] = [symbols[from], EMPTY, origins[from]];
    moved.set(origins[to], to);
  }

  /** @param {number} col Gives its tiles, once they have fallen. */
  function fall(col) {
    const tiles = [];
    let support = rows * cols + col;
    for (let cell = support - cols; cell >= 0; cell -= cols) {
      if (symbols[cell] === WALL) support = cell;
      if (!isPiece(symbols[cell])) continue;
      support -= cols;
      shift(cell, support);
      tiles.push(support);
    }
    return tiles;
  }

  /** @param {number} start */
  function settleColumn(start) {
    for (let col = start; ; col--) {
      const tiles = fall(col);
      const walled = tiles.some((cell) => symbols[cell - 1] === WALL);
      if (col === 0 || tiles.length === 0 || walled || fall(col - 1).length > 0) return;
      for (const cell of tiles) shift(cell, cell - 1);
    }
  }

  for (;;) {
    for (let col = 0; col < cols; col++) settleColumn(col);
    const grounded = [...symbols.keys()].filter(
      (cell) => symbols[cell] === GEM && (symbols[cell + cols] ?? WALL) === WALL,
    );
    if (grounded.length === 0) break;
    for (const cell of grounded) {
      symbols[cell] = EMPTY;
      dropped.push(origins[cell]);
    }
  }
  return { board: { ...board, cells: symbols.join("") }, moved, dropped };
}
