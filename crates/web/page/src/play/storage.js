// What the browser keeps between visits. Where it refuses, things are kept until the page closes.

const PREFIX = "repop ";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @returns {any} Nothing, if it is missing or damaged. */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export const isSaving = () => unsaved.size === 0;
