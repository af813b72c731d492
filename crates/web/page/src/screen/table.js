// The screen where a level is played or a replay is watched.

import { fieldOf } from "../picture/field.js";
import { iconOf } from "../picture/look.js";
import { Play } from "../play/play.js";
import { isSaving } from "../play/storage.js";
import { SWAP } from "../rules/bubble.js";
import { moveOf } from "../rules/game.js";
import { Aiming } from "./aiming.js";
import { byId, closeDialogs, onClicks, typed } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { listenToPointers } from "./pointer.js";
import { publish } from "./sharing.js";
import { Stage } from "./stage.js";
import { showStatus, warningOf } from "./status.js";
/** @import { Scene } from "../picture/scene.js" */
/** @import { Line } from "../play/line.js" */
/** @import { Move } from "../rules/game.js" */
/** @import { Device } from "./aiming.js" */

/** The milliseconds between moves in playback, once the last has played out. */
const PAUSE = 350;

const scrubber = typed("scrubber", HTMLInputElement);

export class Table {
  aiming = new Aiming();
  #playing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Line} line */
  constructor(line) {
    this.line = line;
    /** The line on show if the player is playing it, and not watching. */
    this.play = line instanceof Play ? line : undefined;
    this.stage = new Stage(
      line.state,
      (scene) => this.#mark(scene),
      () => this.#rest(),
    );
    listenToKeys(this);
    listenToPointers(this);
    const { stage } = this;
    onClicks({
      undo: () => this.undo(),
      redo: () => this.goTo(line.cursor + 1),
      restart: () => this.goTo(0),
      again: () => (this.play ? this.goTo(0) : this.togglePlayback()),
      playback: () => this.togglePlayback(),
      "show-best": () => this.showBest(),
      "show-solution": () => this.#showSolution(),
      "zoom-in": () => stage.zoom(1.5),
      "zoom-out": () => stage.zoom(1 / 1.5),
      "look-up": () => stage.look(1),
      "look-down": () => stage.look(-1),
    });
    scrubber.oninput = () => this.goTo(scrubber.valueAsNumber);
    byId("undo").textContent = this.play ? "Undo" : "Back";
    byId("redo").textContent = this.play ? "Redo" : "Next";
    this.#show();
  }

  close() {
    clearTimeout(this.#timer);
    this.stage.close();
    document.onkeydown = document.onkeyup = null;
  }

  /** @param {number | undefined} event @param {Device} device */
  point(event, device) {
    if (!this.play) return;
    this.aiming.point(event, device);
    this.stage.redraw();
  }

  /** Makes the move that is aimed at. */
  act() {
    this.#make(this.aiming.moveFrom(this.line.state));
  }

  swap() {
    if (this.line.state.hand) this.#make(moveOf(this.line.state, SWAP));
  }

  /** An arrow key. @param {number} down @param {number} right @param {boolean} finely */
  steer(down, right, finely) {
    const { state, cursor } = this.line;
    if (!this.play) return this.goTo(cursor + right + down);
    if (state.level.game === "bubble" && down < 0) return this.swap();
    this.aiming.steer(state, down, right, finely);
    const focus = this.aiming.focus(state);
    if (focus) this.stage.reveal(focus);
    this.stage.redraw();
  }

  /** What Space does. In SameGame, the first press only places the cursor. */
  press() {
    if (!this.play) return this.togglePlayback();
    const ready = this.aiming.event !== undefined || this.line.state.level.game === "bubble";
    this.steer(0, 0, false);
    if (ready) this.act();
  }

  undo() {
    this.#playing = false;
    this.#shift(() => this.line.undo());
  }

  /** @param {number} cursor */
  goTo(cursor) {
    this.#playing = false;
    this.#shift(() => this.line.goTo(cursor));
  }

  togglePlayback() {
    const { line } = this;
    this.#playing = !this.#playing && line.length > 0;
    if (!this.#playing) return this.#show();
    this.#shift(() => line.goTo(line.cursor < line.length ? line.cursor + 1 : 0));
  }

  showBest() {
    closeDialogs();
    this.#playing = false;
    this.play?.loadBest();
    this.#show();
  }

  #showSolution() {
    closeDialogs();
    this.play?.loadSolution();
    this.#playing = true;
    this.#show();
  }

  /** @param {Move | undefined} move */
  #make(move) {
    if (!move || !this.play) return;
    this.#playing = false;
    this.play.make(move);
    this.#show(move);
  }

  /** @param {() => void} change It moves the cursor. A single step is animated. */
  #shift(change) {
    const { line } = this;
    const from = line.cursor;
    change();
    const [first, { states, events }] = [Math.min(from, line.cursor), line.played];
    const step =
      Math.abs(line.cursor - from) === 1 ? moveOf(states[first], events[first]) : undefined;
    this.#show(step, line.cursor < from);
  }

  /** @param {Move} [move] */
  #show(move, backwards = false) {
    const { cursor, length, state } = this.line;
    clearTimeout(this.#timer);
    this.#playing &&= cursor < length;
    publish(this.line);
    for (const id of ["undo", "restart"]) typed(id, HTMLButtonElement).disabled = cursor === 0;
    typed("redo", HTMLButtonElement).disabled = cursor === length;
    typed("playback", HTMLButtonElement).disabled = length === 0;
    Object.assign(scrubber, { max: length, value: cursor, disabled: length === 0 });
    byId("place").textContent = `${cursor} / ${length}`;
    byId("playback").replaceChildren(iconOf(this.#playing ? "pause" : "play"));
    byId("show-best").hidden = !this.play?.best;
    byId("unsaved").hidden = isSaving() || !this.play;
    byId("ending").hidden = true;
    // A move that cuts the last one short still has to bring the score up to that one.
    if (move && !backwards && this.stage.isMoving) showStatus(move.before, this.play);
    this.stage.show(state, move, backwards);
  }

  /** The score and the ending wait for the move to play out. */
  #rest() {
    const { line } = this;
    showStatus(line.state, this.play);
    clearTimeout(this.#timer);
    if (this.#playing)
      this.#timer = setTimeout(() => this.#shift(() => line.goTo(line.cursor + 1)), PAUSE);
  }

  /** @param {Scene} scene */
  #mark(scene) {
    const { state } = this.line;
    const text = warningOf(state);
    if (text) {
      const { x, y } = fieldOf(state).launcher;
      scene.labels.push({ text, kind: "warning", x, y: y - 0.85 });
    }
    this.aiming.mark(scene, state);
  }
}
