// Chooses the screen. Each one is an entry in the browser's history, so Back and a reload work.

import { codesIn, readCode, readFile, refusalOf } from "./files/code.js";
import { Line } from "./play/line.js";
import { Play, endOf } from "./play/play.js";
import {
  byId,
  closeDialogs,
  dialogOf,
  furnish,
  notify,
  onClicks,
  say,
  typed,
} from "./screen/dom.js";
import { showMenu } from "./screen/menu.js";
import { startSettings } from "./screen/settings.js";
import { openSharing, publish, startSharing } from "./screen/sharing.js";
import { showLegend } from "./screen/status.js";
import { Table } from "./screen/table.js";
import {
  GAME_TITLES,
  counted,
  dotted,
  plain,
  playersOf,
  resultOf,
  titleOf,
} from "./screen/words.js";
/** @import { Item } from "./files/code.js" */

/**
 * @typedef {object} Route
 * @property {string} [code] What is open, if that is not the page's own file.
 * @property {number} [index] The level that was chosen from it.
 */

const ownItem = readFile(JSON.parse(byId("repop-file").textContent));

/** @type {Table | undefined} */
let table;
/** @type {() => void} */
let redraw = () => {};

/** @param {string} title @param {unknown[]} details */
function setHeading(title, ...details) {
  say("title", (document.title = title));
  say("subtitle", dotted(...details));
}

/** @param {Item} item @param {Route} route */
function showLevel(item, route) {
  const { levels } = item;
  const index = route.index ?? 0;
  const level = levels[index];
  const replay = route.index === undefined ? item.replay : undefined;
  const { author, note } = level.about;
  const place = levels.length > 1 && `${index + 1} of ${levels.length}`;
  setHeading(
    titleOf(level, index),
    place,
    GAME_TITLES[level.game],
    author && `by ${plain(author)}`,
  );
  say("note", replay ? `${playersOf(replay)}: ${resultOf(replay, endOf(replay))}` : plain(note));
  byId("note").classList.remove("whole");
  Object.assign(document.body.dataset, { screen: replay ? "replay" : "play", game: level.game });
  byId("next").hidden = index + 1 === levels.length;
  byId("show-solution").hidden = Boolean(replay) || level.solution.length === 0;
  onClicks({
    next: () => {
      history.replaceState({ ...route, index: index + 1 }, "");
      show(item, history.state);
    },
    "play-level": () => enter(item, { ...route, index }),
  });
  const opened = new Table(replay ? new Line(replay) : new Play(level));
  [table, redraw] = [opened, () => opened.stage.show(opened.line.state)];
}

/** @param {Item} item @param {Route} route */
function showPack(item, route) {
  const { title, author } = item.about;
  setHeading(
    plain(title) || "Repop",
    counted(item.levels.length, "level"),
    author && `by ${plain(author)}`,
  );
  Object.assign(document.body.dataset, { screen: "menu", game: "" });
  [table, redraw] = [undefined, () => showMenu(item, (index) => enter(item, { ...route, index }))];
  publish();
  redraw();
}

/** @param {Item} item @param {Route} route */
function show(item, { code, index }) {
  // The file may have been made again since the route was stored, with fewer levels.
  const route = { code, index: index !== undefined && item.levels[index] ? index : undefined };
  table?.close();
  closeDialogs();
  notify("");
  byId("back").hidden = !code && route.index === undefined;
  onClicks({
    back: () => (route.index === undefined ? enter(ownItem, {}) : history.back()),
    share: () => openSharing(item.levels, table?.line),
  });
  if (route.index === undefined && item.levels.length > 1) showPack(item, route);
  else showLevel(item, route);
}

/** @param {Item} item @param {Route} route */
function enter(item, route) {
  history.pushState(route, "");
  show(item, route);
}

/** Shows what the history's entry, or failing that the address, stands for. */
async function arrive() {
  const inAddress = location.hash.replace(/%3a/gi, ":").replace(/%(20|0a|0d)/gi, "");
  /** @type {Route} */
  const route = history.state ?? { code: codesIn(inAddress)[0] };
  try {
    show(route.code ? await readCode(route.code) : ownItem, route);
  } catch (error) {
    if (!document.body.dataset.screen) show(ownItem, {});
    notify(refusalOf(error));
  }
}

/** @param {string} text Opens the first code in it. */
async function openText(text) {
  const codes = codesIn(text);
  closeDialogs();
  if (codes.length === 0) return notify("There is no share code in that text.");
  try {
    enter(await readCode(codes[0]), { code: codes[0] });
    if (codes.length > 1) notify(`This is the first of ${codes.length} codes in that text.`);
  } catch (error) {
    notify(refusalOf(error));
  }
}

startSettings(() => redraw());
startSharing();
furnish();

const pasted = typed("pasted", HTMLInputElement);
onClicks({
  more: () => {
    showLegend(table?.line.state.level);
    dialogOf("options").showModal();
  },
  note: () => byId("note").classList.toggle("whole"),
  "ending-share": () => byId("share").click(),
});
byId("opening").onsubmit = (event) => {
  event.preventDefault();
  openText(pasted.value);
  pasted.value = "";
};
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (event.target instanceof HTMLInputElement && codesIn(text).length === 0) return;
  event.preventDefault();
  openText(text);
});
addEventListener("popstate", arrive);
arrive();
