// A contest on the page: its rounds as the menu, the player's name, and their games on the way out.

import { ask, askTable } from "../engine/engine.js";
import { keepValue, recallValue } from "../engine/storage.js";
import { byId, copy, element, notify, onClicks, say, typed } from "../screen/dom.js";
import { hooks } from "../screen/hooks.js";
import { currentRoute, enter, openTable, refresh } from "../screen/routes.js";
import { beats, deliver, post, waiting } from "./outbox.js";
import { Denial, get, here, isArchive, join, ownLink, signIn } from "./server.js";
import { fetchTable, offer, showTables } from "./tables.js";
import { dateOf, figure, grouped, isDue, isolated, phaseOf, placeAmong } from "./wording.js";
import { plain, roundTitle, setClock, timeLeft } from "./wording.js";
/** @import { Menu, Route, Update } from "../engine/types.js" */
/** @import { Game } from "./outbox.js" */
/** @import { Contest, LeftOut, Own, Place, Round } from "./server.js" */

/** The seconds between looks at the server: as a rule, and while something waits for it. */
const CALM = 10;
const EAGER = 3;

/** @type {{contest?: Contest, own?: Own, places: Place[]}} What the server last said. */
let known = { places: [] };
/** Why that may be out of date. */
let trouble = "";
/** @type {Map<string, LeftOut & {isKept: boolean}>} The games that were refused, by their codes. */
const refused = new Map();
/** @type {Route} The one that is open, or opening. */
let route = {};
/** @type {number | undefined} The number of the round that the engine was last given. */
let shownRound;
/** @type {Game | undefined} The game whose end is on show, if it ended just now. */
let ended;
/** What `basis` gave when the menu was built. */
let menuBasis = "";
let looking = Promise.resolve();
let quietSeconds = 0;

const rounds = () => known.contest?.rounds ?? [];
const player = () => known.contest?.player ?? "";

/** @param {Contest} [contest] The ids of its levels that have opened. */
const levelsOf = (contest) => contest?.rounds.flatMap(({ ids }) => ids ?? []) ?? [];

/** The latest round that is open, or else the latest that has closed, or else the first. */
function currentRound() {
  /** @param {string} phase */
  const latest = (phase) => rounds().findLast((round) => phaseOf(round) === phase);
  return latest("open") ?? latest("closed") ?? rounds().at(0);
}

/** The round on show. */
const roundOf = () => rounds().find(({ number }) => number === shownRound);

/** Whether the route is the contest's own menu or one of its levels, and not a code or a daily board. */
const isContests = () => !route.code && !route.made && !route.days && !route.watch;

const levelInPlay = () => (isContests() ? roundOf()?.ids?.[route.index ?? -1] : undefined);

/** All that the menu is made from. Building it for nothing would take the focus from its cards. */
const basis = () =>
  JSON.stringify([
    known.contest?.name,
    rounds(),
    currentRound()?.number,
    known.own,
    waiting(player()),
  ]);

/** @param {Game} game @param {Denial} [denial] */
function settle({ code, title, score }, denial) {
  if (!denial) return;
  refused.set(code, { title, score, message: denial.message, isKept: denial.reason === "late" });
  if (ended?.code !== code)
    notify(`Your game of ${isolated(title)} does not count: ${denial.message}.`);
}

/** Sends what waits, and fetches all that is shown. */
async function look() {
  try {
    const contest = await signIn();
    if (contest) setClock(contest.now);
    // The tables are worth having even while the server cannot store a game.
    if (contest?.player) await deliver(contest.player, levelsOf(contest), settle).catch(() => {});
    const places = contest ? await get("places") : [];
    known = { contest, places, own: contest?.player ? await get("me") : undefined };
    trouble = contest ? "" : "This link does not let you in. Ask the organiser for a new one.";
    if (!isArchive) keepValue(here("contest"), known);
    await fetchTable().catch(() => {});
  } catch {
    trouble = "There is no connection to the contest. You can play on, and your games will wait.";
  }
  quietSeconds = 0;
  if (!document.body.dataset.screen) return;
  if (menuBasis !== basis() && !openTable()) refresh();
  show();
}

