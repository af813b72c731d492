// The standings or one level's table, under a round's levels. A closed round's games can be watched.

import { iconOf } from "../picture/look.js";
import { button, byId, element, notify, onClicks, ownText, say, typed } from "../screen/dom.js";
import { enter } from "../screen/routes.js";
import { gameOf, get } from "./server.js";
import { figure, grouped, phaseOf, plain } from "./wording.js";
/** @import { Contest, Place, Round, Row } from "./server.js" */

/** @typedef {{contest: Contest, round?: Round, places: Place[], name?: string}} Context */

/** The rows that are listed until the player asks for all. Their own is listed in any case. */
const FIRST_ROWS = 20;

/** @type {Map<string, Row[]>} The tables that have been fetched, by the ids of their levels. */
const fetched = new Map();
let showsAll = false;
/** What is on show. Building it again would close a list that the player has open. */
let shown = "";

const choice = () => typed("table-choice", HTMLSelectElement);

/** @param {HTMLSelectElement} select @param {[label: string, value: string][]} options */
export function offer(select, options) {
  const { value } = select;
  if (select.dataset.offered === JSON.stringify(options)) return;
  select.dataset.offered = JSON.stringify(options);
  select.replaceChildren(
    ...options.map(([label, it]) => new Option(label, it, false, it === value)),
  );
}

/** Fetches the table of the level that is chosen, if one is. */
export async function fetchTable() {
  const level = choice().value;
  if (level) fetched.set(level, await get(`levels/${level}`));
}

/** @param {Row[]} rows The one to watch, and any to set beside it. @param {Round} round */
async function watchRows(rows, round) {
  try {
    const entries = rows.map(async ({ player, id }) => ({ player, game: await gameOf(id) }));
    enter({ round: round.number, watch: await Promise.all(entries) });
  } catch {
    notify("That game cannot be fetched just now.");
  }
}

/**
 * @param {{rank: number, player: string, merit: string, remark?: string, watch?: () => void}} line
 * @param {boolean} isOwn
 */
function lineOf({ rank, player, merit, remark, watch }, isOwn) {
  const cells = [
    element("span", "dim", grouped(rank)),
    element("span", "player", ownText(plain(player) || "No name")),
    ...(remark ? [element("span", "dim", remark)] : []),
    element("b", "", merit),
  ];
  const kind = isOwn ? "place own" : "place";
  const row = watch
    ? button(watch, kind, ...cells, iconOf("play"))
    : element("div", kind, ...cells);
  return element("li", "", row);
}

/** @param {Context} context @param {string} level */
function linesOf({ round, places, name }, level) {
  if (!level || !round) {
    return places.map(([rank, player, total]) => ({ rank, player, merit: grouped(total) }));
  }
  const rows = fetched.get(level) ?? [];
  const own = rows.find(({ player }) => player === name);
  const countsMoves = round.counts_moves?.[round.ids?.indexOf(level) ?? 0];
  return rows.map((row) => {
    const watch = () => watchRows(own && own !== row ? [row, own] : [row], round);
    return {
      ...row,
      merit: figure(row, countsMoves),
      remark: row.assisted ? "with help" : "",
      watch: phaseOf(round) === "closed" ? watch : undefined,
    };
  });
}

/** @param {Context} context @param {string} level @param {boolean} isEmpty */
function adviceFor({ contest, round }, level, isEmpty) {
  const isClosed = round && phaseOf(round) === "closed";
  if (level && !fetched.has(level)) return "Fetching the table…";
  if (isEmpty) return "No game is ranked yet.";
  if (level)
    return isClosed ? "Tap a game to watch it." : "Moves are secret until the round closes.";
  const totals = contest.totals === "score" ? "Best scores" : "Shares of 1,000 a level";
  return `${totals}, added up over all rounds.${isClosed ? " Choose a level to watch its games." : ""}`;
}

/** @param {Context} context */
export function showTables(context) {
  const { levels = [], ids = [] } = context.round ?? {};
  /** @type {[string, string][]} */
  const options = levels.map(({ title }, n) => [plain(title?.trim() || `Level ${n + 1}`), ids[n]]);
  offer(choice(), [["Standings", ""], ...options]);
  choice().onchange = async () => {
    showsAll = false;
    showTables(context);
    await fetchTable().catch(() => notify("That table cannot be fetched just now."));
    showTables(context);
  };
  onClicks({
    "all-rows"() {
      showsAll = true;
      showTables(context);
    },
  });

  const level = choice().value;
  const lines = linesOf(context, level);
  const listed = lines.filter(
    ({ player }, n) => showsAll || n < FIRST_ROWS || player === context.name,
  );
  const advice = adviceFor(context, level, lines.length === 0);
  say("table-advice", advice);
  say("all-rows", listed.length < lines.length ? `Show all ${grouped(lines.length)}` : "");
  const showing = JSON.stringify([advice, listed, context.name]);
  if (showing === shown) return;
  shown = showing;
  byId("table-rows").replaceChildren(...listed.map((it) => lineOf(it, it.player === context.name)));
}
