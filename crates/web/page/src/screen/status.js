// How a game stands: the score, the stars, the goal, and the card at its end.

import { PIECE_HELP, iconOf } from "../picture/look.js";
import { endOf, starsFor } from "../play/play.js";
import { queuedDeal } from "../rules/deal.js";
import { GEM, ICE, countOf, countOfColour, coloursOn } from "../rules/pieces.js";
import { byId, element, say, starsRow } from "./dom.js";
import { dotted, endingOf, gain, grouped, scoresOf } from "./words.js";
/** @import { Level } from "../files/level.js" */
/** @import { Play } from "../play/play.js" */
/** @import { State } from "../rules/game.js" */

const QUEUE_SHOWN = 12;

/** @param {number} done @param {number} every How many more until the next time, or 0 for never. */
const countdown = (done, every) => every && every - (done % every);

/** @param {State} state What is about to come down, if anything is. */
export function warningOf({ level: { rules }, outcome, spent, misses }) {
  if (outcome !== "playing") return "";
  if (countdown(misses, rules.push) === 1) return "A miss brings a new row";
  return countdown(spent, rules.descend) === 1 ? "The ceiling drops after this shot" : "";
}

/** @param {State} state */
function counters({ level, board, spent, misses }) {
  const { rules, game, drawn } = level;
  /** @type {[applies: unknown, label: string, count: number][]} */
  const all = [
    [drawn.cells.includes(GEM), "Gems left", countOf(board, GEM)],
    [rules.moves, "Moves left", rules.moves - spent],
    [game === "bubble", "Shots left", rules.shots - spent],
    [rules.descend, "Shots to\u00a0drop", countdown(spent, rules.descend)],
    [rules.push, "Misses to\u00a0row", countdown(misses, rules.push)],
  ];
  return all.flatMap(([applies, label, count]) =>
    applies
      ? element("div", "", element("span", "caption", label), element("b", "", grouped(count)))
      : [],
  );
}

/** @param {State} state The tiles of each colour, or the bubbles after the two that are held. */
function supply({ level, board, hand, dealt, spent }) {
  const { queue, shots } = level.rules;
  if (level.game === "samegame") {
    return coloursOn(level.drawn).map((colour) =>
      element("span", "", iconOf(`square ${colour}`), grouped(countOfColour(board, colour))),
    );
  }
  if (!queue) return [];
  const length = hand ? Math.min(QUEUE_SHOWN, shots - spent - 2) : 0;
  const coming = Array.from({ length }, (_, n) =>
    iconOf(`bubble ${queuedDeal(queue, dealt + n + 1)}`),
  );
  return [element("span", "", element("span", "caption", "To come"), ...coming)];
}

/** @param {State} state Two players earn none, and nor does a game that has not begun to score. */
function starsOf({ level, scores: [score, second], outcome }) {
  return second === undefined && (score > 0 || outcome !== "playing") ? starsFor(level, score) : 0;
}

/** @param {State} state @param {Play} [play] The player's own game, unless it is a replay. */
export function showStatus(state, play) {
  const { stars } = state.level;
  const earned = play?.isHelped ? 0 : starsOf(state);
  const starred = () => (stars.length > 0 && state.scores.length === 1 ? [starsRow(earned)] : []);
  const nextStar = earned < stars.length && `next star at ${grouped(stars[earned])}`;
  const best = play?.best && `best ${scoresOf(endOf(play.best))}`;
  const prospects = play?.isHelped ? "the solution earns no stars" : play && dotted(nextStar, best);

  say("score", scoresOf(state));
  byId("stars").replaceChildren(...starred());
  byId("prospects").textContent = prospects ?? "";
  byId("counters").replaceChildren(...counters(state));
  byId("supply").replaceChildren(...supply(state));

  const card = byId("ending");
  card.hidden = state.outcome === "playing";
  if (card.hidden) return;
  byId("again").classList.toggle("lit", state.outcome !== "cleared");
  byId("next").classList.toggle("lit", state.outcome === "cleared");
  say("again", play ? "Try again" : "Watch again");
  say("ending-title", endingOf(state));
  say("ending-score", scoresOf(state));
  byId("ending-stars").replaceChildren(...starred());
  const ending = state.ending && `${state.ending > 0 ? "bonus" : "penalty"} ${gain(state.ending)}`;
  const early = state.spent === 0 && "It is over before the first move";
  say(
    "ending-detail",
    dotted(early || ending, play?.improved ? dotted("a new best", nextStar) : prospects),
  );
}

/** @param {Level} [level] Says what each of its special pieces does. */
export function showLegend(level) {
  const symbols = [...new Set(level?.drawn.cells)];
  const rows = Object.entries(level ? PIECE_HELP[level.game] : {}).flatMap(([symbol, help]) => {
    const found = symbols.find((each) => (ICE.includes(symbol) ? ICE : symbol).includes(each));
    return found
      ? element("li", "", iconOf(`${level?.drawn.lattice} ${found}`), element("p", "", help))
      : [];
  });
  byId("legend").replaceChildren(...rows);
}
