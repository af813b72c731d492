// The exported page on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  drawnBox,
  fingersOn,
  fromLauncher,
  recordWords,
  squareCells,
  wordsDrawn,
} from "./board.js";
import { PHONE, middleOf, pause, shows, standing, tap, visit } from "./driver.js";
import { PAIRS, STEPS, exported, level, pack, replayIn } from "./program.js";

const CALM = { ...PHONE, reducedMotion: /** @type {const} */ ("reduce") };
/** One group that fills the stage, so that a tap anywhere pops it. */
const FULL = level("samegame", Array(12).fill("R".repeat(8)).join(" "));

/** @param {import("playwright-core").Page} page @param {import("./board.js").Point} point */
async function doubleTap(page, { x, y }) {
  await page.touchscreen.tap(x, y);
  await tap(page, { x: x + 3, y });
}

test("a game's code has its undos, its timings and its date", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE);
  const cell = await squareCells(page, 4);
  for (const where of [cell(0, 3), "#undo", cell(0, 0), cell(2, 0), cell(2, 0)])
    await tap(page, where);
  await shows(page, "#ending", "Bonus +500");
  assert.equal(await page.locator("#ending .earned").count(), 2);
  const { assists, events, recorded } = replayIn(await page.inputValue("#code"));
  assert.deepEqual(assists, { undos: 1 });
  assert.ok(events.every((/** @type {{ms: number}} */ { ms }) => ms > 0));
  assert.ok(Math.abs(Date.parse(recorded) - Date.now()) < 3_600_000);
});

test("a double tap on a card or on the board is one tap", async (t) => {
  const page = await visit(t, exported(pack(FULL, FULL, FULL, STEPS)), CALM);
  await doubleTap(page, await middleOf(page, ".card:nth-child(3)"));
  assert.deepEqual([await page.title(), await standing(page)], ["Level 3", "0 playing 0"]);
  await doubleTap(page, await middleOf(page, "#board"));
  await doubleTap(page, await middleOf(page, "#next"));
  assert.deepEqual([await page.title(), await standing(page)], ["Steps", "0 playing 0"]);

  // Greens fall into the place of the reds.
  const cell = await squareCells(page, 4);
  await doubleTap(page, cell(1, 1));
  assert.equal(await standing(page), "1 playing 1");
});

test("the tap that ends a game does not press the card that comes under it", async (t) => {
  const page = await visit(t, exported(FULL), CALM);
  await tap(page, await middleOf(page, "#board"));
  const again = await middleOf(page, "#again");
  await tap(page, again);
  // The card covers the top of the board only on some screens, so this one moves it there.
  const { y } = await middleOf(page, "#board");
  await page.addStyleTag({ content: `#ending { translate: ${180 - again.x}px ${y - again.y}px }` });
  await tap(page, { x: 180, y });
  assert.equal(await page.getAttribute("body", "data-outcome"), "cleared");
});

test("a group that is still falling takes no tap", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE);
  const cell = await squareCells(page, 4);
  await page.touchscreen.tap(cell(0, 0).x, cell(0, 0).y);
  await tap(page, cell(2, 0));
  assert.equal(await standing(page), "1 playing 1");
});

test("a group that is too small says so, and a first game says how to play", async (t) => {
  const page = await visit(t, exported(level("samegame", "RGG")), PHONE);
  await shows(page, "#lead", "Clear the board. Tap a group of 2 or more.");
  await tap(page, (await squareCells(page, 3))(0, 0));
  await shows(page, "#message", "A group needs 2 tiles, and this one has 1.");
});

test("a press on a dialog's own edge keeps it open, and one outside closes it", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE);
  await tap(page, "#more");
  const box = await page.locator("#options").boundingBox();
  await tap(page, { x: (box?.x ?? 0) + (box?.width ?? 0) - 0.5, y: 300 });
  assert.ok(await page.isVisible("#options"));
  await page.mouse.click(2, 300);
  assert.ok(await page.isHidden("#options"));
});

