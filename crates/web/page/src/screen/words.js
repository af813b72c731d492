// Numbers, names and results as players read them.

/** @import { Level } from "../files/level.js" */
/** @import { Replay } from "../files/replay.js" */
/** @import { Move, State } from "../rules/game.js" */

export const GAME_TITLES = { samegame: "SameGame", bubble: "Bubble Shooter" };

/** @param {number} number */
export const grouped = (number) => (number + 0).toLocaleString("en").replace("-", "−");

/** @param {number} points */
export const gain = (points) => (points < 0 ? "" : "+") + grouped(points);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown[]} parts Those that say something, with dots between them. */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {string} text With nothing in it that would reverse the words around it. */
export const plain = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd").trim();

/** @param {Level} level @param {number} index */
export const titleOf = (level, index) => plain(level.about.title) || `Level ${index + 1}`;

/** @param {Replay} replay */
export const playersOf = ({ players }) =>
  players.map((name) => plain(name) || "Someone").join(" v ");

/** @param {State} state */
export const scoresOf = ({ scores }) => scores.map(grouped).join(" to ");

/** @param {Replay} replay @param {State} end */
export function resultOf({ events, assists }, end) {
  return dotted(
    `${scoresOf(end)} in ${counted(events.length, "move")}`,
    end.outcome === "playing" ? "unfinished" : end.outcome,
    assists?.undos && counted(assists.undos, "undo"),
    assists?.hints && counted(assists.hints, "hint"),
    assists?.solver && "with the solver",
  );
}

/** @param {State} state */
export function endingOf({ outcome, level, spent }) {
  if (outcome === "cleared") return "Cleared!";
  if (outcome === "overrun") return "Over the line";
  if (level.game === "bubble") return "Out of shots";
  return spent > 0 && spent === level.rules.moves ? "Out of moves" : "Nothing left to pop";
}

/** @param {Move} move What it would give, or nothing for a plain miss or a swap. */
export function promiseOf({ before, after, group, points }) {
  const then = after.ending && `then ${gain(after.ending)}`;
  if (before.level.game === "bubble") return dotted(points && gain(points), then);
  const last = after.outcome !== "playing" && "last move";
  return dotted(counted(group.length, "tile"), gain(points), then || last);
}
