// The mouse and the fingers on the board. A mouse acts as it is pressed, and a finger as it lifts.

import { distance, towards } from "../picture/plane.js";
import { SWAP } from "../rules/bubble.js";
import { eventAt } from "./aiming.js";
import { setting } from "./settings.js";
/** @import { Point } from "../picture/plane.js" */
/** @import { Table } from "./table.js" */

/** A finger that goes further than this many pixels is not tapping. */
const TAP = 10;

/** @param {MouseEvent} event @returns {Point} */
const pixelOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

/** @param {Table} table @param {Point} pixel @param {boolean} byFinger */
function eventUnder({ line, stage }, pixel, byFinger) {
  const { clientWidth, clientHeight } = stage.canvas;
  const inside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < clientWidth && pixel.y < clientHeight;
  return inside ? eventAt(line.state, stage.camera.pointAt(pixel), byFinger) : undefined;
}

/** @param {Table} table @param {PointerEvent} event */
function onMouse(table, event) {
  if (event.type === "pointerleave") {
    if (table.aiming.device === "mouse") table.point(undefined, "mouse");
    return;
  }
  table.point(eventUnder(table, pixelOf(event), false), "mouse");
  if (event.type === "pointerdown" && event.button === 0) table.act();
  if (event.type === "pointerdown" && event.button === 2) table.swap();
}

/** One finger chooses a move, or drags a zoomed board of tiles. Two zoom and drag. */
class Fingers {
  /** @type {Map<number, Point>} */
  down = new Map();
  start = { x: 0, y: 0 };
  /** @type {"tap" | "slide" | "pan"} */
  gesture = "tap";
  /** @type {number[]} The group that the last tap chose. */
  chosen = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {number} id @param {Point} pixel */
  press(id, pixel) {
    const { aiming, line } = this.table;
    this.down.set(id, pixel);
    this.start = pixel;
    this.gesture = this.down.size > 1 ? "pan" : "tap";
    this.chosen = aiming.moveFrom(line.state)?.group ?? [];
    this.#point(pixel);
  }

  /** @param {number} id @param {Point} pixel */
  move(id, pixel) {
    const { stage, line } = this.table;
    const last = this.down.get(id);
    if (!last) return;
    this.down.delete(id);
    const [other] = this.down.values();
    this.down.set(id, pixel);
    if (this.gesture === "tap" && distance(pixel, this.start) > TAP) {
      const aims =
        this.table.play && (line.state.level.game === "bubble" || stage.camera.zoom === 1);
      this.gesture = aims ? "slide" : "pan";
    }
    if (other)
      stage.zoom(distance(pixel, other) / (distance(last, other) || 1), towards(pixel, other, 0.5));
    const share = 1 / this.down.size;
    if (this.gesture === "pan") stage.drag((pixel.x - last.x) * share, (pixel.y - last.y) * share);
    this.#point(pixel);
  }

  /** @param {number} id @param {boolean} cancelled */
  lift(id, cancelled) {
    if (!this.down.delete(id)) return;
    const { table } = this;
    const twice = setting("touch") === "twice" && table.line.state.level.game === "samegame";
    if (!cancelled && twice && !this.chosen.includes(table.aiming.event ?? -1)) return;
    if (!cancelled) table.act();
    table.point(undefined, "finger");
  }

  /** @param {Point} pixel */
  #point(pixel) {
    const event = this.gesture === "pan" ? undefined : eventUnder(this.table, pixel, true);
    const strays = event === SWAP && this.gesture === "slide" && this.table.line.state.hand;
    this.table.point(strays ? undefined : event, "finger");
  }
}

/** @param {Table} table */
export function listenToPointers(table) {
  const { stage } = table;
  const { canvas } = stage;
  const fingers = new Fingers(table);
  /** @param {PointerEvent} event */
  const listener = (event) => {
    const { type, pointerId, pointerType } = event;
    if (pointerType === "mouse") onMouse(table, event);
    else if (type === "pointerdown") fingers.press(pointerId, pixelOf(event));
    else if (type === "pointermove") fingers.move(pointerId, pixelOf(event));
    else fingers.lift(pointerId, type !== "pointerup");
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerleave = listener;
  canvas.onpointerup = canvas.onpointercancel = listener;
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    if (event.ctrlKey) stage.zoom(2 ** (-event.deltaY / 300), pixelOf(event));
    else stage.drag(-event.deltaX, -event.deltaY);
  };
}
