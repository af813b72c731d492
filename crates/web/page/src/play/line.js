// A line of moves with a cursor. On its own it is a replay to watch.

/** @import { Played, Replay } from "../files/replay.js" */

export class Line {
  /** @param {Played} played */
  constructor(played, cursor = 0) {
    this.played = played;
    this.cursor = cursor;
  }

  get state() {
    return this.played.states[this.cursor];
  }

  get length() {
    return this.played.events.length;
  }

  /** @param {number} cursor */
  goTo(cursor) {
    this.cursor = Math.max(0, Math.min(this.length, cursor));
  }

  undo() {
    this.goTo(this.cursor - 1);
  }

  /** @returns {Replay} The line up to the cursor. */
  replay() {
    const { events, timings } = this.played;
    const { cursor } = this;
    return { ...this.played, events: events.slice(0, cursor), timings: timings.slice(0, cursor) };
  }
}
