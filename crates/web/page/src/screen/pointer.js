// The mouse and the fingers on the board. A mouse acts as it is pressed, and a finger as it lifts.

import { between, distance } from "../picture/plane.js";
import { setting } from "./settings.js";
/** @import { Point } from "../engine/types.js" */
/** @import { Table } from "./table.js" */

/** A finger that goes further than this many pixels is not tapping. */
const TAP = 10;
/** A tap within this many pixels of the next bubble swaps, however small the bubbles are. */
const SWAP_REACH = 26;
/** On a tall field, a swipe that starts within this many cells of the foot aims, and does not look. */
const AIMING_ZONE = 4;

/** @param {MouseEvent} event @returns {Point} */
const pixelOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

/** @param {Table} table @param {MouseEvent} event */
function onMouse(table, event) {
  const pressed = event.type === "mousedown";
  table.point({ mouse: { ...table.stage.pointAt(pixelOf(event)), pressed } });
  if (pressed && event.button === 0) table.act({ click: { early: false } });
  if (pressed && event.button === 2 && table.view.game === "bubble") table.act({ move: "swap" });
}

/** One finger chooses a move, or drags a zoomed board or a tall field. Two zoom and drag. */
class Fingers {
  /** @type {Map<number, Point>} */
  down = new Map();
  start = { x: 0, y: 0 };
  /** @type {"tap" | "slide" | "pan"} */
  gesture = "tap";
  /** Whether the pieces were still moving when the finger came down. */
  early = false;
  /** The group that the last tap chose, and the one that the finger is on. */
  chosen = "";
  group = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {number} id @param {Point} pixel */
  press(id, pixel) {
    this.down.set(id, pixel);
    [this.start, this.early] = [pixel, this.table.stage.isMoving];
    this.gesture = this.down.size > 1 ? "pan" : "tap";
    this.#point(pixel);
  }

  /** @param {number} id @param {Point} pixel */
  move(id, pixel) {
    const { stage } = this.table;
    const last = this.down.get(id);
    if (!last) return;
    this.down.delete(id);
    const [other] = this.down.values();
    this.down.set(id, pixel);
    if (this.gesture === "tap" && distance(pixel, this.start) > TAP) {
      this.gesture = this.#aims(pixel) ? "slide" : "pan";
    }
    if (other) {
      stage.zoom(distance(pixel, other) / (distance(last, other) || 1), between(pixel, other));
    }
    const share = 1 / this.down.size;
    if (this.gesture === "pan") stage.drag((pixel.x - last.x) * share, (pixel.y - last.y) * share);
    this.#point(pixel);
  }

  /** @param {number} id @param {boolean} cancelled */
  lift(id, cancelled) {
    if (!this.down.delete(id)) return;
    const { table, group, chosen } = this;
    const twice = setting("touch") === "twice" && table.view.game === "samegame";
    this.chosen = !cancelled && twice && group !== chosen ? group : "";
    if (this.chosen) return;
    if (!cancelled) table.act({ click: { early: this.early && table.stage.isMoving } });
    table.point("away");
  }

  /** @param {Point} pixel Whether a finger that has set off to here is choosing a move. */
  #aims(pixel) {
    const { stage, view } = this.table;
    if (view.role !== "play") return false;
    if (view.game === "samegame") return stage.camera.zoom === 1;
    const isUpright = Math.abs(pixel.y - this.start.y) > Math.abs(pixel.x - this.start.x);
    const isHigh = stage.pointAt(this.start).y < stage.frame.extent.y - AIMING_ZONE;
    return !(stage.frame.tall && isUpright && isHigh);
  }

  /** @param {Point} pixel */
  #point(pixel) {
    const { stage } = this.table;
    const { clientWidth, clientHeight } = stage.canvas;
    const inside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < clientWidth && pixel.y < clientHeight;
    const point = stage.pointAt(pixel);
    const reach =
      this.gesture === "tap" ? Math.max(1, SWAP_REACH / stage.camera.placement.scale) : 0;
    const isChoosing = inside && this.gesture !== "pan";
    this.group = this.table.point(isChoosing ? { finger: { ...point, reach } } : "away");
  }
}

/** @param {Table} table @param {AbortSignal} signal Ends the listening. */
export function listenToPointers(table, signal) {
  const { stage } = table;
  const fingers = new Fingers(table);
  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  const on = (type, listener) =>
    stage.canvas.addEventListener(type, listener, { signal, passive: false });

  on("mousedown", (event) => onMouse(table, event));
  on("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    // This stops the browser from following the finger with a mouse's events.
    event.preventDefault();
    fingers.press(event.pointerId, pixelOf(event));
  });
  on("pointermove", (event) => {
    if (event.pointerType === "mouse") onMouse(table, event);
    else fingers.move(event.pointerId, pixelOf(event));
  });
  on("pointerup", ({ pointerId }) => fingers.lift(pointerId, false));
  on("pointercancel", ({ pointerId }) => fingers.lift(pointerId, true));
  on("pointerleave", ({ pointerType, pointerId }) => {
    if (pointerType === "mouse") table.point("away");
    else fingers.lift(pointerId, true);
  });
  // Without this a held finger raises the magnifier, and a lifted one clicks what is under it by then.
  on("touchstart", (event) => event.preventDefault());
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    if (event.ctrlKey) stage.zoom(2 ** (-event.deltaY / 300), pixelOf(event));
    else stage.drag(-event.deltaX, -event.deltaY);
  });
}
