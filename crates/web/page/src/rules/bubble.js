// Bubble Shooter: the match, the floaters and the pushed rows.

import {
  WALL,
  cellsWith,
  changed,
  emptied,
  flood,
  isIndented,
  isPiece,
  lowestRow,
} from "./board.js";
import { dealtColours, randomDeal, reloaded } from "./deal.js";
import { WIDEST_AIM, depthOf, flightsFrom } from "./flight.js";
import { POINTS_UNUSED_MOVE, RAINBOW, burst, gemPoints, meetsGoal } from "./pieces.js";
/** @import { Board } from "./board.js" */
/** @import { Move, Outcome, State } from "./game.js" */

/** The event of a swap, which is outside the range of aims. */
export const SWAP = 1000;

const SMALLEST_MATCH = 3;
const POINTS_POPPED = 10;
const POINTS_DROPPED = 20;
const POINTS_CLEARED = 1000;
const COST_PUSHED = 20;

/** @param {Board} board */
function floaters(board) {
  const pieces = cellsWith(board);
  const top = pieces.filter((cell) => cell < board.cols);
  const held = new Set(flood(board, top, isPiece));
  return pieces.filter((cell) => !held.has(cell));
}

/** @param {State} drawn @returns {State} */
export function startBubble(drawn) {
  const board = emptied(drawn.board, floaters(drawn.board));
  return reloaded({
    ...drawn,
    board,
    outcome: meetsGoal(drawn.board, board) ? "cleared" : "playing",
  });
}

/** @param {State} state */
export const canSwap = ({ level: { rules }, spent }) => rules.swap && rules.shots - spent >= 2;

/** @param {State} before @returns {Move | undefined} */
export function swap(before) {
  if (!canSwap(before)) return undefined;
  const after = { ...before, hand: before.hand[1] + before.hand[0] };
  const nothing = { group: [], popped: [], thawed: [], dropped: [], moved: new Map() };
  return { before, event: SWAP, after, points: 0, struck: before.board, ...nothing };
}

/** @param {State} state After a miss: with a new row at the ceiling, if one is due. */
function pushedDown(state) {
  const {
    board,
    level: { rules },
  } = state;
  if (!rules.push || state.misses % rules.push || lowestRow(board) === board.rows - 1) return state;
  const moved = { ...board, indent: 1 - board.indent };
  const length = board.cols - Number(isIndented(moved, 0) && !rules.equal_rows);
  const colours = dealtColours(board);
  const row = Array.from({ length }, (_, col) =>
    randomDeal(colours, rules.seed + 2 ** 32, state.pushed + col + 1),
  );
  moved.cells = row.join("").padEnd(board.cols, WALL) + board.cells.slice(0, -board.cols);
  return { ...state, board: moved, pushed: state.pushed + length };
}

/** @param {State} state @returns {Outcome} */
function outcomeOf(state) {
  if (meetsGoal(state.level.drawn, state.board)) return "cleared";
  if (lowestRow(state.board) >= depthOf(state)) return "overrun";
  return state.spent === state.level.rules.shots ? "stuck" : "playing";
}

/** @param {State} before @param {number} aim @returns {Move | undefined} */
export function shoot(before, aim) {
  if (Math.abs(aim) > WIDEST_AIM) return undefined;
  const flight = flightsFrom(before)(aim);
  const [colour, shot] = [before.hand[0], [flight.landing]];
  const placed = changed(before.board, shot, () => colour);
  const joined = flood(placed, shot, (symbol) => symbol === colour || symbol === RAINBOW);
  const group = joined.length >= SMALLEST_MATCH ? joined : [];
  const { board: struck, popped, thawed } = burst(placed, group, shot);
  const dropped = popped.length > 0 ? floaters(struck) : [];

  let after = { ...before, board: emptied(struck, dropped), spent: before.spent + 1 };
  if (popped.length === 0) after = pushedDown({ ...after, misses: after.misses + 1 });
  after.outcome = outcomeOf(after);
  if (after.outcome === "cleared") {
    after.ending = POINTS_CLEARED + POINTS_UNUSED_MOVE * (after.level.rules.shots - after.spent);
  }
  const earned = POINTS_POPPED * popped.length + POINTS_DROPPED * dropped.length;
  const points =
    earned + gemPoints(placed, after.board) - COST_PUSHED * (after.pushed - before.pushed);
  after.scores = [before.scores[0] + points + after.ending];
  const effects = { points, struck, group, popped, thawed, dropped, moved: new Map(), flight };
  return { before, event: aim, after: reloaded(after), ...effects };
}
