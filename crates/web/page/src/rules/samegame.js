// SameGame: pop a group, and let the rest settle.

import { flood } from "./board.js";
import {
  COLOURS,
  POINTS_UNUSED_MOVE,
  burst,
  coloursOn,
  countOfColour,
  gemPoints,
  meetsGoal,
} from "./pieces.js";
import { settle } from "./settle.js";
/** @import { Board } from "./board.js" */
/** @import { Move, Outcome, State } from "./game.js" */

/** @type {Record<string, (n: number) => number>} */
export const SCORINGS = {
  "(n-2)^2": (n) => (n - 2) ** 2,
  "(n-1)^2": (n) => (n - 1) ** 2,
  "n(n-1)": (n) => n * (n - 1),
  n: (n) => n,
};

/** @param {Board} board @param {number} cell It is empty unless the cell has a plain tile. */
function groupAt(board, cell) {
  const colour = board.cells[cell];
  return COLOURS.includes(colour) ? flood(board, [cell], (symbol) => symbol === colour) : [];
}

/** @param {State} state @returns {Outcome} */
function outcomeOf({ level, board, spent }) {
  const { moves, min_group } = level.rules;
  if (meetsGoal(level.drawn, board)) return "cleared";
  if (moves > 0 && spent === moves) return "stuck";
  // From the floor up, since that is where the tiles are.
  for (let cell = board.cells.length - 1; cell >= 0; cell--) {
    if (groupAt(board, cell).length >= min_group) return "playing";
  }
  return "stuck";
}

/** @param {State} state The bonus or the penalty. */
function endingOf({ level: { rules }, board, outcome, spent, scores }) {
  if (outcome === "cleared") {
    return rules.clear_bonus + POINTS_UNUSED_MOVE * Math.max(0, rules.moves - spent);
  }
  if (outcome === "playing" || !rules.penalty || scores.length > 1) return 0;
  return coloursOn(board).reduce((sum, colour) => sum - (countOfColour(board, colour) - 2) ** 2, 0);
}

/** @param {State} drawn @returns {State} */
export function startSameGame(drawn) {
  const state = { ...drawn, board: settle(drawn.board).board };
  return { ...state, outcome: outcomeOf(state) };
}

/** @param {State} before @param {number} cell @returns {Move | undefined} */
export function pop(before, cell) {
  const { rules } = before.level;
  const group = groupAt(before.board, cell);
  if (group.length < rules.min_group) return undefined;

  const { board: struck, popped, thawed } = burst(before.board, group, group);
  const { board, moved, dropped } = settle(struck);
  const after = { ...before, board, spent: before.spent + 1 };
  after.outcome = outcomeOf(after);
  after.ending = endingOf(after);
  const points = SCORINGS[rules.scoring](group.length) + gemPoints(before.board, board);
  const mover = before.spent % before.scores.length;
  after.scores = before.scores.with(mover, before.scores[mover] + points + after.ending);
  return { before, event: cell, after, points, struck, group, popped, thawed, dropped, moved };
}
