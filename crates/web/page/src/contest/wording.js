// How a contest's times, places and scores are put, and the server's clock that they go by.

/** @import { Merit, Round } from "./server.js" */

/** The milliseconds by which the server's clock is ahead of this device's. */
let ahead = 0;

/** @param {string} now The server's time. */
export function setClock(now) {
  ahead = Date.parse(now) - Date.now();
}

/** @param {string} time */
const until = (time) => Date.parse(time) - Date.now() - ahead;

/** @param {Round} round It has not opened until the server gives its levels. */
export function phaseOf({ levels, closes }) {
  if (!levels) return "coming";
  return closes && until(closes) <= 0 ? "closed" : "open";
}

/** @param {Round} round Whether it should have opened by now, so that the server is worth asking. */
export const isDue = ({ levels, opens }) => !levels && until(opens ?? "") <= 0;

/** @param {string} time As in "2 d 3 h", "3 h 5 min" or "4:05". */
function timeUntil(time) {
  const seconds = Math.max(0, Math.ceil(until(time) / 1000));
  const [days, hours, minutes] = [86_400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  if (days > 0) return `${days} d ${hours % 24} h`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {Round} round */
export function timeLeft(round) {
  const phase = phaseOf(round);
  if (phase === "coming") return `Opens in ${timeUntil(round.opens ?? "")}`;
  if (phase === "closed") return "Closed";
  return round.closes ? `${timeUntil(round.closes)} left` : "No deadline";
}

/** @param {Round} round The time that it is waiting for, or that it closed at, where the player is. */
export function dateOf({ levels, opens, closes }) {
  const time = levels ? closes : opens;
  return time ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "";
}

/** @param {Round} round */
export const roundTitle = ({ name, number }) => plain(name?.trim() || `Round ${number}`);

/** @param {string} text Someone's own. It cannot break its line, or turn the words around it. */
export const plain = (text) => text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, " ");

/** @param {string} text Someone's own, to go among other words. */
export const isolated = (text) => `\u2068${plain(text)}\u2069`;

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} rank @param {number} of As in "2nd of 14". */
export function placeAmong(rank, of) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd", other: "th" };
  const ending = endings[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)];
  return `${grouped(rank)}${ending} of ${grouped(of)}`;
}

/** @param {Merit} merit @param {boolean} [countsMoves] Whether the fewest moves win. */
export const figure = ({ score, events }, countsMoves) =>
  countsMoves ? `${grouped(events)} move${events === 1 ? "" : "s"}` : grouped(score);
