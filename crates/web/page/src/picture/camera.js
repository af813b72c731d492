// Which part of a scene is on the screen. At rest it shows the foot of the scene, in the middle.

import { clamp } from "./plane.js";
/** @import { Placement } from "./paint.js" */
/** @import { Point } from "./plane.js" */
/** @import { Scene } from "./scene.js" */

const MARGIN = 6;
/** How many cells stay in view above the height that the camera follows. */
const HEADROOM = 2.5;

export class Camera {
  zoom = 1;
  /** How far the scene has been dragged, in cells. */
  pan = { x: 0, y: 0 };
  /** How far it can be dragged, from side to side and from top to bottom. */
  slack = { x: 0, y: 0 };
  /** @type {Placement} */
  placement = { scale: 1, x: 0, y: 0 };

  /** @param {number} largest The most pixels that a cell may take. */
  constructor(largest) {
    this.largest = largest;
  }

  /** @param {Scene} scene @param {Element} canvas */
  place({ extent, shown = extent.y, watch = Infinity }, canvas) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, side - 2 * MARGIN),
    );
    const fit = Math.min(width / extent.x, height / shown, this.largest);
    this.zoom = clamp(this.zoom, 1, this.largest / fit);
    const scale = fit * this.zoom;
    const over = { x: extent.x - width / scale, y: extent.y - height / scale };
    this.slack = { x: Math.max(0, over.x), y: Math.max(0, over.y) };
    const { x, y } = this.slack;
    this.pan = { x: clamp(this.pan.x, -x / 2, x / 2), y: clamp(this.pan.y, 0, y) };
    const top = y > 0 ? clamp(watch - HEADROOM, 0, y - this.pan.y) : over.y / 2;
    this.placement = {
      scale,
      x: MARGIN + (this.pan.x - over.x / 2) * scale,
      y: MARGIN - top * scale,
    };
    return this.placement;
  }

  /** @param {Point} pixel @returns {Point} The place in the scene that it shows. */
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
