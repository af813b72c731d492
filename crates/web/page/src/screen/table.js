// The screen where a level is played or a replay is watched. The engine decides all that it shows.

import { askTable, work } from "../engine/engine.js";
import { isSaving } from "../engine/storage.js";
import { iconOf } from "../picture/look.js";
import { byId, closeDialogs, copy, notify, onClicks, say, setHeading, typed } from "./dom.js";
import { hooks } from "./hooks.js";
import { openLines, openWords } from "./lists.js";
import { listenToPointers } from "./pointer.js";
import { setting } from "./settings.js";
import { publish } from "./sharing.js";
import { playSound } from "./sound.js";
import { Stage } from "./stage.js";
import { showBriefing, showMessage, showStatus } from "./status.js";
/** @import { Action, Update } from "../engine/types.js" */

/** The milliseconds between moves in playback, once the last has played out. */
const PAUSE = 350;

const scrubber = typed("scrubber", HTMLInputElement);

export class Table {
  stage = new Stage(() => this.#rest());
  #closing = new AbortController();
  #playing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #cancelHelp = () => {};

  /** @param {Update} update The engine's first. */
  constructor(update) {
    const { view } = update;
    this.view = view;
    const screen = view.role === "play" ? "play" : "replay";
    Object.assign(document.body.dataset, { screen, role: view.role, game: view.game });
    setHeading(view);
    showBriefing(view);
    say("undo", view.role === "play" ? "Undo" : "Back");
    say("redo", view.role === "play" ? "Redo" : "Next");
    listenToPointers(this, this.#closing.signal);
    this.#listenToButtons();
    this.#show({ ...update, task: null });
    this.stage.canvas.focus();
    if (update.task) this.#closing.signal.onabort = this.#work(update.task);
  }

  close() {
    this.#closing.abort();
    this.#cancelHelp();
    clearTimeout(this.#timer);
    this.stage.close();
  }

  /** @param {Action} action The player's, which ends playback. */
  act(action) {
    this.pause();
    return this.#show(askTable({ act: action }));
  }

  /** Catches up with other tabs, and with the theme. */
  refresh() {
    this.#show(askTable({ act: "refresh" }));
    showBriefing(this.view);
  }

  /** @param {string | object} pointer @returns {string} What tells the group under it from others. */
  point(pointer) {
    this.stage.redraw();
    return `${askTable({ point: pointer }) ?? ""}`;
  }

  pause() {
    this.#setPlaying(false);
  }

  togglePlayback() {
    const { moves, length } = this.view;
    this.#setPlaying(!this.#playing && length > 0);
    if (this.#playing) this.#show(askTable({ act: moves < length ? "redo" : { seek: 0 } }));
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    clearTimeout(this.#timer);
    byId("playback").replaceChildren(iconOf(playing ? "pause" : "play"));
  }

  #listenToButtons() {
    /** @param {Action} action */
    const acting = (action) => () => {
      closeDialogs();
      this.act(action);
    };
    onClicks({
      undo: acting("undo"),
      redo: acting("redo"),
      restart: acting({ seek: 0 }),
      swap: acting({ move: "swap" }),
      hint: acting("hint"),
      again: acting("tryAgain"),
      review: acting("review"),
      "ending-review": acting("review"),
      "show-best": acting("bestGame"),
      "show-solution": acting("solution"),
      "new-game": acting("newGame"),
      "earlier-game": acting("earlierGame"),
      met: () => showBriefing(this.act("met").view),
      playback: () => this.togglePlayback(),
      lines: () => openLines(this),
      words: () => openWords(this),
      "board-in-words": () => openWords(this),
      "copy-result": () => copy(byId("copy-result"), this.view.result ?? ""),
      "copy-best": () => copy(byId("copy-best"), this.view.result ?? ""),
      "zoom-in": () => this.stage.zoom(1.5),
      "zoom-out": () => this.stage.zoom(1 / 1.5),
    });
    scrubber.oninput = () => void this.act({ seek: scrubber.valueAsNumber });
    // After the pointer has pressed a button, Space is for the board again.
    byId("table").onclick = ({ detail }) => {
      const isBoard = byId("ending").hidden && !document.querySelector("dialog[open]");
      if (detail > 0 && isBoard) this.stage.canvas.focus();
    };
  }

  /** @param {object} task */
  #work(task) {
    /** @param {object} [answer] */
    const done = (answer) => {
      this.#show(askTable(answer ? { answer } : { act: "dismiss" }));
      if (!answer) notify("This browser cannot run the solver.");
    };
    return work(task, done, (percent) => say("message-text", `Reviewing… ${percent}%`));
  }

  /** @param {Update} update */
  #show(update) {
    const { view, arrived, motion, sounds, plays, task, spoken, focus } = update;
    const { stage } = this;
    // A move that cuts the last one short still has to bring the score up to that one.
    if (arrived && stage.isMoving) showStatus(this.view);
    this.view = view;
    if (arrived || task) this.#cancelHelp();
    if (task) this.#cancelHelp = this.#work(task);
    this.#setPlaying((plays || this.#playing) && view.moves < view.length);
    publish(view);
    this.#showControls();
    showMessage(view.message, (action) => this.act(action));
    if (spoken) byId("spoken").textContent = spoken;
    if (focus) stage.reveal(focus);

    const shown = setting("animation") === "on" ? motion : null;
    if (sounds && setting("sound") === "on") playSound(Boolean(shown));
    if (arrived) byId("ending").hidden = true;
    if (arrived || !stage.isMoving) stage.show(shown);
    this.#keepFocus();
    hooks.table(update);
    return update;
  }

  #showControls() {
    const { moves, length, lines, controls, outcome, role, place } = this.view;
    const off = { undo: moves === 0, restart: moves === 0, redo: moves === length };
    const over = { swap: outcome !== "playing", hint: outcome !== "playing" };
    for (const [id, disabled] of Object.entries({ ...off, ...over, playback: length === 0 })) {
      typed(id, HTMLButtonElement).disabled = disabled;
    }
    for (const control of document.querySelectorAll("button")) {
      if (control.dataset.needs) control.hidden = !controls.includes(control.dataset.needs);
    }
    Object.assign(scrubber, { max: length, value: moves, disabled: length === 0 });
    say("place", place);
    say("lines", lines > 1 ? `${lines} lines` : "");
    byId("unsaved").hidden = isSaving() || role !== "play";
  }

  /** The score and the ending wait for the move to play out. */
  #rest() {
    const wasHidden = byId("ending").hidden;
    showStatus(this.view);
    const isOnBoard = document.activeElement === this.stage.canvas;
    if (wasHidden && !byId("ending").hidden && isOnBoard) byId("ending").focus();
    clearTimeout(this.#timer);
    if (this.#playing) this.#timer = setTimeout(() => this.#show(askTable({ act: "redo" })), PAUSE);
  }

  /** Gives the focus to a message's button or the board, if what had it has gone. */
  #keepFocus() {
    const held = document.activeElement;
    const isLost =
      held === document.body || !held?.getClientRects().length || held.matches(":disabled");
    const choice = byId("message-buttons").lastElementChild;
    if (isLost) (choice instanceof HTMLElement ? choice : this.stage.canvas).focus();
  }
}
