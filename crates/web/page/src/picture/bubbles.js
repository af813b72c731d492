// Bubble Shooter at rest, a shot's path, and a shot or a swap in progress.

import { cellsWith } from "../rules/board.js";
import { canSwap } from "../rules/bubble.js";
import { UNDER_LAUNCHER, fieldBetween, fieldOf, flown, hung, nextPlace } from "./field.js";
import { colourOf } from "./look.js";
import { PITCH, distance, mix, towards } from "./plane.js";
import { ease, phase, popping } from "./scene.js";
import { spriteAt } from "./tiles.js";
/** @import { Board } from "../rules/board.js" */
/** @import { Flight } from "../rules/flight.js" */
/** @import { Move, State } from "../rules/game.js" */
/** @import { Field } from "./field.js" */
/** @import { Scene, Sprite } from "./scene.js" */

const NEXT_SIZE = 0.62;
/** The part of a shot's time that it spends in the air. */
export const AIRBORNE = 0.42;

/** @param {Field} field @param {Board} board */
const hanging = (field, board, cells = cellsWith(board)) =>
  cells.map((cell) => hung(field, spriteAt(board, cell)));

/** @param {Field} field @param {string} colour @param {number} loaded 0 for next, 1 for current. */
const held = (field, colour, loaded) => ({
  name: `bubble ${colour}`,
  ...towards(nextPlace(field), field.launcher, loaded),
  size: mix(NEXT_SIZE, 1, loaded),
});

/** @param {Field} field @param {State} state @param {number} loaded */
const holding = (field, { hand }, loaded) =>
  hand ? [{ ...held(field, hand[1], 0), opacity: loaded }, held(field, hand[0], loaded)] : [];

/** @param {Field} field @param {State} state @param {Sprite[]} pieces @returns {Scene} */
function onField(field, state, pieces) {
  const { left: x, width, ceiling, line, launcher, shown } = field;
  const extent = { x: width + 2 * x, y: launcher.y + UNDER_LAUNCHER };
  const dashes = Array.from({ length: line < launcher.y - 1 ? 3 * width : 0 }, (_, n) => ({
    ...{ x: x + (n + 0.2) / 3, y: line, width: 0.2, height: 0.04 },
    ...{ radius: 0, colour: colourOf("bad") },
  }));
  const slabs = [
    { x, y: 0, width, height: extent.y, radius: 0.12, colour: colourOf("background") },
    { x, y: 0, width, height: ceiling, radius: 0.09, colour: colourOf("line") },
    ...dashes,
  ];
  const sprites = [{ name: "disc", ...launcher, size: 1.5, ink: colourOf("line") }, ...pieces];
  const next = nextPlace(field);
  const text = state.hand && (canSwap(state) ? "next · swap" : "next");
  const labels = [
    { text, x: next.x + 0.2, y: next.y + NEXT_SIZE / 2, kind: /** @type {const} */ ("caption") },
  ];
  return { extent, shown, slabs, sprites, labels };
}

/** @param {State} state */
export function stillBubbles(state) {
  const field = fieldOf(state);
  return onField(field, state, [...hanging(field, state.board), ...holding(field, state, 1)]);
}

/** @param {State} state @returns {Scene} The lowest of its pieces alone, for a card. */
export function bubblesAlone(state) {
  const field = { ...fieldOf(state), left: 0, ceiling: 0 };
  const sprites = hanging(field, state.board);
  const extent = { x: field.width, y: (sprites.at(-1)?.y ?? 0.5) + 0.5 };
  return { extent, shown: Math.min(extent.y, 12), slabs: [], sprites, labels: [] };
}

/** @param {Move} move @param {Flight} flight @param {number} t From the landing to the rest. */
function landed({ before, after, popped, thawed, dropped }, flight, t) {
  const [old, lowered] = [fieldOf(before), ease(phase(t, 0.4, 1))];
  const field = fieldBetween(old, fieldOf(after), lowered);
  const { cols, cells } = before.board;
  const pushed = Number(after.pushed > before.pushed);
  const stop = flown(old, flight.at(flight.steps));
  const resting = cellsWith(after.board).map((cell) => {
    const sprite = hung(field, spriteAt(after.board, cell));
    sprite.y -= pushed * PITCH * (1 - lowered);
    if (pushed && cell < cols) sprite.opacity = lowered;
    const isShot = cell === flight.landing + pushed * cols;
    return isShot ? { ...sprite, ...towards(stop, sprite, phase(t, 0, 0.2)) } : sprite;
  });
  /** @param {number} cell */
  const asItWas = (cell) =>
    hung(old, spriteAt(before.board, cell, cell === flight.landing ? before.hand[0] : cells[cell]));
  const falling = dropped.map(asItWas).map((sprite) => ({
    ...sprite,
    y: sprite.y + Math.min(old.launcher.y - sprite.y, 6) * t * t,
    opacity: 1 - phase(t, 0.6, 1),
  }));
  const bursting = popping([...popped, ...thawed].map(asItWas), t);
  const hand = holding(field, after, ease(phase(t, 0, 0.6)));
  const scene = onField(field, after, [...resting, ...hand, ...falling, ...bursting]);
  return { ...scene, watch: mix(stop.y, field.launcher.y, ease(phase(t, 0.55, 1))) };
}

/** @param {Move} move @param {number} t From 0 to 1. @returns {Scene} */
export function movingBubbles(move, t) {
  const { before, flight } = move;
  if (flight && t >= AIRBORNE) return landed(move, flight, phase(t, AIRBORNE, 1));
  const field = fieldOf(before);
  const [current, next] = before.hand;
  const pieces = hanging(field, before.board);
  if (!flight) {
    return onField(field, before, [
      ...pieces,
      held(field, current, 1 - ease(t)),
      held(field, next, ease(t)),
    ]);
  }
  const place = flown(field, flight.at(flight.steps * phase(t, 0, AIRBORNE)));
  const shot = { name: `bubble ${current}`, ...place };
  return { ...onField(field, before, [...pieces, held(field, next, 0), shot]), watch: shot.y };
}

/** @param {Move} move @returns {Sprite[]} A shot's path and landing, or a ring round a swap. */
export function pathOf({ before, flight }) {
  const field = fieldOf(before);
  if (!flight) return [{ name: "bubble outline", ...nextPlace(field), size: NEXT_SIZE + 0.2 }];
  const ghost = hung(field, spriteAt(before.board, flight.landing, before.hand[0]));
  const dots = [];
  let [last, toGo] = [field.launcher, 1];
  for (let step = 0; step < flight.steps && distance(last, ghost) > 0.65; step++) {
    const point = flown(field, flight.at(step));
    [last, toGo] = [point, toGo - distance(point, last)];
    if (toGo > 0) continue;
    dots.push({ name: "disc", ...point, size: 0.14 });
    toGo += 0.5;
  }
  return [...dots, { ...ghost, opacity: 0.35 }, { ...ghost, name: "landing" }];
}
