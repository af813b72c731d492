// Quotas, refills and the fewest moves, on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { squareCells } from "./board.js";
import { PHONE, pause, shows, tap, visit } from "./driver.js";
import { exported, folder, level, replayIn, repop } from "./program.js";

const BLAST = { scoring: "n", close: "none", refill: "top", penalty: false };

test("quotas count down as new tiles fall, and the code of the clear is valid", async (t) => {
  // The only colour is red, so each pop takes the whole board: first 5 tiles, and then 6.
  const rules = { ...BLAST, moves: 3, goal: { R: 11, "+": 1 } };
  const page = await visit(t, exported(level("samegame", "RRR R+R", { version: 3, rules })), PHONE);
  await shows(page, "#lead", "Collect 11 red and 1 crate within 3 moves.");
  const counts = () => page.locator("#counters b").allTextContents();
  assert.deepEqual(await counts(), ["11", "1", "3"]);
  const cell = await squareCells(page, 3);
  await tap(page, cell(0, 0));
  assert.deepEqual(await counts(), ["6", "✓", "2"]);
  await pause();
  await tap(page, cell(1, 1));
  await shows(page, "#ending", "Cleared");
  const { scores, outcome } = replayIn(await page.inputValue("#code"));
  assert.deepEqual([scores, outcome], [[5 + 6 + 1000 + 30], "cleared"]);
});

test("where the fewest moves win, the page gives moves and its handles the score", async (t) => {
  const rules = { min_group: 1, close: "none", scoring: "-1", penalty: false };
  const file = level("samegame", "RR GG RR", { version: 3, rules, stars: [996, 997, 998] });
  const page = await visit(t, exported(file), PHONE);
  await shows(page, "#prospects", "par 2");
  const cell = await squareCells(page, 2);
  for (const where of [cell(1, 0), cell(2, 0)]) await tap(page, where);
  await shows(page, "#ending-score", "2 moves");
  assert.equal(await page.getAttribute("body", "data-score"), "998");
});

test("the built-in levels come in chapters, after three daily boards", async (t) => {
  repop("page -o built-in.html");
  const page = await visit(t, pathToFileURL(`${folder}/built-in.html`).href, PHONE);
  await shows(page, "#cards h2", "SameGame: fewest moves");
  await page.locator(".card", { hasText: "Today's Fewest Moves" }).tap();
  await shows(page, "#prospects", "par ");
});
