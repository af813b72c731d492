// The page's main story, in each of the three browser engines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsIn, placesIn } from "./board.js";
import { PAIRS, STEPS, exported, pack, repop } from "./program.js";
import { BROWSERS, visit } from "./webdriver.js";

const NAME = "Зоя 山田";
const FLIGHT = 1000;
const LIMIT = { timeout: 120_000 };

for (const browser of BROWSERS) {
  test(`${browser.name}: a pack is played across a reload, signed and ranked`, LIMIT, async (t) => {
    const page = await visit(t, browser, exported(pack(STEPS, PAIRS)));
    await page.tap(".card", "Steps");
    const cell = cellsIn(await page.drawnBox(), 4);
    await page.tapAt(cell(0, 3));
    assert.equal(await page.standing(), "4 playing 1");
    await page.tap("#undo");
    assert.equal(await page.standing(), "0 playing 0");
    await page.tapAt(cell(0, 0));
    await page.tapAt(cell(2, 0));
    assert.equal(await page.standing(), "10 playing 2");

    await page.reload();
    assert.equal(await page.standing(), "10 playing 2");
    await page.tapAt(cell(2, 0));
    assert.equal(await page.standing(), "514 cleared 3");

    await page.tap("#next");
    const place = placesIn(await page.drawnBox(), 6);
    await page.tapAt(place(1.7, -0.25));
    for (const side of [-1, 1]) await page.tapAt(place(side, 2), FLIGHT);
    assert.equal(await page.standing(), "1090 cleared 3");

    await page.tap("#back");
    await page.tap("#share");
    await page.tap("#name");
    await page.type(NAME);
    assert.equal(await page.value("#name"), NAME);
    const codes = await page.value("#best-codes");
    const ranked = repop("rank - --json", codes).trim().split("\n");
    const rows = ranked.map((line) => JSON.parse(line)).map((row) => `${row.player} ${row.score}`);
    assert.deepEqual(rows.sort(), [`${NAME} 1090`, `${NAME} 514`]);
  });

  test(`${browser.name}: a hint is given`, LIMIT, async (t) => {
    const page = await visit(t, browser, exported(STEPS));
    await page.tap("#hint");
    await page.tap("button", "Show me");
    await page.shows("#message", "Hint");
  });
}
