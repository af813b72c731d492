// A scene as the pixels of a canvas.

import { STAMP_WIDTH, colourOf, stampOf } from "./look.js";
import { clamp } from "./plane.js";
/** @import { Label, Scene } from "./scene.js" */

/** @typedef {{scale: number, x: number, y: number}} Placement A cell's size and the scene's corner. */

const PILL_HEIGHT = 28;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Label} label In CSS pixels.
 * @param {number} width The canvas's, which a pill keeps within.
 */
function write(pen, { text, x, y, kind, opacity = 1 }, width) {
  const family = getComputedStyle(document.body).fontFamily;
  pen.font = `${kind === "caption" ? "11px" : "600 14px"} ${family}`;
  [pen.textAlign, pen.textBaseline, pen.globalAlpha] = ["center", "middle", opacity];
  if (kind === "caption") {
    pen.fillStyle = colourOf("dim");
    pen.fillText(text, x, y + 9);
    return;
  }
  const half = pen.measureText(text).width / 2 + 11;
  const [middle, top] = [clamp(x, half + 2, width - half - 2), Math.max(2, y - PILL_HEIGHT)];
  pen.fillStyle = colourOf(kind === "pill" ? "text" : "warning");
  pen.beginPath();
  pen.roundRect(middle - half, top, 2 * half, PILL_HEIGHT, PILL_HEIGHT / 2);
  pen.fill();
  pen.fillStyle = colourOf("panel");
  pen.fillText(text, middle, top + PILL_HEIGHT / 2 + 1);
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {Placement} placement */
export function paint(canvas, scene, { scale, x: left, y: top }) {
  const ratio = devicePixelRatio;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * ratio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const cell = scale * ratio;

  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(cell, 0, 0, cell, left * ratio, top * ratio);
  pen.globalAlpha = 1;
  for (const slab of scene.slabs) {
    pen.fillStyle = slab.colour;
    pen.beginPath();
    pen.roundRect(slab.x, slab.y, slab.width, slab.height, slab.radius);
    pen.fill();
  }

  pen.resetTransform();
  const reach = cell * STAMP_WIDTH;
  for (const sprite of scene.sprites) {
    const { name, size = 1, opacity = 1, ink } = sprite;
    const [x, y] = [left * ratio + sprite.x * cell, top * ratio + sprite.y * cell];
    if (size <= 0 || x < -reach || y < -reach || x > width + reach || y > height + reach) continue;
    const stamp = stampOf(name, Math.max(1, Math.round(cell)), ink);
    const side = stamp.width * size;
    pen.globalAlpha = opacity;
    pen.drawImage(stamp, Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  }

  pen.scale(ratio, ratio);
  for (const label of scene.labels) {
    write(
      pen,
      { ...label, x: left + label.x * scale, y: top + label.y * scale },
      canvas.clientWidth,
    );
  }
}
