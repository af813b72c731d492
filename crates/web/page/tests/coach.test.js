// A review's lessons and a study's title, by touch on the smallest phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { recordWords, squareCells, wordsDrawn } from "./board.js";
import { PHONE, shows, standing, tap, visit } from "./driver.js";
import { ROOT, exported, level, replayIn } from "./program.js";

const SMALL = { ...PHONE, viewport: { width: 320, height: 568 } };

test("a lost game is explained, and then cleared by trying again", async (t) => {
  const page = await visit(t, exported(level("samegame", "RRGGRRRBBR")), SMALL, recordWords);
  const cell = await squareCells(page, 10);
  for (const col of [0, 2, 0, 0]) await tap(page, cell(0, col));
  assert.equal(await standing(page), "0 stuck 4");
  await tap(page, "#ending-review");
  await tap(page, "text=Show me why");
  await tap(page, "text=Show me");
  await shows(page, "#message", "Move 2 lost the level");
  const drawn = await wordsDrawn(page);
  assert.ok(drawn.includes("× Played") && drawn.includes("✓ Better"));

  const board = await page.locator("#board").boundingBox();
  await tap(page, "text=Try it again");
  const moved = await squareCells(page, 10);
  await tap(page, moved(0, 0));
  await tap(page, moved(0, 0));
  await shows(page, "#message", "That move loses the level");
  assert.deepEqual(await page.locator("#board").boundingBox(), board);
  await tap(page, "text=Try it again");
  await tap(page, moved(0, 3));
  await tap(page, moved(0, 0));
  await shows(page, "#message", "Cleared, with 1,004");
  assert.equal(replayIn(await page.inputValue("#code")).assists.hints, 1);

  await tap(page, "text=Done");
  await shows(page, "#ending", "with help, so no stars");
  await tap(page, "#lines");
  await tap(page, ".row:has-text('Your line 1')");
  assert.equal(await standing(page), "0 stuck 4");
  assert.equal(replayIn(await page.inputValue("#code")).assists?.hints, undefined);
});

test("a study shows its title and its author, and passes them on", async (t) => {
  const study = readFileSync(`${ROOT}/tests/stored/study-v2.study.json`, "utf8");
  const page = await visit(t, exported(study), SMALL);
  assert.equal(await page.title(), "Why reds go first");
  await shows(page, "#subtitle", "Zoë");
  await tap(page, "#share");
  const { title, author } = replayIn(await page.inputValue("#study-code"));
  assert.deepEqual([title, author], ["Why reds go first", "Zoë"]);
});
