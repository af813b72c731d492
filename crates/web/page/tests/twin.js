// The script's half of src/page/twin.rs. It reads a game a line, and answers each with its own
// account of it, which that test compares with the engine's.

import { createInterface } from "node:readline";
import { codeOf, longCodeOf, readCode } from "../src/files/code.js";
import { Refusal } from "../src/files/json.js";
import { eventOf, readLevel } from "../src/files/level.js";
import { moveOf, stateText } from "../src/rules/game.js";

/** @param {unknown} written */
function isReadable(written) {
  try {
    return Boolean(readLevel(written));
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{code: string, probes: string[], variants: unknown[]}} */
  const { code, probes, variants } = JSON.parse(line);
  const { replay } = await readCode(code);
  if (!replay) throw new Error(`${code} is no replay`);
  const { states, level } = replay;
  const account = {
    identity: level.identity,
    states: states.map((state) => `${stateText(state)} ${state.outcome}`),
    legal: states.map((state, n) => Boolean(moveOf(state, eventOf(level.drawn, probes[n])))),
    readable: variants.map(isReadable),
    codes: [await codeOf(replay), longCodeOf(replay)],
  };
  console.log(JSON.stringify(account));
}
