// What the browser keeps between visits. Where it refuses, things are kept until the page closes.

const PREFIX = "repop ";

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key @returns {string} It is empty if there is none. */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} text An empty text removes the key. */
export function keep(key, text) {
  try {
    if (text) localStorage.setItem(PREFIX + key, text);
    else localStorage.removeItem(PREFIX + key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** @param {string} key @returns {any} Nothing, if it is missing or damaged. */
export function recallValue(key) {
  try {
    return JSON.parse(recall(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value */
export const keepValue = (key, value) => keep(key, JSON.stringify(value));

export const isSaving = () => unsaved.size === 0;
