// The player's own game of a level, and their best. Both are kept as moves, never as a score.

import { Refusal } from "../files/json.js";
import { MOST_EVENTS } from "../files/level.js";
import { LONGEST_TIMING, playedOut, spellTime } from "../files/replay.js";
import { startOf, statesOf } from "../rules/game.js";
import { Line } from "./line.js";
import { keep, recall } from "./storage.js";
/** @import { Level } from "../files/level.js" */
/** @import { Played, Replay } from "../files/replay.js" */
/** @import { Move } from "../rules/game.js" */

/** @typedef {Pick<Replay, "recorded" | "assists" | "events" | "timings">} Kept */

/** @type {Kept} */
const UNPLAYED = { recorded: null, assists: null, events: [], timings: [] };

/** @param {Kept} replay @returns {Kept} */
const keptOf = ({ recorded, assists, events, timings }) => ({ recorded, assists, events, timings });

/** @param {Level} level @param {Kept} kept @returns {Played} Unplayed, if it does not hold. */
function restored(level, kept = UNPLAYED) {
  const unsolved = { ...level, written: { ...level.written, solution: undefined } };
  try {
    return playedOut({ ...keptOf(kept), level: unsolved, players: [""] });
  } catch (error) {
    if (error instanceof Refusal) return restored(level);
    throw error;
  }
}

/** @param {Played} played */
export const endOf = (played) => played.states[played.events.length];

/** @param {Level} level The finished game with the highest score. */
export function bestOf(level) {
  const kept = recall(`best ${level.identity}`);
  const best = kept && restored(level, kept);
  return best?.events.length ? /** @type {Played} */ (best) : undefined;
}

/** @param {Level} level @returns {number} How many moves in the player left it. */
export const cursorOf = (level) => Number(recall(`game ${level.identity}`)?.cursor) || 0;

/** @param {Level} level @param {number} score */
export const starsFor = (level, score) => level.stars.filter((needed) => score >= needed).length;

export class Play extends Line {
  /** @param {Level} level */
  constructor(level) {
    const kept = recall(`game ${level.identity}`);
    super(restored(level, kept));
    this.cursor = Math.min(cursorOf(level), this.length);
    this.undos = this.played.assists?.undos ?? 0;
    /** Whether the line starts with moves from the level's solution. */
    this.solved = Boolean(this.played.assists?.solver);
    /** The cursor went back by other means than undo, so a different move amounts to one. */
    this.rewound = Boolean(kept?.rewound);
    this.best = bestOf(level);
    /** Whether the last move made a new best, where there was one before. */
    this.improved = false;
    this.lastActed = performance.now();
  }

  /** @param {Move} move It must start from the state at the cursor. */
  make(move) {
    const { cursor, played } = this;
    if (cursor === MOST_EVENTS) return;
    const known = played.events[cursor] === move.event;
    if (!known) {
      if (this.rewound && cursor < this.length) this.undos += 1;
      this.solved &&= cursor > 0;
      const ms = Math.min(Math.round(performance.now() - this.lastActed), LONGEST_TIMING);
      this.played = {
        ...played,
        recorded: spellTime(new Date()),
        events: [...played.events.slice(0, cursor), move.event],
        timings: [...played.timings.slice(0, cursor), ms],
        states: [...played.states.slice(0, cursor + 1), move.after],
      };
      this.rewound = false;
    }
    this.cursor += 1;
    this.#save();
    if (move.after.outcome !== "playing" && !this.isHelped) this.#offerBest();
  }

  get isHelped() {
    return this.solved && this.cursor > 0;
  }

  /** @param {number} cursor */
  goTo(cursor) {
    this.rewound ||= cursor < this.cursor;
    super.goTo(cursor);
    this.#save();
  }

  undo() {
    if (this.cursor === 0) return;
    [this.cursor, this.undos, this.rewound] = [this.cursor - 1, this.undos + 1, false];
    this.#save();
  }

  /** Puts the level's solution in place of the line, as far as it is legal. */
  loadSolution() {
    const { level } = this.played;
    const states = statesOf(startOf(level), level.solution);
    const events = level.solution.slice(0, states.length - 1);
    this.played = { ...this.played, events, timings: events.map(() => null), states };
    [this.cursor, this.solved] = [0, true];
    this.#save();
  }

  /** Puts the best game in place of the line. */
  loadBest() {
    if (!this.best) return;
    [this.played, this.cursor, this.solved] = [this.best, this.best.events.length, false];
    this.#save();
  }

  replay() {
    return { ...super.replay(), assists: this.#assists(this.isHelped) };
  }

  /** @param {boolean} solver */
  #assists(solver) {
    const { undos } = this;
    return undos || solver ? { ...(undos && { undos }), ...(solver && { solver }) } : null;
  }

  #save() {
    const { cursor, rewound, played } = this;
    const assists = this.#assists(this.solved);
    keep(`game ${played.level.identity}`, { ...keptOf(played), assists, cursor, rewound });
    [this.lastActed, this.improved] = [performance.now(), false];
  }

  #offerBest() {
    const { level } = this.played;
    // Another tab may have done better since this one opened the level.
    const old = bestOf(level);
    if (!old || this.state.scores[0] > endOf(old).scores[0]) {
      keep(`best ${level.identity}`, keptOf(this.replay()));
      this.improved = Boolean(old);
    }
    this.best = bestOf(level);
  }
}
