// The rules that a level may set, and the pieces that it may have.

import { EMPTY, WALL } from "../rules/board.js";
import { BOMB, COLOURS, CRATE, GEM, ICE, RAINBOW, STONE } from "../rules/pieces.js";
import { SCORINGS } from "../rules/samegame.js";
import { isInteger, isOneOf, isText } from "./json.js";
/** @import { Check } from "./json.js" */

/** @typedef {"samegame" | "bubble"} Game */
/** @typedef {typeof DEFAULTS} Rules Those of the other game stay at their defaults. */

export const DEFAULTS = {
  grid: "square",
  min_group: 2,
  scoring: "(n-2)^2",
  clear_bonus: 1000,
  penalty: true,
  moves: 0,
  rows: 12,
  shots: 100,
  descend: 0,
  queue: "",
  seed: 0,
  swap: true,
  indent: "odd",
  equal_rows: false,
  scroll: false,
  push: 0,
};

const isSwitch = isOneOf(true, false);

/**
 * What each version of the rules adds to each game.
 * @type {Record<Game, {symbols: string, options: Record<string, Check>}[]>}
 */
export const VERSIONS = {
  samegame: [
    {
      symbols: COLOURS + EMPTY + WALL,
      options: {
        grid: isOneOf("square", "hex"),
        min_group: isInteger(2, 9),
        scoring: isOneOf(...Object.keys(SCORINGS)),
        clear_bonus: isInteger(0, 1_000_000),
        penalty: isSwitch,
      },
    },
    { symbols: GEM + CRATE + ICE + STONE + BOMB, options: { moves: isInteger(0, 10_000) } },
  ],
  bubble: [
    {
      symbols: COLOURS + EMPTY + STONE + RAINBOW + BOMB,
      options: {
        rows: isInteger(1, 100),
        shots: isInteger(1, 10_000),
        descend: isInteger(0, 10_000),
        queue: (queue) => isText(10_000)(queue) && RegExp(`^[${COLOURS}]*$`, "i").test(queue),
        seed: isInteger(0, 2 ** 32 - 1),
        swap: isSwitch,
      },
    },
    {
      symbols: GEM + CRATE + ICE,
      options: {
        indent: isOneOf("odd", "even"),
        equal_rows: isSwitch,
        scroll: isSwitch,
        push: isInteger(0, 10_000),
      },
    },
  ],
};
