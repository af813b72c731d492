// The exported page with a mouse and keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fromLauncher, painted, recordWords, squareCells, wordsDrawn } from "./board.js";
import {
  DESKTOP,
  exported,
  level,
  pack,
  press,
  replayIn,
  repop,
  shows,
  standing,
  visit,
} from "./driver.js";

const STEPS = level("samegame", "RGGB RRGB GGBB", {
  stars: [1, 2, 3],
  solution: ["pop 0 0", "pop 2 0", "pop 2 0"],
});

/** @param {import("playwright-core").Page} page */
const movesIn = async (page) =>
  replayIn(await page.inputValue("#code")).events.map(
    (/** @type {{move: string}} */ { move }) => move,
  );

test("the mouse shows a group, pops it, and the code follows the cursor", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP, recordWords);
  const cell = await squareCells(page, 4);
  await page.mouse.move(cell(1, 1).x, cell(1, 1).y);
  assert.ok((await wordsDrawn(page)).includes("3 tiles · +1"));
  for (const { x, y } of [cell(1, 1), cell(0, 0), cell(2, 0)]) await page.mouse.click(x, y);
  assert.deepEqual(await movesIn(page), ["pop 1 1", "pop 2 0"]);

  await page.click("#undo");
  assert.deepEqual(await movesIn(page), ["pop 1 1"]);
  await press(page, "Home");
  assert.equal(await standing(page), "0 playing 0");
  await press(page, "End");
  assert.equal(await standing(page), "10 playing 2");
});

test("the keys are the window's", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP);
  await press(page, "Space ArrowUp Space ArrowDown Space Control+z Control+y Space");
  assert.equal(await standing(page), "1014 cleared 3");
  assert.deepEqual(await movesIn(page), ["pop 1 0", "pop 2 0", "pop 2 0"]);

  await page.goto(exported(level("bubble", "RRGGBBYY")));
  await press(page, "Space ArrowUp Shift+ArrowLeft Space");
  const { x, y } = (await fromLauncher(page, 8))(3, 0);
  await page.mouse.click(x, y);
  assert.deepEqual(await movesIn(page), ["shoot 0", "swap", "shoot -1", "shoot 900"]);
});

test("a worse game leaves the best one to send, and a damaged save costs nothing else", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP);
  await press(page, "Space ArrowUp Space ArrowDown Space Space Home Space");
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => key.startsWith("repop game"));
    localStorage.setItem(`${key}`, '{"events": [99], "timings": [1], "cursor": 1}');
  });
  await page.reload();
  assert.equal(await standing(page), "0 playing 0");
  await page.click("#share");
  await shows(page, "#game-advice", "Your best game of this level scores 1,014.");
  assert.deepEqual(replayIn(await page.inputValue("#best-codes")).scores, [1014]);
});

test("a solution is shown only if it was asked for, is declared, and earns nothing", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP);
  await page.click("#more");
  assert.ok(await page.isHidden("#show-solution"));

  await page.goto(exported(STEPS, "--with-solution"));
  await page.click("#more");
  await page.click("#show-solution");
  await shows(page, "#ending", "the solution earns no stars");
  const replay = replayIn(await page.inputValue("#code"));
  assert.deepEqual([replay.assists, replay.level.solution], [{ solver: true }, undefined]);
  assert.equal(await page.locator(".earned").count(), 0);
});

test("titles, names and notes stay text", async (t) => {
  const text = "</script></title><img src=x> &amp; <!-- $& repop1:";
  const about = { title: text, author: text, note: text };
  const page = await visit(
    t,
    exported({ ...pack({ ...STEPS, ...about }, STEPS), ...about }),
    DESKTOP,
  );
  assert.equal(await page.textContent("#pack-note"), text);
  await page.click(".card");
  assert.deepEqual([await page.title(), await page.textContent("#note")], [text, text]);
  assert.equal(await page.locator("img").count(), 0);
});

test("it follows the system's theme until one is chosen", async (t) => {
  const page = await visit(t, exported(STEPS), { ...DESKTOP, colorScheme: "dark" });
  const isDark = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 128);
  assert.ok(await isDark());
  await page.click("#more");
  await page.getByText("Light").click();
  await page.reload();
  assert.ok(!(await isDark()));
});

test("every built-in level is drawn, and its solution clears it", async (t) => {
  const builtIn = repop("page --with-solution");
  const page = await visit(t, exported(builtIn, "--with-solution"), DESKTOP);
  await page.click(".card");
  for (const { title } of JSON.parse(repop("convert -", builtIn)).levels) {
    await painted(page);
    await page.dispatchEvent("#show-solution", "click");
    await press(page, "End");
    assert.deepEqual(
      [await page.title(), await page.getAttribute("body", "data-outcome")],
      [title, "cleared"],
    );
    if ((await page.getAttribute("#next", "hidden")) === null)
      await page.dispatchEvent("#next", "click");
  }
});

test("Copy puts the code on the clipboard, and Save file the best games in a file", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, exported(pack(STEPS, STEPS)), { ...DESKTOP, permissions });
  await page.click(".card");
  await press(page, "Space ArrowUp Space ArrowDown Space Space");
  await page.click("#share");
  await page.fill("#name", "Ada");
  await page.click("#copy-code");
  const copied = replayIn(await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual([copied.players, copied.scores], [["Ada"], [1014]]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-best")]);
  assert.equal(JSON.parse(repop(`rank --json ${await download.path()}`)).score, 1014);
});

test("a game that an earlier page stored goes on", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP, () => {
    const identity = '{"board":["RGGB","RRGB","GGBB"],"game":"samegame","rules":{}}';
    const line =
      '"recorded":"2026-12-25T10:00:00Z","assists":{"undos":2},"events":[0,8,8],"timings":[5,6,7]';
    localStorage.setItem(`repop game ${identity}`, `{${line},"cursor":2,"rewound":true}`);
    localStorage.setItem(`repop best ${identity}`, `{${line}}`);
  });
  assert.equal(await standing(page), "10 playing 2");
  await shows(page, "#prospects", "best 1,014");
  assert.deepEqual(replayIn(await page.inputValue("#code")).assists, { undos: 2 });
});
