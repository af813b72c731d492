// The board on the screen. It asks for frames only while something moves.

import { AIRBORNE, movingBubbles, stillBubbles } from "../picture/bubbles.js";
import { Camera } from "../picture/camera.js";
import { fieldOf, hung } from "../picture/field.js";
import { paint } from "../picture/paint.js";
import { centreOf, clamp } from "../picture/plane.js";
import { phase } from "../picture/scene.js";
import { movingTiles, stillTiles } from "../picture/tiles.js";
import { byId, typed } from "./dom.js";
import { setting } from "./settings.js";
import { gain } from "./words.js";
/** @import { Point } from "../picture/plane.js" */
/** @import { Scene } from "../picture/scene.js" */
/** @import { Move, State } from "../rules/game.js" */

const LARGEST_CELL = 72;
/** Where cells are smaller than this, buttons offer to zoom. */
const SMALL_CELL = 18;
const MOST_ANIMATED = 1500;

/** @param {State} state @param {number} cell Where it is in the scene. */
export function placeOf(state, cell) {
  const centre = centreOf(state.board, cell);
  return state.level.game === "bubble" ? hung(fieldOf(state), centre) : centre;
}

/** @param {Move} move In milliseconds. */
function durationOf({ before, flight, popped, dropped, moved }) {
  if (setting("animation") === "off" || popped.length + dropped.length + moved.size > MOST_ANIMATED)
    return 0;
  if (!flight) return before.level.game === "bubble" ? 160 : 380;
  const climb = fieldOf(before).launcher.y - placeOf(before, flight.landing).y;
  return clamp(climb * 50, 520, 1500);
}

/** @param {Move} move @param {number} t With its points, floating up. */
function sceneOf(move, t) {
  const { before, event, flight, points } = move;
  const scene = before.level.game === "bubble" ? movingBubbles(move, t) : movingTiles(move, t);
  const risen = phase(t, flight ? AIRBORNE : 0, 1);
  if (points !== 0 && risen > 0) {
    const { x, y } = placeOf(before, flight?.landing ?? event);
    const opacity = 1 - phase(risen, 0.7, 1);
    scene.labels.push({ text: gain(points), kind: "pill", x, y: y - 0.8 * risen, opacity });
  }
  return scene;
}

export class Stage {
  canvas = typed("board", HTMLCanvasElement);
  camera = new Camera(LARGEST_CELL);
  /** @type {{move: Move, start: number, duration: number, backwards: boolean} | undefined} */
  #motion;
  #frame = 0;
  #resizing = new ResizeObserver(() => this.#draw());

  /**
   * @param {State} state
   * @param {(scene: Scene) => void} mark Adds to a scene at rest.
   * @param {() => void} onRest Called when a move has played out.
   */
  constructor(state, mark, onRest) {
    this.state = state;
    this.mark = mark;
    this.onRest = onRest;
    this.#resizing.observe(this.canvas);
  }

  close() {
    this.#resizing.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  get isMoving() {
    return this.#motion !== undefined;
  }

  /** @param {State} state @param {Move} [move] The one that leads to it, or away from it. */
  show(state, move, backwards = false) {
    const duration = move ? durationOf(move) / (backwards ? 2 : 1) : 0;
    this.#motion =
      move && duration ? { move, start: performance.now(), duration, backwards } : undefined;
    this.state = state;
    if (move?.flight) this.camera.pan.y = 0;
    if (!this.#motion) this.onRest();
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /** @param {number} x @param {number} y In pixels. */
  drag(x, y) {
    this.camera.drag(x, y);
    this.redraw();
  }

  /** @param {number} up Half screens up the field. */
  look(up) {
    this.drag(0, (up * this.canvas.clientHeight) / 2);
  }

  /** @param {number} factor @param {Point} [pixel] The one that stays where it is. */
  zoom(factor, pixel = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const { camera } = this;
    const scene = this.#still();
    camera.place(scene, this.canvas);
    const held = camera.pointAt(pixel);
    camera.zoom *= factor;
    const { scale, x, y } = camera.place(scene, this.canvas);
    this.drag(pixel.x - x - held.x * scale, pixel.y - y - held.y * scale);
  }

  /** @param {Point} point Pans just enough to bring it into view. */
  reveal(point) {
    const { scale, x, y } = this.camera.placement;
    /** @param {number} pixel @param {number} side */
    const shortfall = (pixel, side) => clamp(pixel, scale, side - scale) - pixel;
    const { clientWidth, clientHeight } = this.canvas;
    this.drag(
      shortfall(x + point.x * scale, clientWidth),
      shortfall(y + point.y * scale, clientHeight),
    );
  }

  #still() {
    const { state } = this;
    return state.level.game === "bubble" ? stillBubbles(state) : stillTiles(state.board);
  }

  #scene() {
    if (this.#motion) {
      const { move, start, duration, backwards } = this.#motion;
      const t = (performance.now() - start) / duration;
      if (t < 1) return sceneOf(move, backwards ? 1 - t : t);
      this.#motion = undefined;
      this.onRest();
    }
    const scene = this.#still();
    this.mark(scene);
    return scene;
  }

  #draw() {
    const { camera, canvas } = this;
    const scene = this.#scene();
    paint(canvas, scene, camera.place(scene, canvas));
    if (this.#motion) this.redraw();
    byId("zooming").hidden = camera.placement.scale / camera.zoom >= SMALL_CELL;
    byId("looking").hidden = !scene.shown || camera.slack.y < 0.5;
  }
}
