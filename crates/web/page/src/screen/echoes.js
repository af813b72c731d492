// Drops the second tap of a double tap, where it would land on something that the first one brought.

import { distance } from "../picture/plane.js";

/** A second tap is within this many milliseconds of the first one's start, and this many pixels. */
const SOON = 350;
const NEAR = 24;

let last = { x: 0, y: 0, time: -Infinity, control: /** @type {unknown} */ (undefined) };
let isEcho = false;

/** @param {MouseEvent} event */
function judge({ clientX: x, clientY: y, timeStamp: time, target, detail, type }) {
  const control = target instanceof Element && target.closest("button, input, label, textarea");
  // A script's mouse may click as fast as it likes: only a person's double click counts as one.
  const isSecond = type !== "mousedown" || detail > 1;
  const isClose = time - last.time < SOON && distance({ x, y }, last) < NEAR;
  // To press Undo twice is to mean it twice.
  isEcho = isSecond && isClose && !(control && control === last.control);
  if (!isEcho) last = { x, y, time, control };
}

export function dropEchoes() {
  let isMouse = true;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (event instanceof PointerEvent && event.type === "pointerdown") {
      [isMouse, isEcho] = [event.pointerType === "mouse", false];
    }
    if (event.type === (isMouse ? "mousedown" : "pointerdown")) judge(event);
    // A click with no detail comes from a key, or from a screen reader.
    if (!isEcho || (event.type === "click" && event.detail === 0)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
    addEventListener(type, guard, { capture: true });
  }
}
