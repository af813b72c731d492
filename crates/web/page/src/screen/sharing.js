// The codes that the page gives back: the game on show, the player's best, and a study.

import { ask, askTable } from "../engine/engine.js";
import { keepValue, recallValue } from "../engine/storage.js";
import { byId, copy, dialogOf, element, openDialog, say, typed } from "./dom.js";
/** @import { Offer, Offers, View } from "../engine/types.js" */

/** The most characters in a message on Discord, which is the least among the usual chats. */
const CHAT_MESSAGE = 2000;

const nameField = typed("name", HTMLInputElement);
const playersName = () => nameField.value.trim().toWellFormed();

/** Whether the next press of a button must first ask for a name. */
let asksForName = false;
let isTableOpen = false;

/** @param {View} [view] Tells scripts of the position on show. */
export function publish(view) {
  const { points = 0, outcome = "playing", moves = 0 } = view ?? {};
  Object.assign(document.body.dataset, { score: points, outcome, moves });
  isTableOpen = Boolean(view);
  if (!dialogOf("sharing").open) publishCode();
}

function publishCode() {
  typed("code", HTMLTextAreaElement).value = isTableOpen ? askTable({ code: playersName() }) : "";
}

/** @param {ShareData} data To close the system's sheet is no failure. */
const handOver = (data) => navigator.share(data).catch(() => {});

/** @param {string} text */
function saveFile(text) {
  const file = new File([`${text}\n`], "repop-codes.txt", { type: "text/plain" });
  // The browser inside a chat program ignores a download.
  const isPhone = matchMedia("(pointer: coarse)").matches;
  if (isPhone && navigator.canShare?.({ files: [file] })) return handOver({ files: [file] });
  Object.assign(element("a", ""), { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @type {Record<string, (text: string, pressed: HTMLElement) => unknown>} */
const WAYS = {
  save: saveFile,
  send: (text) => handOver({ text }),
  link: (text, pressed) => copy(pressed, `${location.href.split("#")[0]}#${text}`),
  copy: (text, pressed) => copy(pressed, text),
};

/** @param {string} kind @param {Offer | null} offer */
function showOffer(kind, offer) {
  const section = byId(`${kind}-offer`);
  const { title = "", summary = "", advice = "", text = "" } = offer ?? {};
  const length = `At ${text.length.toLocaleString("en")} characters, this is too long for some chats. Send it as a file.`;
  section.hidden = !offer;
  say(`${kind}-title`, title);
  say(`${kind}-summary`, summary);
  say(`${kind}-advice`, [advice, text.length > CHAT_MESSAGE && length].filter(Boolean).join(" "));
  for (const field of section.querySelectorAll("textarea")) {
    Object.assign(field, { value: text, hidden: !text });
  }
  /** @type {Record<string, boolean>} */
  const lacking = {
    send: !navigator.share,
    link: !location.protocol.startsWith("http") || text.includes("\n"),
  };
  for (const way of section.querySelectorAll("button")) {
    way.hidden = !text || lacking[way.value];
    way.onclick = () => {
      const isAsking = asksForName && !playersName();
      [asksForName, byId("no-name").hidden] = [false, !isAsking];
      if (isAsking) nameField.focus();
      else WAYS[way.value](text, way);
    };
  }
}

function showOffers() {
  /** @type {Offers} */
  const { signed, ...offers } = ask({ share: playersName() });
  for (const [kind, offer] of Object.entries(offers)) showOffer(kind, offer);
  byId("naming").hidden = !signed;
  byId("no-name").hidden = true;
  asksForName = signed;
}

export function openSharing() {
  openDialog("sharing");
  showOffers();
}

export function startSharing() {
  nameField.value = `${recallValue("name") ?? ""}`;
  nameField.oninput = () => {
    keepValue("name", nameField.value);
    showOffers();
  };
  // Share offers the whole of a replay, and the code goes back to the position on show.
  dialogOf("sharing").onclose = publishCode;
}
