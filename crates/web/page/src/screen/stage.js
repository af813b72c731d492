// The board on the screen. It asks for frames only while something moves.

import { askTable, frameOf } from "../engine/engine.js";
import { Camera } from "../picture/camera.js";
import { paint } from "../picture/paint.js";
import { clamp } from "../picture/plane.js";
import { byId, typed } from "./dom.js";
/** @import { Point } from "../engine/types.js" */

const LARGEST_CELL = 72;
/** Where cells are smaller than this many pixels, buttons offer to zoom. */
const SMALL_CELL = 14;

export class Stage {
  canvas = typed("board", HTMLCanvasElement);
  camera = new Camera(LARGEST_CELL);
  /** The last one that was drawn. */
  frame = frameOf({ table: { frame: null } });
  /** @type {{start: number, settles: number, ends: number} | undefined} */
  #motion;
  /** Whether the pieces have yet to come to rest. */
  isMoving = false;
  #request = 0;
  /** Drawing can show the zoom buttons, which resizes the canvas, so it waits for the next frame. */
  #resizing = new ResizeObserver(() => this.redraw());

  /** @param {() => void} onRest Called when a move has played out. */
  constructor(onRest) {
    this.onRest = onRest;
    this.#resizing.observe(this.canvas);
  }

  close() {
    this.#resizing.disconnect();
    cancelAnimationFrame(this.#request);
  }

  /** @param {[number, number] | null} motion The seconds until the last step settles, and ends. */
  show(motion) {
    this.#motion = motion
      ? { start: performance.now(), settles: motion[0], ends: motion[1] }
      : undefined;
    this.isMoving = Boolean(motion);
    if (!motion) this.onRest();
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#draw());
  }

  /** @param {Point} pixel @returns {Point} The place in the frame that it shows. */
  pointAt(pixel) {
    this.camera.place(this.frame.extent, this.canvas);
    return this.camera.pointAt(pixel);
  }

  /** @param {number} x @param {number} y In pixels. A tall field moves under the view. */
  drag(x, y) {
    const { camera } = this;
    if (this.frame.tall && camera.zoom === 1) askTable({ look: y / camera.placement.scale });
    else camera.drag(x, y);
    this.redraw();
  }

  /** @param {number} up Half screens up the field. */
  look(up) {
    this.drag(0, (up * this.canvas.clientHeight) / 2);
  }

  /** @param {number} factor @param {Point} [pixel] The one that stays where it is. */
  zoom(factor, pixel = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const held = this.pointAt(pixel);
    this.camera.zoom *= factor;
    const { scale, x, y } = this.camera.place(this.frame.extent, this.canvas);
    this.camera.drag(pixel.x - x - held.x * scale, pixel.y - y - held.y * scale);
    this.redraw();
  }

  /** @param {[number, number]} point Pans just enough to bring it into view. */
  reveal([across, down]) {
    const { scale, x, y } = this.camera.placement;
    /** @param {number} pixel @param {number} side */
    const shortfall = (pixel, side) => clamp(pixel, scale, side - scale) - pixel;
    const { clientWidth, clientHeight } = this.canvas;
    this.camera.drag(
      shortfall(x + across * scale, clientWidth),
      shortfall(y + down * scale, clientHeight),
    );
  }

  /** The seconds since the last step began, while it is still being shown. */
  #elapsed() {
    if (!this.#motion) return null;
    const { start, settles, ends } = this.#motion;
    const seconds = (performance.now() - start) / 1000;
    if (this.isMoving && seconds >= settles) {
      this.isMoving = false;
      this.onRest();
    }
    if (seconds >= ends) this.#motion = undefined;
    return seconds < ends ? seconds : null;
  }

  #draw() {
    const { camera, canvas } = this;
    this.frame = frameOf({ table: { frame: this.#elapsed() } });
    byId("zooming").hidden = camera.fit(this.frame.extent, byId("stage")) >= SMALL_CELL;
    paint(canvas, this.frame, camera.place(this.frame.extent, canvas));
    if (this.#motion) this.redraw();
  }
}
