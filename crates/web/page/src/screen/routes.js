// Chooses the screen. Each one is an entry in the browser's history, so Back and a reload work.

import { Refusal, ask } from "../engine/engine.js";
import { byId, closeDialogs, notify } from "./dom.js";
import { hooks } from "./hooks.js";
import { focusCard, showMenu } from "./menu.js";
import { publish } from "./sharing.js";
import { Table } from "./table.js";
/** @import { Menu, Route, Update } from "../engine/types.js" */

/** @typedef {Route & {inner?: boolean}} Entry It is `inner` if the page has a screen before it. */

/** @type {Entry} */
let current = {};
/** @type {Table | undefined} */
let table;

export const openTable = () => table;
export const currentRoute = () => current;

/** The date where the player is. */
function today() {
  const now = new Date();
  return new Date(+now - now.getTimezoneOffset() * 60_000).toJSON().slice(0, 10);
}

/** The text after `#`, if it has a share code. */
function codeInAddress() {
  // Unlike decodeURIComponent, this leaves a stray % as it is.
  const text =
    new URLSearchParams(`code=${location.hash.slice(1).replaceAll("&", "%26")}`).get("code") ?? "";
  return ask({ recognises: text }) ? text : undefined;
}

/** @param {Route} route @returns {{menu?: Menu, table?: Update}} */
function open(route) {
  hooks.opening(route);
  const screen = ask({ open: { route, today: today() } });
  if (screen.menu) hooks.menu(screen.menu);
  return screen;
}

/** @param {Entry} entry @returns {boolean} Whether it could be shown. If not, a notice says why. */
function show(entry) {
  let screen;
  closeDialogs();
  try {
    screen = open(entry);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(`This code cannot be opened: ${error.message}.`);
    return false;
  }
  const [left, wasTable] = [current, Boolean(table)];
  table?.close();
  [current, table] = [entry, screen.table && new Table(screen.table)];
  notify("");
  const { code, index, made, days, watch } = entry;
  byId("back").hidden = !code && index === undefined && !made && !days && !watch;
  if (screen.menu) {
    showMenu(screen.menu, follow);
    publish();
    if (wasTable || !(days && left.days)) focusCard(left);
  }
  return true;
}

/** @param {Route} route @param {boolean} [replacing] Whether it takes this screen's place. */
export function enter(route, replacing = false) {
  const entry = { ...route, inner: replacing ? current.inner : true };
  if (!show(entry)) return;
  // The address names a code only while that code is on show.
  const address = route.code === codeInAddress() ? location.href : location.href.split("#")[0];
  history[replacing ? "replaceState" : "pushState"](entry, "", address);
}

/** @param {Route} route One that the engine gave for this screen. @param {boolean} [replacing] */
export function follow(route, replacing = Boolean(route.days && current.days)) {
  enter(
    route.made || route.days ? route : { ...route, code: current.code, round: current.round },
    replacing,
  );
}

export const goBack = () => (current.inner ? history.back() : enter({}, true));

/** Shows what the history's entry, or failing that the address, stands for. */
export function arrive() {
  if (show(history.state ?? { code: codeInAddress() }) || document.body.dataset.screen) return;
  const refusal = byId("notice-text").textContent;
  enter({}, true);
  notify(refusal);
}

/** Catches up with other tabs, the date and the theme. */
export function refresh() {
  if (table) return table.refresh();
  const { menu } = open(current);
  if (menu) showMenu(menu, follow);
}
