// Finds things on the board by looking at its pixels, and touches them.

/** @import { Page } from "playwright-core" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */

/** @param {Page} page Waits for the next picture. */
export const painted = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/**
 * Runs in the page, and gives the box round all that is drawn, on the screen.
 * @param {HTMLCanvasElement} canvas
 * @returns {Box}
 */
export function boxDrawnOn(canvas) {
  const { width, height } = canvas;
  const pixels = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let n = 0; n < width * height; n++) {
    if (pixels[4 * n + 3] === 0) continue;
    const [x, y] = [n % width, Math.floor(n / width)];
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), y + 1];
  }
  const [corner, ratio] = [canvas.getBoundingClientRect(), devicePixelRatio];
  const size = { width: (right - left) / ratio, height: (bottom - top) / ratio };
  return { x: corner.x + left / ratio, y: corner.y + top / ratio, ...size };
}

/** @param {Box} box @param {number} cols @returns {(row: number, col: number) => Point} */
export function cellsIn({ x, y, width }, cols) {
  return (row, col) => ({
    x: x + ((col + 0.5) * width) / cols,
    y: y + ((row + 0.5) * width) / cols,
  });
}

/**
 * Places are in bubbles, right of the launcher and above it.
 * @param {Box} box
 * @param {number} cols
 * @returns {(right: number, up: number) => Point}
 */
export function placesIn({ x, y, width, height }, cols) {
  const bubble = width / cols;
  return (right, up) => ({
    x: x + width / 2 + right * bubble,
    y: y + height - (1.25 + up) * bubble,
  });
}

/** @param {Page} page */
export async function drawnBox(page) {
  await painted(page);
  return page.locator("#board").evaluate(boxDrawnOn);
}

/** @param {Page} page @param {number} cols */
export const squareCells = async (page, cols) => cellsIn(await drawnBox(page), cols);

/** @param {Page} page @param {number} cols */
export const fromLauncher = async (page, cols) => placesIn(await drawnBox(page), cols);

/** @param {Page} page Gives a function that puts the fingers at these points, or lifts them all. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  let down = false;
  /** @param {Point[]} touchPoints */
  return async (...touchPoints) => {
    const type = touchPoints.length === 0 ? "touchEnd" : down ? "touchMove" : "touchStart";
    down = touchPoints.length > 0;
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await painted(page);
  };
}

/** Runs in the page, and lists the words that are drawn on the board in `window.drawnWords`. */
export function recordWords() {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText } = prototype;
  /** @type {string[]} */
  const drawnWords = [];
  Object.assign(window, { drawnWords });
  prototype.fillText = function (text, x, y) {
    drawnWords.push(text);
    fillText.call(this, text, x, y);
  };
}

/** @param {Page} page @returns {Promise<string[]>} Since it was last asked. */
export async function wordsDrawn(page) {
  await painted(page);
  return page.evaluate(() => Reflect.get(window, "drawnWords").splice(0));
}
