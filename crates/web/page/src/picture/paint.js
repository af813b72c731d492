// A frame as the pixels of a canvas.

import { colourOf, stampOf } from "./look.js";
import { clamp } from "./plane.js";
/** @import { Frame, Slab } from "../engine/types.js" */

/** @typedef {{scale: number, x: number, y: number}} Placement A cell's size and the frame's corner. */
/** @typedef {CanvasRenderingContext2D} Pen It draws in CSS pixels, from the frame's corner. */

const PILL_HEIGHT = 28;
/** With fewer pixels to a cell, the captions beside the launcher would run into each other. */
const SMALLEST_WITH_CAPTIONS = 16;
const NUMBERS_A_SPRITE = 5;

/** @param {Pen} pen @param {string} style As in "600 14px". */
function chooseFont(pen, style) {
  pen.font = `${style} ${getComputedStyle(document.body).fontFamily}`;
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
}

/** @param {Pen} pen @param {Slab[]} slabs @param {number} scale */
function fill(pen, slabs, scale) {
  pen.globalAlpha = 1;
  for (const [x, y, width, height, radius, colour] of slabs) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x * scale, y * scale, width * scale, height * scale, radius * scale);
    pen.fill();
  }
}

/** @param {Pen} pen @param {Float32Array} sprites @param {Placement} placement */
function stamp(pen, sprites, { scale, x: left, y: top }) {
  const [{ width, height }, ratio] = [pen.canvas, devicePixelRatio];
  const cell = Math.max(1, Math.round(scale * ratio));
  // On whole pixels a stamp stays sharp.
  pen.resetTransform();
  for (let n = 0; n < sprites.length; n += NUMBERS_A_SPRITE) {
    const [x, y] = [
      (left + sprites[n + 1] * scale) * ratio,
      (top + sprites[n + 2] * scale) * ratio,
    ];
    const size = sprites[n + 3];
    const reach = cell * size;
    if (size <= 0 || x < -reach || y < -reach || x > width + reach || y > height + reach) continue;
    const enlarged = Math.max(1, Math.round(size));
    const picture = stampOf(sprites[n], cell * enlarged);
    const side = (picture.width * size) / enlarged;
    pen.globalAlpha = sprites[n + 4];
    pen.drawImage(picture, Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  }
  pen.setTransform(ratio, 0, 0, ratio, left * ratio, top * ratio);
}

/** @param {Pen} pen @param {Frame} frame @param {Placement} placement */
function write(pen, { figures, labels }, { scale, x: left, y: top }) {
  for (const [text, x, y, size, opacity] of figures) {
    chooseFont(pen, `700 ${size * scale}px`);
    [pen.globalAlpha, pen.lineWidth, pen.lineJoin] = [opacity, 0.2 * size * scale, "round"];
    [pen.strokeStyle, pen.fillStyle] = [colourOf("panel"), colourOf("text")];
    pen.strokeText(text, x * scale, y * scale);
    pen.fillText(text, x * scale, y * scale);
  }
  pen.globalAlpha = 1;
  for (const [text, x, y, pill] of labels) {
    chooseFont(pen, pill ? "600 14px" : "11px");
    pen.fillStyle = colourOf(pill ? "text" : "dim");
    if (!pill) {
      if (scale >= SMALLEST_WITH_CAPTIONS) pen.fillText(text, x * scale, y * scale + 8);
      continue;
    }
    const half = pen.measureText(text).width / 2 + 11;
    const middle = clamp(left + x * scale, half + 2, pen.canvas.clientWidth - half - 2) - left;
    const roof = Math.max(2 - top, y * scale - PILL_HEIGHT);
    pen.beginPath();
    pen.roundRect(middle - half, roof, 2 * half, PILL_HEIGHT, PILL_HEIGHT / 2);
    pen.fill();
    pen.fillStyle = colourOf("panel");
    pen.fillText(text, middle, roof + PILL_HEIGHT / 2 + 1);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Frame} frame @param {Placement} placement */
export function paint(canvas, frame, placement) {
  const [{ scale, x, y }, ratio] = [placement, devicePixelRatio];
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * ratio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.clearRect(0, 0, width, height);
  pen.save();
  pen.setTransform(ratio, 0, 0, ratio, x * ratio, y * ratio);
  if (frame.tall) {
    pen.beginPath();
    pen.rect(0, 0, frame.extent.x * scale, frame.extent.y * scale);
    pen.clip();
  }
  fill(pen, frame.slabs, scale);
  stamp(pen, frame.sprites, placement);
  fill(pen, frame.frames, scale);
  pen.restore();
  pen.setTransform(ratio, 0, 0, ratio, x * ratio, y * ratio);
  write(pen, frame, placement);
  pen.resetTransform();
}
