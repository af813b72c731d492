// Starts the engine, and then the screens.

import { ask, askTable, startEngine } from "./engine/engine.js";
import { byId, closeDialogs, element, figureOf, furnish, notify, onClicks } from "./screen/dom.js";
import { openDialog, typed } from "./screen/dom.js";
import { dropEchoes } from "./screen/echoes.js";
import { hooks } from "./screen/hooks.js";
import { listenToKeys } from "./screen/keys.js";
import { arrive, enter, follow, goBack, openTable, refresh } from "./screen/routes.js";
import { startSettings } from "./screen/settings.js";
import { openSharing, startSharing } from "./screen/sharing.js";

/** @param {string} text Opens the codes in it. */
function openText(text) {
  closeDialogs();
  if (ask({ recognises: text })) enter({ code: text });
  else notify("There is no share code in that text.");
}

function listenForCodes() {
  const pasted = typed("pasted", HTMLInputElement);
  byId("opening").addEventListener("submit", (event) => {
    event.preventDefault();
    openText(pasted.value.toWellFormed());
    pasted.value = "";
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").toWellFormed() ?? "";
    if (event.target instanceof HTMLInputElement && !ask({ recognises: text })) return;
    event.preventDefault();
    openText(text);
  });
}

function listenToButtons() {
  const share = () => {
    openTable()?.pause();
    openSharing();
  };
  onClicks({
    back: goBack,
    share,
    "ending-share": share,
    more() {
      openTable()?.pause();
      byId("legend").replaceChildren(...(openTable() ? askTable("legend").map(figureOf) : []));
      openDialog("options");
    },
    dailies: () => follow({ days: 1 }),
    "play-level": () => follow(openTable()?.view.own ?? {}),
    next: () => follow(openTable()?.view.ending?.next?.route ?? {}, true),
  });
}

async function start() {
  const engine = byId("engine");
  await startEngine(engine.textContent);
  const [hints, dailies] = ["hints", "dailies"].map((option) => engine.dataset[option] === "true");
  const file = document.getElementById("repop-file")?.textContent;
  ask({ start: { file, hints, dailies } });

  startSettings(refresh);
  startSharing();
  await hooks.start();
  furnish();
  dropEchoes();
  listenToKeys(openTable);
  listenToButtons();
  listenForCodes();
  addEventListener("popstate", arrive);
  addEventListener("storage", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("error", () => notify("Something went wrong. Reload the page to play on."));
  arrive();
  // Only a page that was written for hosting has a manifest, and a worker that keeps it offline.
  if (document.querySelector("link[rel=manifest]")) {
    navigator.serviceWorker?.register("offline.js").catch(() => {});
  }
}

// Scripts read the page's handles once it has loaded. An open frame holds that event back until then.
const frame = document.head.appendChild(element("iframe", ""));
frame.contentDocument?.open();
start()
  .catch((error) => {
    byId("unstarted").textContent = "This browser cannot run the game. Try a newer one.";
    reportError(error);
  })
  .finally(() => {
    frame.contentDocument?.close();
    frame.remove();
  });
