// The keys at a table, which are the window's.

import { byId } from "./dom.js";
/** @import { Table } from "./table.js" */

/** @param {Table} table @param {KeyboardEvent} event @returns {Record<string, () => void>} */
function keysOf(table, { ctrlKey, metaKey, shiftKey, repeat, target }) {
  const { view, stage } = table;
  if (ctrlKey || metaKey) {
    return { z: () => table.act(shiftKey ? "redo" : "undo"), y: () => table.act("redo") };
  }
  /** @param {number} moves */
  const seek = (moves) => () => table.act({ seek: Math.max(0, moves) });
  /** @param {number} down @param {number} right */
  const arrow = (down, right) => () => {
    if (view.role !== "play") return seek(view.moves + down + right)();
    stage.canvas.focus();
    table.act({ steer: { down, right, fine: shiftKey } });
  };
  // A control that has the focus keeps the keys that work it.
  const onBoard = {
    " ": () => repeat || (view.role === "play" ? table.act("press") : table.togglePlayback()),
    enter: () =>
      (view.message ?? view.ending) &&
      byId(view.message ? "message" : "ending")
        .querySelector("button.lit")
        ?.dispatchEvent(new MouseEvent("click")),
  };
  const arrows = {
    arrowleft: arrow(0, -1),
    arrowright: arrow(0, 1),
    arrowup: arrow(-1, 0),
    arrowdown: arrow(1, 0),
  };
  return {
    ...(target instanceof HTMLButtonElement ? {} : onBoard),
    ...(target instanceof HTMLInputElement ? {} : arrows),
    pageup: seek(view.moves - 1),
    pagedown: seek(view.moves + 1),
    home: seek(0),
    end: seek(view.length),
    r: seek(0),
    h: () => view.controls.includes("hint") && table.act("hint"),
    p: () => table.togglePlayback(),
    z: () => stage.zoom(shiftKey ? 1 / 1.5 : 1.5),
    u: () => stage.look(shiftKey ? -1 : 1),
    ...(view.message && view.role === "play" ? { escape: () => table.act("dismiss") } : {}),
  };
}

/** @param {() => Table | undefined} open Gives the table that is open. */
export function listenToKeys(open) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const table = open();
    /** @type {Record<string, () => void>} */
    const keys = {
      escape: () => byId("back").hidden || byId("back").click(),
      ...(table && keysOf(table, event)),
    };
    // On a keyboard with no Latin letters, a shortcut goes by its place.
    const key = /^\P{ASCII}$/u.test(event.key) ? event.code.replace("Key", "") : event.key;
    const action = keys[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