test("a phone hands its codes to the system's sheet", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE, () => {
    navigator.canShare = () => true;
    navigator.share = async (data) => {
      document.body.dataset.sent = data?.text ?? (await data?.files?.[0].text());
    };
  });
  await tap(page, "#share");
  await tap(page, "#name");
  await page.keyboard.type("نور");
  await tap(page, "#save-code");
  assert.deepEqual(replayIn((await page.getAttribute("body", "data-sent")) ?? "").players, ["نور"]);
});

test("a finger sees the points first, and can back out", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE, recordWords);
  const [touch, cell] = [await fingersOn(page), await squareCells(page, 4)];
  await touch(cell(0, 3));
  assert.ok((await wordsDrawn(page)).includes("4 tiles  +4"));
  await touch(cell(-1, 3));
  await touch();
  assert.equal(await standing(page), "0 playing 0");

  for (const where of ["#more", "text=On a second tap", "#options [aria-label=Close]"])
    await tap(page, where);
  for (const expected of ["0 playing 0", "4 playing 1"]) {
    await tap(page, cell(0, 3));
    assert.equal(await standing(page), expected);
  }
});

test("a drag back to the launcher keeps the shot", async (t) => {
  const page = await visit(t, exported(PAIRS), PHONE, recordWords);
  const [touch, place] = [await fingersOn(page), await fromLauncher(page, 6)];
  await touch(place(1, 2));
  assert.ok((await wordsDrawn(page)).includes("+30"));
  await touch(place(1.7, 0));
  await touch();
  assert.equal(await standing(page), "0 playing 0");
  await pause();
  await tap(page, "#swap");
  assert.equal(await standing(page), "0 playing 1");
});

test("two fingers zoom a large board, and make no move", async (t) => {
  const page = await visit(
    t,
    exported(level("samegame", Array(10).fill("RG".repeat(30)).join(" "))),
    PHONE,
  );
  const [touch, before] = [await fingersOn(page), await drawnBox(page)];
  const y = before.y + before.height / 2;
  await touch({ x: 160, y }, { x: 200, y });
  await touch({ x: 120, y }, { x: 240, y });
  await touch();
  assert.equal(Math.round((await drawnBox(page)).height / before.height), 3);
  assert.equal(await standing(page), "0 playing 0");
});

test("a tall field is at full size, shows its goal, and a swipe looks along it", async (t) => {
  const rows = Array.from({ length: 60 }, (_, row) => (row === 1 ? "R$RRGGBB" : "RGBYRGBY"));
  const rules = { rows: 70, scroll: true, equal_rows: true, push: 1, shots: 40, queue: "PW" };
  const page = await visit(
    t,
    exported(level("bubble", rows.join(" "), { rules })),
    PHONE,
    recordWords,
  );
  assert.ok((await drawnBox(page)).width / 9.2 > 20);
  assert.equal(await page.textContent("#counters"), "Gems left1Shots left40New row in1 miss");
  assert.equal(await page.locator("#supply svg").count(), 12);

  const picture = () =>
    page
      .locator("#board")
      .evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  const atRest = await picture();
  const [touch, { x, y }] = [await fingersOn(page), await middleOf(page, "#board")];
  /** @param {number} down */
  async function swipe(down) {
    for (const step of [0, 1, 2]) await touch({ x, y: y + step * down });
    await touch();
    await pause();
  }
  await swipe(50);
  assert.notEqual(await picture(), atRest);
  await swipe(-60);
  assert.equal(await picture(), atRest);
  assert.equal(await standing(page), "0 playing 0");
});

test("it plays where storage is refused", async (t) => {
  const page = await visit(t, exported(level("samegame", "RRR")), PHONE, () => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const { x, y } = (await squareCells(page, 3))(0, 1);
  await page.touchscreen.tap(x, y);
  await shows(page, "#unsaved", "will not save");
  await shows(page, "#ending", "best 1,001");
  assert.deepEqual(replayIn(await page.inputValue("#code")).scores, [1001]);
});
