// Where a contest joins in with the screens. On any other page, these do nothing.

/** @import { Menu, Route, Update } from "../engine/types.js" */

export const hooks = {
  /** Comes before the first screen. */
  async start() {},
  /** @type {(route: Route) => void} Comes before the engine opens `route`, and may add to it. */
  opening() {},
  /** @type {(menu: Menu) => void} Comes before `menu` is shown, and may change it. */
  menu() {},
  /** @type {(update: Update) => void} Follows each change at a table. */
  table() {},
};
