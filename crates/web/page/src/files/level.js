// Levels and packs, checked as docs/files.md says.

import { EMPTY, WALL, isIndented } from "../rules/board.js";
import { SWAP } from "../rules/bubble.js";
import {
  canonical,
  checkKeys,
  checkVersion,
  demand,
  isInteger,
  isList,
  isObject,
  isOneOf,
  isText,
} from "./json.js";
import { DEFAULTS, VERSIONS } from "./options.js";
/** @import { Board } from "../rules/board.js" */
/** @import { Game, Rules } from "./options.js" */

/** @typedef {{title: string, author: string, note: string}} About */

/**
 * @typedef {object} Level
 * @property {object} written Its file, which goes into a replay as it is.
 * @property {string} identity The text whose hash is the level id.
 * @property {Game} game
 * @property {Rules} rules
 * @property {Board} drawn
 * @property {About} about
 * @property {number[]} stars Three scores, or none.
 * @property {number[]} solution
 */

/** @typedef {{about: About, levels: Level[]}} Pack */

export const MOST_EVENTS = 50_000;
export const LONGEST_NAME = 200;
const LONGEST_SIDE = 100;

const ABOUT = { title: isText(LONGEST_NAME), author: isText(LONGEST_NAME), note: isText(2000) };

/** @param {Partial<About>} file @returns {About} */
const aboutOf = ({ title = "", author = "", note = "" }) => ({ title, author, note });

/** @param {unknown} text */
export const isSpeltMove = (text) =>
  typeof text === "string" &&
  /^(pop( (0|[1-9]\d{0,8})){2}|shoot (0|-?[1-9]\d{0,8})|swap)$/.test(text);

/**
 * The event that a move's text stands for, or one that is never legal.
 * @param {Board} board
 * @param {string} text
 */
export function eventOf(board, text) {
  const [verb, first, second] = text.split(" ");
  const [row, col, aim] = [Number(first), Number(second), Number(first)];
  if (board.lattice !== "bubble") {
    return verb === "pop" && col < board.cols ? row * board.cols + col : Infinity;
  }
  if (verb === "swap") return SWAP;
  return verb === "shoot" && aim !== SWAP ? aim : Infinity;
}

/** @param {Game} game @param {Rules} rules @param {string[]} listed @returns {Board} */
function boardOf(game, rules, listed) {
  const bubbles = game === "bubble";
  /** @type {Pick<Board, "lattice" | "indent">} */
  const shape = {
    lattice: bubbles ? "bubble" : rules.grid === "hex" ? "hex" : "square",
    indent: Number(rules.indent === "odd"),
  };
  /** @param {number} row */
  const lack = (row) => Number(isIndented(shape, row) && !rules.equal_rows);
  const cols = listed[0].length + lack(0);
  demand(isInteger(bubbles ? 2 : 1, LONGEST_SIDE)(cols), "a board is too wide or too narrow");
  demand(!bubbles || listed.length <= rules.rows, "a board has more rows than its rules allow");
  const rows = bubbles ? rules.rows + 1 : listed.length;
  const padded = Array.from({ length: rows }, (_, row) => {
    const symbols = listed[row] ?? EMPTY.repeat(cols - lack(row));
    demand(symbols.length === cols - lack(row), `row ${row} of a board has the wrong length`);
    return symbols.padEnd(cols, WALL);
  });
  return { ...shape, rows, cols, cells: padded.join("") };
}

/** @param {Game} game @param {Rules} rules @param {string[]} listed */
function identityOf(game, rules, listed) {
  const last = listed.findLastIndex((row, n) => n === 0 || row.replaceAll(EMPTY, ""));
  const usual = new Map(Object.entries(DEFAULTS));
  const set = Object.entries(rules).filter(([key, value]) => value !== usual.get(key));
  const board = game === "bubble" ? listed.slice(0, last + 1) : listed;
  return canonical({ board, game, rules: Object.fromEntries(set) });
}

/** @param {any} written @returns {Level} */
export function readLevel(written) {
  checkVersion(written, VERSIONS.samegame.length);
  checkKeys(
    "a level",
    written,
    {
      format: isOneOf("repop-level"),
      version: isInteger(1),
      game: isOneOf(...Object.keys(VERSIONS)),
      board: isList((row) => typeof row === "string", 1, LONGEST_SIDE),
    },
    {
      ...ABOUT,
      rules: isObject,
      stars: (stars) =>
        isList(isInteger(), 3, 3)(stars) && stars[0] <= stars[1] && stars[1] <= stars[2],
      solution: isList(isSpeltMove, 0, MOST_EVENTS),
    },
  );
  /** @type {{game: Game, board: string[], stars?: number[], solution?: string[]}} */
  const { game, board, stars = [], solution = [] } = written;
  const known = VERSIONS[game].slice(0, written.version);

  const options = Object.assign({}, ...known.map((version) => version.options));
  checkKeys("a level's list of rules", written.rules ?? {}, {}, options);
  const rules = { ...DEFAULTS, ...written.rules };
  rules.queue = rules.queue.toUpperCase();

  const symbols = known.map((version) => version.symbols).join("");
  const listed = board.map((row) => row.replaceAll(" ", "").toUpperCase());
  const strange = [...listed.join("")].find((symbol) => !symbols.includes(symbol));
  demand(!strange, `a board has “${strange}”, which its game and version lack`);
  const drawn = boardOf(game, rules, listed);

  return {
    written,
    identity: identityOf(game, rules, listed),
    game,
    rules,
    drawn,
    about: aboutOf(written),
    stars,
    solution: solution.map((text) => eventOf(drawn, text)),
  };
}

/** @param {any} written @returns {Pack} */
export function readPack(written) {
  checkVersion(written, 1);
  const levels = isList(isObject, 1, 1000);
  checkKeys(
    "the pack",
    written,
    { format: isOneOf("repop-pack"), version: isOneOf(1), levels },
    ABOUT,
  );
  return { about: aboutOf(written), levels: written.levels.map(readLevel) };
}