/** Looks again, once any look that is under way has ended. */
function lookAgain() {
  quietSeconds = -Infinity;
  return (looking = looking.then(look));
}

function tick() {
  const queued = waiting(player());
  const isEager =
    trouble || rounds().some(isDue) || levelsOf(known.contest).some((level) => queued[level]);
  quietSeconds += 1;
  if (quietSeconds >= (isEager ? EAGER : CALM) && !document.hidden) lookAgain();
  show();
}

/** What became of the game that just ended. */
function delivery() {
  const level = levelInPlay();
  if (!ended || !level) return "";
  const [own, refusal] = [known.own?.levels[level], refused.get(ended.code)];
  if (refusal?.isKept) return "Too late: the round has closed. The organiser may still admit it.";
  if (refusal) return `It does not count: ${refusal.message}.`;
  const queued = waiting(player())[level];
  if (queued && beats(queued, ended)) return "A better game of yours is waiting to be sent.";
  if (queued)
    return quietSeconds < 0 ? "Sending…" : "It waits here, and goes when there is a connection.";
  if (!own || beats(ended, own.best)) return "Sent.";
  const best = figure(own.best, roundOf()?.counts_moves?.[route.index ?? 0]);
  const place = placeAmong(own.best.rank, own.of);
  return beats(own.best, ended) ? `Your best stays ${best}: ${place}.` : `Sent. You are ${place}.`;
}

function showLeftOut() {
  const unknown = [...refused.values()].filter(({ isKept }) => !isKept);
  /** @param {LeftOut} out */
  const told = ({ title, score, message }) =>
    `Your ${grouped(score)} on ${isolated(title)} does not count: ${plain(message)}.`;
  const lines = [...unknown, ...(known.own?.left_out ?? [])].map(told);
  if (byId("left-out").textContent === lines.join("")) return;
  byId("left-out").replaceChildren(...lines.map((line) => element("li", "", line)));
}

/** @param {Round} round */
function showRound(round) {
  const choice = typed("round-choice", HTMLSelectElement);
  const states = { coming: "to come", open: "open", closed: "closed" };
  offer(
    choice,
    rounds().map((it) => [`${isolated(roundTitle(it))} · ${states[phaseOf(it)]}`, `${it.number}`]),
  );
  Object.assign(choice, { value: `${round.number}`, hidden: rounds().length < 2 });
  say("round-title", choice.hidden ? roundTitle(round) : "");
  const help = round.allow_help && phaseOf(round) === "open" && "help is allowed";
  say("round-time", [timeLeft(round), dateOf(round), help].filter(Boolean).join(" · "));
}

/** Brings all that the contest adds to the screen up to date. */
function show() {
  const { contest, own, places } = known;
  const [round, isHome] = [roundOf(), isContests() && !levelInPlay()];
  if (round && isContests()) document.body.dataset.contest = phaseOf(round);
  else delete document.body.dataset.contest;
  say("trouble", isHome ? trouble : "");
  byId("joining").hidden = !isHome || !contest || isArchive || Boolean(player());
  byId("round").hidden = !isHome || !round;
  byId("results").hidden = !isHome || !contest;
  byId("switch").hidden = route.watch?.length !== 2;
  byId("own").hidden = !player();
  const link = typed("own-link", HTMLTextAreaElement);
  if (link.value !== ownLink()) link.value = ownLink();
  if (byId("delivery").textContent !== delivery()) say("delivery", delivery());
  if (round && levelInPlay())
    say("subtitle", `${timeLeft(round)} · ${isolated(roundTitle(round))}`);
  if (!isHome || !contest) return;
  const place = places.find(([, name]) => name === own?.name);
  const standing = [own && isolated(own.name), place && placeAmong(place[0], places.length)];
  say("subtitle", isArchive ? "Results" : standing.filter(Boolean).join(" · "));
  if (round) showRound(round);
  showLeftOut();
  showTables({ contest, round, places, name: own?.name });
}

