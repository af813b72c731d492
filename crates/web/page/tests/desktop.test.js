// The exported page with a mouse and keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readFileSync } from "node:fs";
import { fromLauncher, painted, recordWords, squareCells, wordsDrawn } from "./board.js";
import { DESKTOP, focused, middleOf, pause, press, shows, standing, visit } from "./driver.js";
import { ROOT, exported, level, pack, replayIn, repop } from "./program.js";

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
  assert.ok((await wordsDrawn(page)).includes("3 tiles  +1"));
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
    const key = Object.keys(localStorage).find((key) => key.startsWith("repop journal"));
    localStorage.setItem(`${key}`, '{"move": {"event": "pop 9 9"}}');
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
  await page.click("text=Show me");
  await shows(page, "#ending", "with help, so no stars");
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

test("every built-in level is drawn, and its solution completes it", async (t) => {
  const builtIn = repop("page --with-solution");
  const page = await visit(t, exported(builtIn, "--with-solution"), DESKTOP);
  await page.click(".card:has-text('First pop')");
  for (const [index, { title, rules }] of JSON.parse(
    repop("convert -", builtIn),
  ).levels.entries()) {
    if (index > 0) await page.locator("#next").press("Enter");
    await painted(page);
    await page.dispatchEvent("#show-solution", "click");
    await page.click("text=Show me");
    await press(page, "End");
    const isEndless = rules?.refill && !rules.goal;
    assert.deepEqual(
      [await page.title(), await page.getAttribute("body", "data-outcome")],
      [title, isEndless ? "stuck" : "cleared"],
    );
  }
});

test("Copy puts the code on the clipboard, and Save file the best games in a file", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, exported(pack(STEPS, STEPS)), { ...DESKTOP, permissions });
  await page.click(".card");
  await press(page, "Space ArrowUp Space ArrowDown Space Space");
  await page.click("#share");
  await page.click("#copy-code");
  await shows(page, "#no-name", "With no name");
  await page.keyboard.type("Ada");
  await page.click("#copy-code");
  const copied = replayIn(await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual([copied.players, copied.scores], [["Ada"], [1014]]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-best")]);
  assert.equal(JSON.parse(repop(`rank --json ${await download.path()}`)).score, 1014);
});

test("a game that a page of the first version stored goes on", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP);
  const stored = JSON.parse(readFileSync(`${ROOT}/tests/stored/browser-v1.json`, "utf8"));
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await page.reload();
  assert.equal(await standing(page), "1 playing 1");
  await shows(page, "#prospects", "best 1,014");
  await page.click("#share");
  assert.deepEqual(replayIn(await page.inputValue("#best-codes")).players, ["Zoë"]);
});

test("a second tab follows the first, and takes nothing from it", async (t) => {
  const older = await visit(t, exported(STEPS), DESKTOP);
  const newer = await older.context().newPage();
  await newer.goto(older.url());
  await press(newer, "Space ArrowUp Space");
  await shows(older, "#message", "another tab");
  await press(older, "ArrowDown Space");
  await newer.reload();
  assert.equal(await standing(newer), "10 playing 2");
});

test("Space presses the button that has the focus, and the focus is never lost", async (t) => {
  const page = await visit(
    t,
    exported(pack(level("bubble", "RRGG"), { ...STEPS, title: "Steps" })),
    DESKTOP,
  );
  await press(page, "Tab Enter");
  assert.equal(await focused(page), "board");
  await press(page, "Space Tab");
  assert.equal(await focused(page), "undo");
  await press(page, "Space");
  assert.equal(await standing(page), "0 playing 0");

  await press(page, "Escape");
  await shows(page, ".card:focus", "Level 1");
  await press(page, "Tab Enter Space ArrowUp Space ArrowDown Space Space");
  await shows(page, "#ending:focus", "Cleared");
  await press(page, "Enter");
  assert.deepEqual([await standing(page), await focused(page)], ["0 playing 0", "board"]);
});

test("a double click on a card makes no move", async (t) => {
  const page = await visit(
    t,
    exported(pack(level("samegame", "R".repeat(12).concat(" ").repeat(8).trim()), STEPS)),
    DESKTOP,
  );
  const { x, y } = await middleOf(page, ".card");
  await page.mouse.dblclick(x, y);
  assert.equal(await standing(page), "0 playing 0");
  await pause();
  await page.mouse.click(x, y);
  assert.equal(await page.getAttribute("body", "data-outcome"), "cleared");
});

test("a screen reader hears the cursor and the result, and can play from a list", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP);
  await shows(page, "[role=status]", "Clear the board. 3 rows of 4 columns.");
  await press(page, "ArrowUp ArrowUp");
  await shows(page, "[role=status]", "Row 2, column 1, red: 3 tiles +1.");
  await press(page, "Shift+Tab Enter");
  await shows(page, "#word-rows", "Row 1: red, 2 green, blue.");
  await page.getByRole("button", { name: "blue: 4 tiles" }).click();
  await shows(page, "#words-standing:focus", "Score 4.");
});

test("a review and a hint are worked out while the page stays alive, unless they are off", async (t) => {
  const trap = level("samegame", "RRGGRR");
  const page = await visit(t, exported(trap), DESKTOP);
  await press(page, "Space Space Space Space");
  await page.click("#ending-review");
  await shows(page, "#message", "1,004 was possible");
  await shows(page, "#message", "Move 1 lost 4");
  await press(page, "Escape Home h Enter");
  await shows(page, "#message", "Hint: pop these 2 tiles. It leads to a score of 1,004.");
  assert.equal(page.workers().length, 1);

  await page.goto(exported(trap, "--no-hints"));
  assert.deepEqual(
    [await page.isVisible("#hint"), await page.isVisible("#restart")],
    [false, true],
  );
});

test("a move is heard until the sound is turned off", async (t) => {
  const page = await visit(t, exported(STEPS), DESKTOP, () => {
    AudioBufferSourceNode.prototype.start = function () {
      const loudest = Math.max(...(this.buffer?.getChannelData(0) ?? []));
      document.body.dataset.heard = `${document.body.dataset.heard ?? ""}${loudest > 0.05}`;
    };
  });
  await press(page, "Space Space");
  await page.click("#more");
  await page.click("fieldset:has-text('Sound') >> text=Off");
  await press(page, "Escape Control+z");
  assert.deepEqual(
    [await standing(page), await page.getAttribute("body", "data-heard")],
    ["0 playing 0", "true"],
  );
});

test("today's board gets its stars, and a result to copy", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, exported(repop("page")), { ...DESKTOP, permissions });
  await page.click("#more");
  await page.click("#dailies");
  await page.click('.card:has-text("Today\'s Bubble")');
  await shows(page, "#prospects", "next star at");
  while ((await page.getAttribute("body", "data-outcome")) === "playing")
    await press(page, "Space");
  await page.click("#copy-result");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /^Repop · Daily Bubble Shooter .*\n.*\nStreak: 1 day$/,
  );
});
