// How a game stands: the score, the stars, the goal, any message, and the card at its end.

import { iconOf } from "../picture/look.js";
import { button, byId, element, figureOf, say, starsRow } from "./dom.js";
/** @import { Action, Counter, View } from "../engine/types.js" */

const byFinger = matchMedia("(pointer: coarse)");

/** @param {Counter} counter */
function counterOf({ caption, art, count, unit, urgent, met }) {
  const tone = met ? "good" : urgent ? "warning" : "";
  const figure = element("b", tone, met ? "✓" : count.toLocaleString("en"));
  const amount = element("span", "", figure, element("span", "dim", unit && ` ${unit}`));
  const label = art === null ? [caption] : [iconOf(art), element("span", "unseen", caption)];
  return element("div", art === null ? "" : "quota", element("span", "caption", ...label), amount);
}

/** @param {View} view */
export function showBriefing({ briefing: { lead, note, twists, how, pieces } }) {
  say("lead", [lead, how?.[byFinger.matches ? 0 : 1]].filter(Boolean).join(" "));
  // A phone has no room for both, so beside a note the twists are only under More.
  say("note", note || twists);
  say("twists", twists);
  byId("meeting").hidden = pieces.length === 0;
  byId("new-pieces").replaceChildren(...pieces.map(figureOf));
}

/** @param {View["message"]} message @param {(action: Action) => void} act */
export function showMessage(message, act) {
  const { tone = "", headline = "", text = "", buttons = [] } = message ?? {};
  Object.assign(byId("message"), { hidden: !message, className: tone });
  byId("strip").classList.toggle("coaching", Boolean(headline));
  say("message-headline", headline);
  say("message-text", text);
  const isFirstChoice = (/** @type {number} */ n) => tone !== "plain" && n === buttons.length - 1;
  byId("message-buttons").replaceChildren(
    ...buttons.map(({ label, action }, n) =>
      button(() => act(action), isFirstChoice(n) ? "lit" : "", label),
    ),
  );
}

/** @param {View} view */
function showEnding({ ending, message, role, score, stars }) {
  byId("ending").hidden = !ending || Boolean(message);
  if (!ending) return;
  say("ending-title", ending.title);
  say("ending-score", score);
  byId("ending-stars").replaceChildren(starsRow(stars));
  say("ending-detail", ending.detail);
  say("again", role === "play" ? "Try again" : "Watch again");
  say("next", ending.next?.label ?? "");
  const onward = ending.completed && ending.next;
  byId("next").classList.toggle("lit", Boolean(onward));
  byId("again").classList.toggle("lit", !onward);
}

/** @param {View} view */
export function showStatus(view) {
  say("score", view.score);
  byId("stars").replaceChildren(starsRow(view.stars));
  byId("prospects").textContent = view.prospects;
  byId("counters").replaceChildren(...view.counters.map(counterOf));
  const caption = view.game === "bubble" && view.supply.length > 0;
  byId("supply").replaceChildren(
    ...(caption ? [element("li", "caption", "To come")] : []),
    ...view.supply.map(figureOf),
  );
  showEnding(view);
}
