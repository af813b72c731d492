// Share codes, and the file that a page holds.

import { deflate, inflate, readFrame, spellFrame, stored } from "./frame.js";
import { Refusal, demand, parseStrictly } from "./json.js";
import { readLevel, readPack } from "./level.js";
import { moveListOf, readMoveList, readReplay } from "./replay.js";
import { verifyReplay } from "./verify.js";
/** @import { Pack } from "./level.js" */
/** @import { Played, Replay } from "./replay.js" */

/** @typedef {Pack & {replay?: Played}} Item A level is a pack of one, and so is a replay's. */

const MARK = "repop1:";
const MOVE_LIST = 4;

/** @param {unknown} written @returns {Item} */
function levelItem(written) {
  const level = readLevel(written);
  return { about: level.about, levels: [level] };
}

/** @param {Played} replay @returns {Item} */
const replayItem = (replay) => ({ about: replay.level.about, levels: [replay.level], replay });

/** @type {Record<number, (json: unknown) => Item | Promise<Item>>} */
const KINDS = {
  1: levelItem,
  2: readPack,
  3: async (written) => replayItem(await verifyReplay(written)),
  [MOVE_LIST]: (list) => replayItem(readMoveList(list)),
};

/** @param {{format: string}} written Repop verified it as it made the page. @returns {Item} */
export function readFile(written) {
  if (written.format === "repop-replay") return replayItem(readReplay(written));
  return written.format === "repop-pack" ? readPack(written) : levelItem(written);
}

/** @param {string} text Each code in it, with whatever words follow that. */
export function codesIn(text) {
  const joined = text.replace(/^[> ]+/gm, "").replace(/[\s\u00ad\u200b]/g, "");
  const [, ...frames] = joined.toLowerCase().split(MARK);
  return frames.map((frame) => MARK + frame);
}

/** @param {string} code As `codesIn` gives it. */
export async function readCode(code) {
  const { kind, deflated } = readFrame(code.slice(MARK.length));
  demand(KINDS[kind], "it holds a study, or something else that needs the Repop program");
  return KINDS[kind](parseStrictly(await inflate(deflated)));
}

/** @param {unknown} error What `readCode` threw, as a sentence. */
export function refusalOf(error) {
  if (error instanceof Refusal) return `This code cannot be opened: ${error.message}.`;
  return "This browser cannot open the code. Try a newer one.";
}

/** @param {Replay} replay */
const bytesOf = (replay) => new TextEncoder().encode(JSON.stringify(moveListOf(replay)));

/** @param {Replay} replay */
export const codeOf = async (replay) =>
  MARK + spellFrame(MOVE_LIST, await deflate(bytesOf(replay)));

/** @param {Replay} replay The same replay as `codeOf` gives, uncompressed and so with no wait. */
export const longCodeOf = (replay) => MARK + spellFrame(MOVE_LIST, stored(bytesOf(replay)));
