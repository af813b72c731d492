// The engine's colours and sprites, as styles, stamps and icons.

import { ask } from "../engine/engine.js";
/** @import { Mark, Theme } from "../engine/types.js" */

/** @type {Theme} */
let theme;

/** @type {Map<number, HTMLCanvasElement>} */
const stamps = new Map();
const MOST_STAMPS = 300;
/** More pixels than any sprite has across. */
const LARGEST_STAMP = 4096;

/** A stamp is this much wider than a cell, as a hexagon's corners stick out. */
const STAMP_WIDTH = 1.25;

/** @param {"dark" | "light"} name */
export function useTheme(name) {
  theme = ask({ theme: { dark: name === "dark" } });
  stamps.clear();
  const { style } = document.documentElement;
  style.colorScheme = name;
  for (const [key, colour] of Object.entries(theme.colours)) style.setProperty(`--${key}`, colour);
}

/** @param {string} name */
export const colourOf = (name) => theme.colours[name];

/** @param {number} art @returns {Mark[]} */
const marksOf = (art) => ask({ art });

/** @param {number} art @param {number} size It is drawn once for cells of this many pixels. */
export function stampOf(art, size) {
  const key = art * LARGEST_STAMP + size;
  const known = stamps.get(key);
  if (known) return known;
  if (stamps.size === MOST_STAMPS) stamps.clear();

  const stamp = document.createElement("canvas");
  stamp.width = stamp.height = 2 * Math.ceil((size * STAMP_WIDTH) / 2);
  const pen = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  pen.setTransform(size / theme.cell, 0, 0, size / theme.cell, stamp.width / 2, stamp.height / 2);
  pen.lineCap = pen.lineJoin = "round";
  for (const [outline, colour, width] of marksOf(art)) {
    pen.fillStyle = pen.strokeStyle = colour;
    pen.lineWidth = Math.max(width, theme.cell / size);
    if (width) pen.stroke(new Path2D(outline));
    else pen.fill(new Path2D(outline), "evenodd");
  }
  stamps.set(key, stamp);
  return stamp;
}

/** @param {number | string} art Its number, or the name of an icon, which takes the text's colour. */
export function iconOf(art) {
  /** @param {string} tag @param {Record<string, string | number>} attributes */
  const create = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
    return node;
  };
  const { cell, icons } = theme;
  const icon = create("svg", {
    viewBox: `${-cell / 2} ${-cell / 2} ${cell} ${cell}`,
    "aria-hidden": "true",
  });
  const isNamed = typeof art === "string";
  for (const [d, colour, width] of marksOf(isNamed ? icons[art] : art)) {
    const paint = { [width ? "stroke" : "fill"]: isNamed ? "currentColor" : colour };
    icon.append(create("path", { d, fill: "none", "stroke-width": width, ...paint }));
  }
  return icon;
}
