// Where everything is on a field of Bubble Shooter: the ceiling, the line and the launcher.

import { BUBBLE, STEP, WIDEST_AIM, depthOf, launcherRow, spanOf } from "../rules/flight.js";
import { PITCH, clamp, mix, towards } from "./plane.js";
/** @import { State } from "../rules/game.js" */
/** @import { Point } from "./plane.js" */

/**
 * @typedef {object} Field
 * @property {number} left
 * @property {number} width
 * @property {number} ceiling
 * @property {number} line
 * @property {Point} launcher
 * @property {number} [shown] With `scroll`, the height that is in view.
 */

const CEILING = 0.18;
/** A narrow field still needs room for the next bubble beside the launcher. */
const LEAST_WIDTH = 5.4;
const ROWS_IN_VIEW = 16;
export const UNDER_LAUNCHER = 1.25;

/** @param {State} state @returns {Field} */
export function fieldOf(state) {
  const { rows, scroll } = state.level.rules;
  const width = spanOf(state) / BUBBLE + 1;
  const left = Math.max(0, LEAST_WIDTH - width) / 2;
  const ceiling = CEILING + (rows - depthOf(state)) * PITCH;
  const inView = CEILING + 0.5 + Math.min(rows + 1, ROWS_IN_VIEW) * PITCH + UNDER_LAUNCHER;
  return {
    left,
    width,
    ceiling,
    line: CEILING + 1.02 + (rows - 1) * PITCH,
    launcher: { x: left + width / 2, y: ceiling + 0.5 + launcherRow(state) * PITCH },
    shown: scroll ? inView : undefined,
  };
}

/** @param {Field} from @param {Field} to @param {number} share @returns {Field} */
export const fieldBetween = (from, to, share) => ({
  ...from,
  ceiling: mix(from.ceiling, to.ceiling, share),
  launcher: towards(from.launcher, to.launcher, share),
});

/** @param {Field} field @returns {Point} Where the next bubble waits. */
export const nextPlace = ({ launcher }) => ({ x: launcher.x + 1.7, y: launcher.y + 0.1 });

/**
 * @template {Point} T
 * @param {Field} field
 * @param {T} point From the corner of row 0.
 * @returns {T}
 */
export const hung = (field, point) => ({
  ...point,
  x: point.x + field.left,
  y: point.y + field.ceiling,
});

/** @param {Field} field @param {Point} point A point of a flight. */
export const flown = (field, { x, y }) => hung(field, { x: x / BUBBLE, y: y / BUBBLE + 0.5 });

/** @param {Field} field @param {Point} point The aim that points from the launcher at it. */
export function aimAt({ launcher }, point) {
  const [across, up] = [point.x - launcher.x, Math.max(launcher.y - point.y, 0.001)];
  return clamp(Math.round((STEP * across) / (Math.abs(across) + up)), -WIDEST_AIM, WIDEST_AIM) || 0;
}
