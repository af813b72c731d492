// The hash chain, the claim and the seal of a replay that came in full.

import { stateText } from "../rules/game.js";
import { canonical, demand } from "./json.js";
import { readReplay } from "./replay.js";

/** @param {string} text */
async function sha256(text, before = new Uint8Array()) {
  demand(crypto.subtle, "only a page at an https address can check it");
  const bytes = new Uint8Array([...before, ...new TextEncoder().encode(text)]);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {any} written */
export async function verifyReplay(written) {
  const replay = readReplay(written);
  let link = await sha256(replay.level.identity);
  for (const [index, state] of replay.states.slice(1).entries()) {
    link = await sha256(stateText(state), link);
    const recorded = written.events[index].hash === hex(link).slice(0, 8);
    demand(recorded, `move ${index + 1} does not give the position that was recorded`);
  }
  const { scores, outcome } = replay.states[replay.events.length];
  const claimed = canonical([written.scores, written.outcome]) === canonical([scores, outcome]);
  demand(claimed, "its moves do not give the result that it claims");
  const seal = hex(await sha256(canonical({ ...written, seal: undefined })));
  demand(seal === written.seal, "it has been changed since it was sealed");
  return replay;
}
