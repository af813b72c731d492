// The move that the pointer or the keys are on, shown before it is made.

import { pathOf } from "../picture/bubbles.js";
import { aimAt, fieldOf, nextPlace } from "../picture/field.js";
import { colourOf } from "../picture/look.js";
import { cellAt, clamp, distance } from "../picture/plane.js";
import { rowOf } from "../rules/board.js";
import { SWAP } from "../rules/bubble.js";
import { WIDEST_AIM, nextAim } from "../rules/flight.js";
import { moveOf } from "../rules/game.js";
import { placeOf } from "./stage.js";
import { promiseOf } from "./words.js";
/** @import { Point } from "../picture/plane.js" */
/** @import { Scene } from "../picture/scene.js" */
/** @import { Move, State } from "../rules/game.js" */

/** @typedef {"mouse" | "finger" | "keys"} Device */

/** A label stays this many cells above a finger. */
const FINGER = 1.5;

/**
 * The event that a point of the scene stands for.
 * @param {State} state
 * @param {Point} point
 * @param {boolean} byFinger Under the launcher a finger aims at nothing, so that it can back out.
 */
export function eventAt(state, point, byFinger) {
  if (state.level.game === "samegame") return cellAt(state.board, point);
  const field = fieldOf(state);
  if (distance(point, nextPlace(field)) < (byFinger ? 0.95 : 0.65)) return SWAP;
  return byFinger && point.y > field.launcher.y - 0.4 ? undefined : aimAt(field, point);
}

export class Aiming {
  /** @type {number | undefined} */
  event;
  /** @type {Device} */
  device = "mouse";
  /** @type {Move | undefined} */
  #move;

  /** @param {number | undefined} event @param {Device} device */
  point(event, device) {
    [this.event, this.device] = [event, device];
  }

  /** @param {State} state What acting would do. */
  moveFrom(state) {
    if (this.event === undefined) return undefined;
    if (this.#move?.before !== state || this.#move.event !== this.event) {
      this.#move = moveOf(state, this.event);
    }
    return this.#move;
  }

  /**
   * An arrow key. The cursor starts at the bottom left, where there are tiles for longest.
   * @param {State} state
   * @param {number} down
   * @param {number} right
   */
  steer(state, down, right, finely = false) {
    const { board } = state;
    const { rows, cols } = board;
    if (state.level.game === "bubble") {
      const aim = this.event === SWAP ? 0 : (this.event ?? 0);
      const turned = finely || right === 0 ? aim + right : nextAim(state, aim, right);
      this.point(clamp(turned, -WIDEST_AIM, WIDEST_AIM), "keys");
    } else if (this.event === undefined) {
      this.point((rows - 1) * cols, "keys");
    } else {
      const row = clamp(rowOf(board, this.event) + down, 0, rows - 1);
      this.point(row * cols + clamp((this.event % cols) + right, 0, cols - 1), "keys");
    }
  }

  /** @param {State} state Where the cursor is, or the shot would land. */
  focus(state) {
    const cell = state.level.game === "bubble" ? this.moveFrom(state)?.flight?.landing : this.event;
    return cell === undefined ? undefined : placeOf(state, cell);
  }

  /** @param {Scene} scene @param {State} state */
  mark({ sprites, labels }, state) {
    const [move, focus] = [this.moveFrom(state), this.focus(state)];
    const name = `${state.board.lattice} outline`;
    const bubbles = state.level.game === "bubble";
    if (move) {
      const going = [...move.popped, ...move.dropped].filter(
        (cell) => cell !== move.flight?.landing,
      );
      const outlines = going.map((cell) => ({ name, ...placeOf(state, cell) }));
      const ink = colourOf("warning");
      const thawing = move.thawed.map((cell) => ({ name, ...placeOf(state, cell), ink }));
      sprites.push(...outlines, ...thawing, ...(bubbles ? pathOf(move) : []));
      const text = promiseOf(move);
      if (text && focus) {
        // Above the group, where it hides none of it, unless that is far from the pointer.
        const top = clamp(Math.min(...outlines.map(({ y }) => y)), focus.y - 4, focus.y) - 0.55;
        const y = this.device === "finger" ? Math.min(top, focus.y - FINGER) : top;
        labels.push({ text, kind: "pill", x: focus.x, y });
      }
    }
    if (focus && !bubbles && this.device === "keys" && state.outcome === "playing") {
      sprites.push({ name, ...focus, size: 1.14, ink: colourOf("accent") });
    }
  }
}
