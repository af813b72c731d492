// The player's choices. Each is a group of radio buttons in the form `#settings`.

import { keepValue, recallValue } from "../engine/storage.js";
import { useTheme } from "../picture/look.js";
import { typed } from "./dom.js";

const form = typed("settings", HTMLFormElement);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {"theme" | "animation" | "sound" | "touch"} name */
export const setting = (name) => new FormData(form).get(name);

function applyTheme() {
  const system = prefersDark.matches ? "dark" : "light";
  const chosen = setting("theme");
  useTheme(chosen === "dark" || chosen === "light" ? chosen : system);
}

/** @param {() => void} redraw */
export function startSettings(redraw) {
  const calm = matchMedia("(prefers-reduced-motion)").matches;
  const chosen = { animation: calm ? "off" : "on", ...recallValue("settings") };
  for (const radio of form.querySelectorAll("input")) {
    if (chosen[radio.name] === radio.value) radio.checked = true;
  }
  applyTheme();
  form.onchange = prefersDark.onchange = () => {
    keepValue("settings", Object.fromEntries(new FormData(form)));
    applyTheme();
    redraw();
  };
}
