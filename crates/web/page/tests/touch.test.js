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
import { PHONE, exported, level, pack, replayIn, repop, shows, standing, visit } from "./driver.js";

/** Popping (0, 0), (2, 0) and (2, 0) takes 3, 5 and 4 tiles: 1 + 9 + 4, and the bonus. */
const STEPS = level("samegame", "RGGB RRGB GGBB", {
  title: "Steps",
  rules: { clear_bonus: 500 },
  stars: [100, 514, 900],
});
/** Red to the left pops 3, and blue to the right 3: 60, 1,000, and 30 for the shot that is left. */
const PAIRS = level("bubble", "RR..BB", {
  title: "Pairs",
  rules: { rows: 4, shots: 3, queue: "BR" },
});

test("a pack is played by touch across a reload, and its codes are ranked", async (t) => {
  const page = await visit(t, exported(pack(STEPS, PAIRS)), PHONE);
  const touch = await fingersOn(page);
  await page.getByRole("button", { name: "Steps" }).tap();
  const cell = await squareCells(page, 4);
  /** @param {{x: number, y: number}} point */
  const tap = ({ x, y }) => page.touchscreen.tap(x, y);
  await tap(cell(0, 3));
  await page.tap("#undo");
  await tap(cell(0, 0));
  await tap(cell(2, 0));

  await page.reload();
  assert.equal(await standing(page), "10 playing 2");
  await tap(cell(2, 0));
  assert.equal(await standing(page), "514 cleared 3");
  await shows(page, "#ending", "bonus +500");
  assert.equal(await page.locator("#ending .earned").count(), 2);

  await page.tap("#next");
  const place = await fromLauncher(page, 6);
  await tap(place(1.7, 0));
  for (const side of [-1, 1]) {
    await touch(place(0, 1));
    await touch(place(side, 2));
    await touch();
  }
  assert.equal(await standing(page), "1090 cleared 3");

  await page.tap("#back");
  await shows(page, "#progress", "2 of 2 cleared · 2 of 3 stars");
  await page.tap("#share");
  await page.fill("#name", "Zoë <b>");
  const codes = await page.inputValue("#best-codes");
  const ranked = repop("rank - --json", `my week:\n${codes}\nthanks`).trim().split("\n");
  const rows = ranked.map((line) => JSON.parse(line)).map((row) => `${row.player} ${row.score}`);
  assert.deepEqual(rows.sort(), ["Zoë <b> 1090", "Zoë <b> 514"]);

  const { assists, events, recorded } = replayIn(codes.split("\n")[0]);
  assert.deepEqual(assists, { undos: 1 });
  assert.ok(events.every((/** @type {{ms: number}} */ { ms }) => ms > 0));
  assert.ok(Math.abs(Date.parse(recorded) - Date.now()) < 3_600_000);
});

test("a finger sees the points first, and can back out", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE, recordWords);
  const [touch, cell] = [await fingersOn(page), await squareCells(page, 4)];
  await touch(cell(0, 3));
  assert.ok((await wordsDrawn(page)).includes("4 tiles · +4"));
  await touch(cell(-1, 3));
  await touch();
  assert.equal(await standing(page), "0 playing 0");

  await page.tap("#more");
  await page.getByText("On a second tap").tap();
  await page.locator("#options").getByLabel("Close").tap();
  for (const expected of ["0 playing 0", "4 playing 1"]) {
    await touch(cell(0, 3));
    await touch();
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

test("a tall field is at full size, and shows its goal", async (t) => {
  const rows = Array.from({ length: 60 }, (_, row) => (row === 1 ? "R$RRGGBB" : "RGBYRGBY"));
  const rules = { rows: 70, scroll: true, equal_rows: true, push: 1, shots: 40, queue: "PW" };
  const page = await visit(
    t,
    exported(level("bubble", rows.join(" "), { rules })),
    PHONE,
    recordWords,
  );
  assert.ok((await drawnBox(page)).width / 8.5 > 24);
  assert.equal(await page.textContent("#counters"), "Gems left1Shots left40Misses to\u00a0row1");
  assert.equal(await page.locator("#supply svg").count(), 12);
  assert.ok((await wordsDrawn(page)).includes("A miss brings a new row"));

  const picture = () =>
    page
      .locator("#board")
      .evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  const atRest = await picture();
  await page.tap("#look-up");
  await wordsDrawn(page);
  assert.notEqual(await picture(), atRest);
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