/** @param {Route} opening */
hooks.opening = (opening) => {
  [route, ended, shownRound] = [opening, undefined, opening.round];
  shownRound = (roundOf() ?? currentRound())?.number;
  const round = roundOf();
  const { levels = [], allow_help: allowed = false } = round ?? {};
  // A level is played under a name, or its game could not be sent.
  const isOffered = levels.length > 0 && (player() || isArchive);
  const file = isOffered ? JSON.stringify({ format: "repop-pack", version: 1, levels }) : undefined;
  if (isContests() && (!isOffered || (route.index ?? 0) >= levels.length)) delete route.index;
  // The level must stay the same when the next round opens.
  if (levelInPlay()) route.round = round?.number;
  const hints = isArchive || allowed || Boolean(route.made);
  ask({ start: { file, hints, dailies: false, menu: true } });
  queueMicrotask(show);
};

/** @param {Menu} menu */
hooks.menu = (menu) => {
  menuBasis = basis();
  if (!isContests()) return;
  const [round, queued] = [roundOf(), waiting(player())];
  const note = known.contest && !round ? "There is no round yet." : (round?.note ?? "");
  const title = plain(known.contest?.name.trim() || "A Repop contest");
  Object.assign(menu, {
    title,
    subtitle: "",
    progress: "",
    note: note.split("\n").map(plain).join("\n"),
  });
  for (const [n, card] of menu.sections.flatMap(({ cards }) => cards).entries()) {
    const level = round?.ids?.[n] ?? "";
    const own = known.own?.levels[level];
    if (queued[level]) card.detail = "waiting to be sent";
    else if (own)
      card.detail = `${figure(own.best, round?.counts_moves?.[n])} · ${placeAmong(own.best.rank, own.of)}`;
  }
};

/** @param {Update} update */
hooks.table = ({ view, arrived }) => {
  const level = levelInPlay();
  if (!arrived || !level || !player()) return;
  const { points: score, moves: events, title } = view;
  ended = view.ending ? { score, events, title, code: askTable({ code: player() }) } : undefined;
  if (ended && !refused.has(ended.code) && beats(ended, known.own?.levels[level]?.best)) {
    post(player(), level, ended);
    lookAgain();
  }
  show();
};

/** @param {SubmitEvent} event */
async function takeName(event) {
  event.preventDefault();
  const [field, pressed] = [typed("player", HTMLInputElement), typed("join", HTMLButtonElement)];
  pressed.disabled = true;
  try {
    await join(field.value.toWellFormed());
    typed("name", HTMLInputElement).value = field.value.trim();
    keepValue("name", field.value.trim());
    say("join-refusal", "");
    await lookAgain();
  } catch (error) {
    const cause = error instanceof Denial ? error.message : "there is no connection";
    const isTaken = error instanceof Denial && error.status === 409;
    const advice = isTaken
      ? " If it is yours, open your own link, or ask the organiser for one."
      : "";
    say("join-refusal", `You have not joined: ${cause}.${advice}`);
    field.focus();
  }
  pressed.disabled = false;
}

function switchGames() {
  const { round, watch = [] } = currentRoute();
  const moves = openTable()?.view.moves ?? 0;
  enter({ round, watch: watch.toReversed() }, true);
  openTable()?.act({ seek: moves });
}

hooks.start = async () => {
  for (const part of [...typed("contest-parts", HTMLTemplateElement).content.children]) {
    byId(part.getAttribute("data-before") ?? "").before(part);
  }
  const choice = typed("round-choice", HTMLSelectElement);
  choice.onchange = () => enter({ round: Number(choice.value) }, true);
  byId("joining").onsubmit = takeName;
  onClicks({ switch: switchGames, "copy-own-link": () => copy(byId("copy-own-link"), ownLink()) });
  if (!isArchive) {
    known = recallValue(here("contest")) ?? known;
    setInterval(tick, 1000);
    for (const event of ["online", "hashchange"]) addEventListener(event, lookAgain);
    document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
  }
  byId("unstarted").textContent = "Reaching the contest…";
  await lookAgain();
};
