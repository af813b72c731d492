// The finished games that have yet to reach the server. They outlast a reload.

import { keepValue, recallValue } from "../engine/storage.js";
import { Denial, request } from "./server.js";
/** @import { Merit } from "./server.js" */

/** @typedef {Merit & {code: string, title: string}} Game */

/** What the server means for good. After any other failure, the game is sent again. */
const FINAL = [400, 403, 413, 422, 507];

/** @param {Merit} game @param {Merit} [other] */
export const beats = (game, other) =>
  !other || game.score > other.score || (game.score === other.score && game.events < other.events);

/** @param {string} player @returns {Record<string, Game>} By the ids of their levels. */
export const waiting = (player) => recallValue(`outbox ${player}`) ?? {};

/** @param {string} player @param {string} level @param {Game} game Only a level's best waits. */
export function post(player, level, game) {
  const games = waiting(player);
  if (beats(game, games[level])) keepValue(`outbox ${player}`, { ...games, [level]: game });
}

/**
 * Sends what waits. It fails if a game must wait longer.
 * @param {string} player
 * @param {string[]} levels The contest's. A game of any other waits for the contest that it is for.
 * @param {(game: Game, denial?: Denial) => void} settled
 */
export async function deliver(player, levels, settled) {
  for (const [level, game] of Object.entries(waiting(player))) {
    if (!levels.includes(level)) continue;
    const denial = await request("entries", game.code).then(
      () => undefined,
      (error) =>
        error instanceof Denial && FINAL.includes(error.status) ? error : Promise.reject(error),
    );
    // A better game may have taken its place meanwhile.
    const games = waiting(player);
    if (games[level]?.code === game.code) delete games[level];
    keepValue(`outbox ${player}`, games);
    settled(game, denial);
  }
}
