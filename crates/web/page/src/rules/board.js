// The cells of a board, and which of them touch. It knows no rules.

/**
 * A cell is the number `row * cols + col`. A short row of bubbles is padded with a wall.
 * @typedef {object} Board
 * @property {"square" | "hex" | "bubble"} lattice
 * @property {number} rows
 * @property {number} cols
 * @property {number} indent Which rows of bubbles are indented: 1 for the odd ones, 0 for the even.
 * @property {string} cells One symbol a cell.
 */

export const EMPTY = ".";
export const WALL = "#";

/** @param {string} symbol */
export const isPiece = (symbol) => symbol !== EMPTY && symbol !== WALL;

/** @param {Board} board @param {number} cell */
export const rowOf = (board, cell) => Math.floor(cell / board.cols);

/** @param {Pick<Board, "lattice" | "indent">} board @param {number} row */
export const isIndented = (board, row) => board.lattice === "bubble" && row % 2 === board.indent;

/** @param {Board} board @param {number} cell @returns {number[]} */
export function neighbours(board, cell) {
  const [row, col] = [rowOf(board, cell), cell % board.cols];
  /** @type {number[]} */
  const found = [];
  /** @param {number} r @param {number} c */
  const add = (r, c) => {
    if (r >= 0 && r < board.rows && c >= 0 && c < board.cols) found.push(r * board.cols + c);
  };
  for (const side of [-1, 1]) {
    add(row, col + side);
    add(row + side, col);
    if (board.lattice === "hex") add(col % 2 ? row + 1 : row - 1, col + side);
    if (board.lattice === "bubble") add(row + side, isIndented(board, row) ? col + 1 : col - 1);
  }
  return found;
}

/**
 * The `starts`, and all that can be reached from them through symbols that `pass`.
 * @param {Board} board
 * @param {number[]} starts
 * @param {(symbol: string) => boolean} pass
 */
export function flood(board, starts, pass) {
  const reached = new Set(starts);
  for (const cell of reached) {
    for (const next of neighbours(board, cell)) if (pass(board.cells[next])) reached.add(next);
  }
  return [...reached];
}

/** @param {Board} board @param {number[]} cells The pieces that touch any of `cells`. */
export function touched(board, cells) {
  const around = new Set(cells.flatMap((cell) => neighbours(board, cell)));
  return [...around].filter((cell) => isPiece(board.cells[cell]));
}

/** @param {Board} board @param {(symbol: string) => boolean} [wanted] */
export function cellsWith(board, wanted = isPiece) {
  const found = [];
  for (let cell = 0; cell < board.cells.length; cell++) {
    if (wanted(board.cells[cell])) found.push(cell);
  }
  return found;
}

/** @param {Board} board The last row that has a piece, or -1. */
export function lowestRow(board) {
  let cell = board.cells.length - 1;
  while (cell >= 0 && !isPiece(board.cells[cell])) cell--;
  return rowOf(board, cell);
}

/**
 * @param {Board} board
 * @param {number[]} cells
 * @param {(symbol: string) => string} change
 * @returns {Board}
 */
export function changed(board, cells, change) {
  if (cells.length === 0) return board;
  const symbols = board.cells.split("");
  for (const cell of cells) symbols[cell] = change(symbols[cell]);
  return { ...board, cells: symbols.join("") };
}

/** @param {Board} board @param {number[]} cells */
export const emptied = (board, cells) => changed(board, cells, () => EMPTY);
