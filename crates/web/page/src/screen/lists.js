// The dialogs that list a game's lines, and its board and moves in words.

import { askTable } from "../engine/engine.js";
import { button, byId, closeDialogs, element, openDialog, say } from "./dom.js";
/** @import { Line, Words } from "../engine/types.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function openLines(table) {
  /** @param {Line} line */
  const row = ({ name, detail, current, action }) => {
    const choose = () => {
      closeDialogs();
      table.act(action);
    };
    const words = [element("b", "", name), element("span", "dim", detail)];
    return Object.assign(button(choose, "row", ...words), { ariaCurrent: `${current}` });
  };
  byId("line-list").replaceChildren(...askTable("lines").map(row));
  openDialog("line-dialog");
}

/** @param {Table} table @param {string} [result] That of the move which was just chosen. */
function fillWords(table, result) {
  /** @type {Words} */
  const { standing, rows, moves } = askTable("words");
  say("words-standing", result || standing);
  byId("word-rows").replaceChildren(...rows.map((row) => element("li", "", row)));
  const choices = moves.map(({ label, action }) =>
    button(() => fillWords(table, table.act(action).spoken), "row", label),
  );
  byId("word-moves").replaceChildren(...choices);
  // The button that was pressed has gone, and a screen reader reads what gets the focus.
  if (result) byId("words-standing").focus();
}

/** @param {Table} table */
export function openWords(table) {
  fillWords(table);
  openDialog("word-dialog");
}
