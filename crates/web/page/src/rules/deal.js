// The colours of the bubbles that the player is dealt, and of those that are pushed in.

import { COLOURS, coloursOn } from "./pieces.js";
/** @import { Board } from "./board.js" */
/** @import { State } from "./game.js" */

/** @param {number} seed @param {number} k Output `k` of SplitMix64. */
function splitMix(seed, k) {
  let z = BigInt.asUintN(64, BigInt(seed) + BigInt(k) * 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** @param {Board} board */
export function dealtColours(board) {
  const colours = coloursOn(board);
  return colours.length > 0 ? colours : [COLOURS[0]];
}

/** @param {string[]} colours @param {number} seed @param {number} k */
export const randomDeal = (colours, seed, k) =>
  colours[Number(splitMix(seed, k) % BigInt(colours.length))];

/** @param {string} queue @param {number} k */
export const queuedDeal = (queue, k) => queue[(k - 1) % queue.length];

/**
 * Moves the next bubble up, and deals behind it. A random deal replaces a colour that is gone.
 * @param {State} state
 * @returns {State}
 */
export function reloaded(state) {
  if (state.outcome === "cleared") return { ...state, hand: "" };
  const { queue, seed } = state.level.rules;
  const colours = dealtColours(state.board);
  let { dealt } = state;
  let hand = queue || colours.includes(state.hand[1]) ? state.hand.slice(1) : "";
  while (hand.length < 2) {
    dealt += 1;
    hand += queue ? queuedDeal(queue, dealt) : randomDeal(colours, seed, dealt);
  }
  return { ...state, hand, dealt };
}
