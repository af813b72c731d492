// Asks the contest's server, as whoever this browser is. A page of results holds the answers itself.

import { isSaving, keepValue, recallValue } from "../engine/storage.js";

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string} [name]
 * @property {string} [note]
 * @property {string} [opens]
 * @property {string} [closes]
 * @property {boolean} allow_help
 * @property {{title?: string}[]} [levels] This and the next two are there once it opens.
 * @property {string[]} [ids]
 * @property {boolean[]} [counts_moves]
 */

/** @typedef {{name: string, now: string, totals: string, player?: string, rounds: Round[]}} Contest */
/** @typedef {{score: number, events: number}} Merit */
/** @typedef {Merit & {rank: number, player: string, id: string, assisted: boolean}} Row */
/** @typedef {[rank: number, player: string, total: number]} Place */
/** @typedef {{title: string, score: number, message: string}} LeftOut */
/** @typedef {{name: string, levels: Record<string, {best: Row, of: number}>, left_out: LeftOut[]}} Own */

/** The milliseconds that a request may take. A weak signal would otherwise hold it for minutes. */
const PATIENCE = 12_000;
/** One address may serve several contests over time, so a browser keeps this many tokens. */
const MOST_TOKENS = 8;

const held = document.getElementById("archive")?.textContent;
/** @type {Record<string, any> | undefined} */
const archive = held && JSON.parse(held);
export const isArchive = Boolean(archive);

/** @param {string} key One site may serve several contests, each under a path of its own. */
export const here = (key) => `${key} ${location.pathname}`;

/** @returns {string[]} The latest first. */
const storedTokens = () => recallValue(here("tokens")) ?? [];
/** The token that requests go with. */
let bearer = storedTokens()[0] ?? "";

/** The server's answer was no. Its message is a clause. */
export class Denial extends Error {
  /** @param {number} status @param {{reason: string, message: string}} body */
  constructor(status, { reason, message }) {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

/**
 * @param {string} path Under `api/`.
 * @param {string} [body] With one, the request is a POST.
 * @returns {Promise<string>} It fails with a `Denial`, or with any other error for want of a connection.
 */
export async function request(path, body, token = bearer) {
  // eslint-disable-next-line no-restricted-globals -- A served contest is the one page that makes requests.
  const response = await fetch(`api/${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { authorization: `Bearer ${token}` },
    body,
    signal: AbortSignal.timeout(PATIENCE),
  });
  // A proxy's own page of error is not JSON, and so counts as no connection.
  if (!response.ok) throw new Denial(response.status, await response.json());
  return response.text();
}

/** @param {string} path @returns {Promise<any>} */
export const get = async (path) => (archive ? archive[path] : JSON.parse(await request(path)));

/** @param {string} id @returns {Promise<string>} The entry's replay, as its file or its code. */
export const gameOf = async (id) => archive?.[`entries/${id}`] ?? request(`entries/${id}`);

/** @param {string} token */
function use(token) {
  bearer = token;
  keepValue(here("tokens"), [...new Set([token, ...storedTokens()])].slice(0, MOST_TOKENS));
}

export const tokenInAddress = () => /^#([0-9a-f]{32})/i.exec(location.hash)?.[1].toLowerCase();

export const ownLink = () => `${location.href.split("#")[0]}#${bearer}`;

/**
 * Finds the token to go by: a player's before an invitation, and the link's before a stored one.
 * @returns {Promise<Contest | undefined>} Nothing, if the server knows none of them.
 */
export async function signIn() {
  if (archive) return archive.contest;
  const linked = tokenInAddress();
  /** @type {[token: string, contest: Contest] | undefined} */
  let found;
  for (const token of new Set([linked, bearer, ...storedTokens()])) {
    if (!token || found?.[1].player) continue;
    try {
      const contest = JSON.parse(await request("contest", undefined, token));
      if (contest.player || !found) found = [token, contest];
    } catch (error) {
      if (!(error instanceof Denial && error.status === 401)) throw error;
    }
  }
  if (found) use(found[0]);
  // The address gets passed on, so a player's own token leaves it as soon as that is stored.
  if (found?.[1].player && found[0] === linked && isSaving()) {
    history.replaceState(history.state, "", location.href.split("#")[0]);
  }
  return found?.[1];
}

/** @param {string} name */
export async function join(name) {
  use(JSON.parse(await request("players", JSON.stringify({ name }))).token);
  // Where nothing can be stored, the address is all that outlasts a reload.
  if (!isSaving()) history.replaceState(history.state, "", ownLink());
}
