// The codes that the page gives back: the line on show, and the player's best of every level.

import { codeOf, longCodeOf } from "../files/code.js";
import { LONGEST_NAME } from "../files/level.js";
import { Play, bestOf, endOf } from "../play/play.js";
import { keep, recall } from "../play/storage.js";
import { byId, dialogOf, element, onClicks, say, typed } from "./dom.js";
import { counted, grouped, resultOf, scoresOf } from "./words.js";
/** @import { Level } from "../files/level.js" */
/** @import { Replay } from "../files/replay.js" */
/** @import { Line } from "../play/line.js" */

const CHAT_MESSAGE = 2000;

const nameField = typed("name", HTMLInputElement);
const codeField = typed("code", HTMLTextAreaElement);
const bestField = typed("best-codes", HTMLTextAreaElement);

/** @type {Map<HTMLTextAreaElement, Replay[]>} What each field is to show. */
const wanted = new Map();

/** @param {Replay} replay @returns {Replay} */
function signed(replay) {
  const name = [...nameField.value.trim().toWellFormed()].slice(0, LONGEST_NAME).join("");
  return { ...replay, players: [name] };
}

/**
 * Browsers compress only in the background, so a field has the long codes until the short are ready.
 * @param {HTMLTextAreaElement} field
 * @param {Replay[]} replays
 */
async function fill(field, replays) {
  wanted.set(field, replays);
  field.value = replays.map(longCodeOf).join("\n\n");
  const codes = await Promise.all(replays.map(codeOf));
  if (wanted.get(field) !== replays) return;
  field.value = codes.join("\n\n");
  const { length } = field.value;
  const warning = `At ${grouped(length)} characters, this is too long for some chats. Send it as a file.`;
  say(`${field.id}-warning`, length > CHAT_MESSAGE ? warning : "");
}

/** @param {Line} [line] Tells scripts of the position on show. */
export function publish(line) {
  const { scores = [0], outcome = "playing" } = line?.state ?? {};
  Object.assign(document.body.dataset, { score: scores[0], outcome, moves: line?.cursor ?? 0 });
  const replays = line ? [line.replay()] : [];
  return fill(codeField, line instanceof Play ? replays.map(signed) : replays);
}

/** @param {string} id The button to report on. @param {HTMLTextAreaElement} field */
function copy(id, field) {
  field.select();
  // Unlike navigator.clipboard, this works in a page that was opened from a phone's files.
  const copied = document.execCommand("copy");
  const button = byId(id);
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "Copied" : "Copy the text above";
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 2000);
}

/** @param {HTMLTextAreaElement} field */
function saveFile(field) {
  const href = URL.createObjectURL(new Blob([`${field.value}\n`], { type: "text/plain" }));
  Object.assign(element("a", ""), { href, download: "repop-codes.txt" }).click();
}

/** @param {Line} line What the player should know before they send it. */
function adviceOn(line) {
  if (!(line instanceof Play)) return "";
  const { state, best } = line;
  if (best && (state.outcome === "playing" || endOf(best).scores[0] > state.scores[0])) {
    return `Your best game of this level scores ${scoresOf(endOf(best))}.`;
  }
  return state.outcome === "playing" ? "A contest ranks only finished games." : "";
}

/** @param {Level[]} levels @param {Line} [line] */
export function openSharing(levels, line) {
  const own = !line || line instanceof Play;
  const bests = own ? levels.flatMap((level) => bestOf(level) ?? []) : [];
  const advice = line ? adviceOn(line) : "";
  const refresh = () => {
    publish(line);
    fill(bestField, bests.map(signed));
  };
  nameField.oninput = () => {
    keep("name", nameField.value);
    refresh();
  };
  refresh();

  byId("naming").hidden = !own;
  byId("this-game").hidden = !line;
  say("game-summary", line ? resultOf(line.replay(), line.state) : "");
  say("game-advice", advice);

  const total = grouped(bests.reduce((sum, best) => sum + endOf(best).scores[0], 0));
  const finished = `${bests.length} of ${counted(levels.length, "level")} finished · ${total} in all`;
  byId("best-games").hidden = !own || (levels.length === 1 && !(advice && bests.length));
  byId("best-offer").hidden = bests.length === 0;
  say("best-title", levels.length > 1 ? "My best of every level" : "My best game");
  say("best-summary", bests.length > 0 ? finished : "Finish a level, and its code will be here.");
  dialogOf("sharing").showModal();
}

export function startSharing() {
  nameField.value = `${recall("name") ?? ""}`;
  onClicks({
    "copy-code": () => copy("copy-code", codeField),
    "copy-best": () => copy("copy-best", bestField),
    "save-code": () => saveFile(codeField),
    "save-best": () => saveFile(bestField),
  });
}
