// The window's keys.

import { byId } from "./dom.js";
/** @import { Table } from "./table.js" */

/** @param {Table} table @param {KeyboardEvent} event @returns {Record<string, () => void>} */
function keysOf(table, { ctrlKey, metaKey, shiftKey, repeat }) {
  const { line, stage } = table;
  const redo = () => table.goTo(line.cursor + 1);
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : () => table.undo(), y: redo };
  return {
    arrowleft: () => table.steer(0, -1, shiftKey),
    arrowright: () => table.steer(0, 1, shiftKey),
    arrowup: () => table.steer(-1, 0, shiftKey),
    arrowdown: () => table.steer(1, 0, shiftKey),
    " ": () => repeat || table.press(),
    pageup: () => table.goTo(line.cursor - 1),
    pagedown: redo,
    home: () => table.goTo(0),
    end: () => table.goTo(line.length),
    r: () => table.goTo(0),
    b: () => table.showBest(),
    p: () => table.togglePlayback(),
    z: () => stage.zoom(shiftKey ? 1 / 1.5 : 1.5),
    u: () => stage.look(shiftKey ? -1 : 1),
    escape: () => byId("back").hidden || byId("back").click(),
  };
}

/** @param {Table} table */
export function listenToKeys(table) {
  document.onkeydown = document.onkeyup = (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    // On a keyboard with no Latin letters, a shortcut goes by its place.
    const key = /^\P{ASCII}$/u.test(event.key) ? event.code.replace("Key", "") : event.key;
    const action = keysOf(table, event)[key.toLowerCase()];
    if (!action) return;
    // Releasing Space would press the button that was clicked last, so that is stopped too.
    event.preventDefault();
    if (event.type === "keydown") action();
  };
}
