// The page's elements.

import { iconOf } from "../picture/look.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function typed(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`#${id} is no ${kind.name}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} id @param {string} text An element with no text is hidden. */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/** @param {Record<string, () => void>} actions By the ids of their buttons. */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => action();
}

/** @param {string} sentence It stays until it is closed, or replaced with nothing. */
export function notify(sentence) {
  say("notice-text", sentence);
  byId("notice").hidden = !sentence;
}

/** @param {string} id */
export const dialogOf = (id) => typed(id, HTMLDialogElement);

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {number} earned Of three. */
export function starsRow(earned) {
  const stars = [1, 2, 3].map((n) => element("span", n <= earned ? "earned" : "", iconOf("star")));
  const row = element("span", "stars", ...stars);
  return Object.assign(row, { role: "img", ariaLabel: `${earned} of 3 stars` });
}

/** Draws the buttons' icons, and lets the notice and the dialogs be closed. */
export function furnish() {
  for (const button of document.querySelectorAll("button")) {
    if (button.dataset.icon) button.replaceChildren(iconOf(button.dataset.icon));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onmousedown = ({ target }) => target === dialog && dialog.close();
  }
  onClicks({ "notice-close": () => notify("") });
}
