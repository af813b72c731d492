// Plays the engine's samples.

import { askTable, numbers } from "../engine/engine.js";

/** Samples a second. No tone comes near half of that. */
const RATE = 24_000;

/** @type {AudioContext | undefined} */
let speaker;

/** @param {boolean} animated Whether the sounds of the last move keep step with its animation. */
export function playSound(animated) {
  if (!globalThis.AudioContext) return;
  askTable({ sound: { rate: RATE, animated } });
  const samples = numbers();
  if (samples.length === 0) return;
  speaker ??= new AudioContext();
  // A phone suspends it whenever the page is out of sight.
  speaker.resume().catch(() => {});
  const buffer = speaker.createBuffer(1, samples.length, RATE);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(speaker, { buffer });
  source.connect(speaker.destination);
  source.start();
}
