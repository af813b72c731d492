// Which part of a frame is on the screen. Zoomed in, it starts at the foot, in the middle.

import { clamp } from "./plane.js";
/** @import { Point } from "../engine/types.js" */
/** @import { Placement } from "./paint.js" */

const MARGIN = 6;

export class Camera {
  zoom = 1;
  /** How far the frame has been dragged, in cells. */
  pan = { x: 0, y: 0 };
  /** @type {Placement} */
  placement = { scale: 1, x: 0, y: 0 };

  /** @param {number} largest The most pixels that a cell may take. */
  constructor(largest) {
    this.largest = largest;
  }

  /** @param {Point} extent @param {Element} room The pixels to a cell at which all of it fits. */
  fit(extent, room) {
    const [width, height] = insideOf(room);
    return Math.min(width / extent.x, height / extent.y, this.largest);
  }

  /** @param {Point} extent @param {Element} canvas */
  place(extent, canvas) {
    const [[width, height], fit] = [insideOf(canvas), this.fit(extent, canvas)];
    this.zoom = clamp(this.zoom, 1, this.largest / fit);
    const scale = fit * this.zoom;
    const over = { x: extent.x - width / scale, y: extent.y - height / scale };
    const [across, down] = [Math.max(0, over.x), Math.max(0, over.y)];
    this.pan = { x: clamp(this.pan.x, -across / 2, across / 2), y: clamp(this.pan.y, 0, down) };
    const top = down > 0 ? down - this.pan.y : over.y / 2;
    this.placement = {
      scale,
      x: MARGIN + (this.pan.x - over.x / 2) * scale,
      y: MARGIN - top * scale,
    };
    return this.placement;
  }

  /** @param {Point} pixel @returns {Point} The place in the frame that it shows. */
  pointAt(pixel) {
    const { scale, x, y } = this.placement;
    return { x: (pixel.x - x) / scale, y: (pixel.y - y) / scale };
  }

  /** @param {number} x @param {number} y In pixels. */
  drag(x, y) {
    const { scale } = this.placement;
    this.pan = { x: this.pan.x + x / scale, y: this.pan.y + y / scale };
  }
}

/** @param {Element} room Its width and height, less the margins. */
function insideOf(room) {
  return [room.clientWidth, room.clientHeight].map((side) => Math.max(1, side - 2 * MARGIN));
}
