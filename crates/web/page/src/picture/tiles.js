// SameGame at rest, and a pop in progress: the group bursts, and then the rest fall and slide.

import { EMPTY, WALL, cellsWith, neighbours } from "../rules/board.js";
import { centreOf, extentOf, mix } from "./plane.js";
import { ease, phase, popping } from "./scene.js";
/** @import { Board } from "../rules/board.js" */
/** @import { Move } from "../rules/game.js" */
/** @import { Scene, Sprite } from "./scene.js" */

/** @param {Board} board @param {number} cell @returns {Sprite} */
export const spriteAt = (board, cell, symbol = board.cells[cell]) => ({
  name: `${board.lattice} ${symbol}`,
  ...centreOf(board, cell),
});

/**
 * The cells, and the walls that tiles can come up against. The rest would only hide the shape.
 * @param {Board} board
 * @param {Sprite[]} pieces
 * @returns {Scene}
 */
function onBoard(board, pieces) {
  const sockets = cellsWith(board, (symbol) => symbol !== WALL);
  const rim = cellsWith(board, (symbol) => symbol === WALL).filter((wall) =>
    neighbours(board, wall).some((next) => board.cells[next] !== WALL),
  );
  const sprites = [
    ...sockets.map((cell) => spriteAt(board, cell, EMPTY)),
    ...rim.map((cell) => ({ ...spriteAt(board, cell), opacity: 0.6 })),
    ...pieces,
  ];
  return { extent: extentOf(board), slabs: [], sprites, labels: [] };
}

/** @param {Board} board */
export const stillTiles = (board) =>
  onBoard(
    board,
    cellsWith(board).map((cell) => spriteAt(board, cell)),
  );

/** @param {Move} move @param {number} t From 0 to 1. */
export function movingTiles({ before, struck, popped, thawed, dropped, moved }, t) {
  const slides = [...moved].some(([from, to]) => (to - from) % struck.cols !== 0);
  const fallen = phase(t, 0.25, slides ? 0.6 : 0.75) ** 2;
  const slid = ease(phase(t, 0.55, 0.9));
  const left = phase(t, 0.75, 1);
  const settling = cellsWith(struck).map((cell) => {
    const [from, to] = [spriteAt(struck, cell), centreOf(struck, moved.get(cell) ?? cell)];
    const leaving = dropped.includes(cell) ? { size: 1 + left, opacity: 1 - left } : {};
    return { ...from, x: mix(from.x, to.x, slid), y: mix(from.y, to.y, fallen), ...leaving };
  });
  const going = [...popped, ...thawed].map((cell) => spriteAt(before.board, cell));
  return onBoard(struck, [...settling, ...popping(going, phase(t, 0, 0.7))]);
}
