// The page's elements.

import { iconOf } from "../picture/look.js";
/** @import { Figure } from "../engine/types.js" */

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

/** @param {() => void} action @param {string} className @param {(Node | string)[]} children */
export const button = (action, className, ...children) =>
  Object.assign(element("button", className, ...children), { onclick: () => void action() });

/** @param {string} text Someone's own, which may run from right to left. */
export const ownText = (text) => element("bdi", "", text);

/** @param {Figure} figure */
export const figureOf = ({ art, text }) => element("li", "", iconOf(art), text);

/** @param {string} id @param {string} text An element with no text is hidden. */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/** @param {Record<string, () => void>} actions By the ids of their buttons. */
export function onClicks(actions) {
  // A handler that returned false would cancel the click.
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => void action();
}

/** @param {string} sentence It stays until it is closed, or replaced with nothing. */
export function notify(sentence) {
  say("notice-text", sentence);
  byId("notice").hidden = !sentence;
}

/** @param {{title: string, subtitle: string}} heading */
export function setHeading({ title, subtitle }) {
  say("title", (document.title = title));
  say("subtitle", subtitle);
}

/** @param {string} id */
export const dialogOf = (id) => typed(id, HTMLDialogElement);

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id It takes the place of any other dialog. */
export function openDialog(id) {
  closeDialogs();
  dialogOf(id).showModal();
  dialogOf(id).scrollTop = 0;
}

/** @param {number | null} earned Of three, if there are any to earn. */
export function starsRow(earned) {
  if (earned === null) return "";
  const stars = [1, 2, 3].map((n) => element("span", n <= earned ? "earned" : "", iconOf("star")));
  const row = element("span", "stars", ...stars);
  return Object.assign(row, { role: "img", ariaLabel: `${earned} of 3 stars` });
}

/** @param {HTMLElement} pressed @param {string} text The button says for a moment how it went. */
export function copy(pressed, text) {
  const field = Object.assign(element("textarea", "unseen"), { value: text, readOnly: true });
  pressed.after(field);
  field.select();
  // Unlike navigator.clipboard, this works at any address.
  const copied = document.execCommand("copy");
  field.remove();
  pressed.focus();
  pressed.dataset.label ??= pressed.textContent;
  pressed.textContent = copied ? "Copied" : "Cannot copy";
  setTimeout(() => (pressed.textContent = pressed.dataset.label ?? ""), 2000);
}

/** Draws the buttons' icons, and lets the notice and the dialogs be closed. */
export function furnish() {
  for (const each of document.querySelectorAll("button")) {
    if (each.dataset.icon) each.replaceChildren(iconOf(each.dataset.icon));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("mousedown", ({ clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (x < left || x > right || y < top || y > bottom) dialog.close();
    });
  }
  onClicks({ "notice-close": () => notify("") });
}
