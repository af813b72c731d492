// Strict JSON in, and canonical JSON out.

/** Why something cannot be opened, in words that follow "because". */
export class Refusal extends Error {}

/** @typedef {(value: any) => boolean} Check */

/** @param {unknown} holds @param {string} cause @returns {asserts holds} */
export function demand(holds, cause) {
  if (!holds) throw new Refusal(cause);
}

/** @param {number} least @returns {Check} */
export const isInteger =
  (least = Number.MIN_SAFE_INTEGER, most = Number.MAX_SAFE_INTEGER) =>
  (value) =>
    Number.isInteger(value) && value >= least && value <= most;

/** @param {number} most @returns {Check} */
export const isText = (most) => (value) =>
  typeof value === "string" && value.isWellFormed() && [...value].length <= most;

/** @param {unknown[]} choices @returns {Check} */
export const isOneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);

/** @param {Check} check @param {number} least @param {number} most @returns {Check} */
export const isList = (check, least, most) => (value) =>
  Array.isArray(value) && value.length >= least && value.length <= most && value.every(check);

/** @type {Check} */
export const isObject = (value) => value?.constructor === Object;

/**
 * Refuses an object with an unknown key, a value that fails its check, or a missing key.
 * @param {string} what
 * @param {any} object
 * @param {Record<string, Check>} needed
 * @param {Record<string, Check>} optional
 */
export function checkKeys(what, object, needed, optional) {
  demand(isObject(object), `${what} cannot be read`);
  const checks = new Map(Object.entries({ ...needed, ...optional }));
  for (const key of [...Object.keys(object), ...Object.keys(needed)]) {
    const check = checks.get(key);
    demand(check, `${what} has the unknown key “${key.slice(0, 40)}”`);
    demand(check(object[key]), `${what} has a missing or wrong “${key}”`);
  }
}

/** @param {any} file @param {number} newest */
export function checkVersion(file, newest) {
  demand(!(file?.version > newest), "it needs a page from a newer Repop");
}

/** @param {BufferSource} bytes @returns {unknown} */
export function parseStrictly(bytes) {
  let [text, value, keys] = ["", undefined, -1];
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    value = JSON.parse(text, function (_, each) {
      keys += Number(!Array.isArray(this));
      return each;
    });
  } catch {
    throw new Refusal("what it holds is not JSON");
  }
  const bare = text.replace(/\\./g, "").replace(/"[^"]*"/g, "");
  demand(bare.split(":").length - 1 === keys, "it repeats a key");
  demand(!/\d[.eE]|-0/.test(bare), "it has a number that is no plain integer");
  return value;
}

/** @param {unknown} value The JSON of RFC 8785, as every number is an integer. */
export const canonical = (value) =>
  JSON.stringify(value, (_, each) =>
    isObject(each)
      ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
      : each,
  );
