// What to draw, in units of one cell, and the motions that both games share.

import { tintOf } from "./look.js";
import { clamp } from "./plane.js";
/** @import { Point } from "./plane.js" */

/** @typedef {Point & {name: string, size?: number, opacity?: number, ink?: string}} Sprite */
/** @typedef {Point & {width: number, height: number, radius: number, colour: string}} Slab */
/** @typedef {Point & {text: string, kind: "caption" | "pill" | "warning", opacity?: number}} Label */

/**
 * @typedef {object} Scene
 * @property {Point} extent
 * @property {number} [shown] The height to fit on the screen, where that is not all of it.
 * @property {number} [watch] A height that must be in view.
 * @property {Slab[]} slabs
 * @property {Sprite[]} sprites From the back to the front.
 * @property {Label[]} labels Words of a fixed size, however large the cells are.
 */

const MOST_SPARKLING = 60;

/** @param {number} t @param {number} start @param {number} end How far `t` is from one to the other. */
export const phase = (t, start, end) => clamp((t - start) / (end - start), 0, 1);

/** @param {number} t */
export const ease = (t) => t * t * (3 - 2 * t);

/**
 * Pieces that swell, shrink to nothing and throw sparks, as `t` goes from 0 to 1.
 * @param {Sprite[]} pieces
 * @param {number} t
 * @returns {Sprite[]}
 */
export function popping(pieces, t) {
  const shrunk = phase(t, 0, 0.5);
  const reach = (0.5 + Math.min(pieces.length, 20) / 20) * Math.sqrt(t);
  /** @param {Sprite} piece */
  const sparks = ({ name, x, y }) =>
    [0, 2.1, 4.2].map((turn) => ({
      name: "disc",
      ink: tintOf(name),
      x: x + reach * Math.cos(turn + 5 * x + 3 * y),
      y: y + reach * Math.sin(turn + 5 * x + 3 * y),
      size: 0.2 * (1 - t),
    }));
  return [
    ...pieces.map((piece) => ({ ...piece, size: 1 + 0.7 * shrunk - 1.7 * shrunk ** 2 })),
    ...pieces.slice(0, MOST_SPARKLING).flatMap(sparks),
  ];
}
