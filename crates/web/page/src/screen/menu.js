// A pack's levels as cards, with the player's progress.

import { bubblesAlone } from "../picture/bubbles.js";
import { Camera } from "../picture/camera.js";
import { paint } from "../picture/paint.js";
import { stillTiles } from "../picture/tiles.js";
import { bestOf, cursorOf, endOf, starsFor } from "../play/play.js";
import { startOf } from "../rules/game.js";
import { byId, element, say, starsRow } from "./dom.js";
import { GAME_TITLES, counted, dotted, plain, scoresOf, titleOf } from "./words.js";
/** @import { Level, Pack } from "../files/level.js" */
/** @import { State } from "../rules/game.js" */

const LARGEST_CELL = 28;

/** @type {WeakMap<Element, Level>} */
const pictured = new WeakMap();

/** A pack may have a thousand levels, so a card is drawn only as it comes into view. */
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const level = pictured.get(target);
      if (!isIntersecting || !level || !(target instanceof HTMLCanvasElement)) continue;
      const start = startOf(level);
      const scene = level.game === "bubble" ? bubblesAlone(start) : stillTiles(start.board);
      paint(target, scene, new Camera(LARGEST_CELL).place(scene, target));
      nearing.unobserve(target);
    }
  },
  { root: byId("menu"), rootMargin: "300px" },
);

/** @param {Level} level @param {number} index @param {State} [best] The end of the best game. */
function cardOf(level, index, best) {
  const picture = element("canvas", "");
  pictured.set(picture, level);
  nearing.observe(picture);
  const begun = cursorOf(level) > 0 ? element("span", "begun", "in play") : "";
  const cleared = best?.outcome === "cleared" ? "cleared" : "";
  const score = best ? element("span", cleared, `best ${scoresOf(best)}`) : begun;
  const stars = level.stars.length > 0 ? starsRow(best ? starsFor(level, best.scores[0]) : 0) : "";
  const title = element("b", "", element("span", "dim", `${index + 1} `), titleOf(level, index));
  return element("button", "card", picture, title, element("span", "record", stars, score));
}

/** @param {Pack} pack @param {(index: number) => void} choose */
export function showMenu({ about, levels }, choose) {
  nearing.disconnect();
  const bests = levels.map(bestOf).map((best) => best && endOf(best));
  const starts = levels.map((level, index) => level.game !== levels[index - 1]?.game);
  // Headings help where the games come one after the other, and not where they are mixed.
  const headed = starts.filter(Boolean).length === 2;
  const cards = levels.flatMap((level, index) => {
    const card = cardOf(level, index, bests[index]);
    card.onclick = () => choose(index);
    return headed && starts[index] ? [element("h2", "", GAME_TITLES[level.game]), card] : card;
  });
  byId("cards").replaceChildren(...cards);

  const finished = bests.flatMap((best) => best ?? []);
  const cleared = finished.filter((best) => best.outcome === "cleared").length;
  const earned = finished.reduce((sum, best) => sum + starsFor(best.level, best.scores[0]), 0);
  const offered = levels.flatMap((level) => level.stars).length;
  say("pack-note", plain(about.note));
  say(
    "progress",
    dotted(
      `${cleared} of ${levels.length} cleared`,
      offered && `${earned} of ${counted(offered, "star")}`,
    ),
  );
}
