// The colours and the sprites, which the crate's src/look.rs writes into the page.

/** @typedef {[path: number, colour: string, width: number]} Mark With a width of 0 it is filled. */
/** @typedef {{colours: Record<string, string>, sprites: Record<string, Mark[]>}} Theme */
/** @typedef {Record<string, Record<string, string>>} Help By game, and by a piece's symbol. */
/** @typedef {{cell: number, paths: string[], dark: Theme, light: Theme, help: Help}} Look */

/** @type {Look} */
const look = JSON.parse(document.getElementById("look")?.textContent ?? "");
let theme = look.dark;

export const PIECE_HELP = look.help;

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();
const MOST_STAMPS = 300;

/** A stamp is this much wider than a cell, as a hexagon's corners stick out. */
export const STAMP_WIDTH = 1.25;

/** @param {"dark" | "light"} name */
export function useTheme(name) {
  theme = look[name];
  stamps.clear();
  const { style } = document.documentElement;
  style.colorScheme = name;
  for (const [key, colour] of Object.entries(theme.colours)) style.setProperty(`--${key}`, colour);
}

/** @param {string} name */
export const colourOf = (name) => theme.colours[name];

/** @param {string} sprite The colour of its body. */
export const tintOf = (sprite) => theme.sprites[sprite][0][1];

/**
 * A sprite, drawn once for cells of `size` pixels.
 * @param {string} sprite
 * @param {number} size
 * @param {string} [ink] Takes the place of all its colours.
 */
export function stampOf(sprite, size, ink) {
  const key = `${sprite} ${size} ${ink}`;
  const known = stamps.get(key);
  if (known) return known;
  if (stamps.size === MOST_STAMPS) stamps.clear();

  const stamp = document.createElement("canvas");
  stamp.width = stamp.height = 2 * Math.ceil((size * STAMP_WIDTH) / 2);
  const pen = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  pen.setTransform(size / look.cell, 0, 0, size / look.cell, stamp.width / 2, stamp.height / 2);
  pen.lineCap = pen.lineJoin = "round";
  for (const [index, colour, width] of theme.sprites[sprite]) {
    const path = new Path2D(look.paths[index]);
    pen.fillStyle = pen.strokeStyle = ink ?? colour;
    pen.lineWidth = Math.max(width, look.cell / size);
    if (width) pen.stroke(path);
    else pen.fill(path, "evenodd");
  }
  stamps.set(key, stamp);
  return stamp;
}

/** @param {string} sprite For use among text. An icon takes the text's colour. */
export function iconOf(sprite) {
  /** @param {string} tag @param {Record<string, string | number>} attributes */
  const create = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
    return node;
  };
  const { cell } = look;
  const icon = create("svg", {
    viewBox: `${-cell / 2} ${-cell / 2} ${cell} ${cell}`,
    "aria-hidden": "true",
  });
  for (const [index, colour, width] of theme.sprites[sprite]) {
    const paint = colour === colourOf("text") ? "currentColor" : colour;
    const style = { [width ? "stroke" : "fill"]: paint, "stroke-width": width };
    icon.append(create("path", { d: look.paths[index], fill: "none", ...style }));
  }
  return icon;
}
