// Nothing is cut off or covered, on the smallest phone either way up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { painted } from "./board.js";
import { PHONE, pause, press, visit } from "./driver.js";
import { ROOT, exported, level, pack, repop } from "./program.js";

const SCREENS = [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
];

/** Runs in the page. Gives each word or button on show that is cut, or that leaves the screen. */
function misfits() {
  const all = document.querySelectorAll(
    "#title, #table :is(p, b, button, #briefing, #counters div, #score)",
  );
  const isMisfit = (/** @type {Element} */ part) => {
    const { left, right, bottom, width } = part.getBoundingClientRect();
    const isCut =
      part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 3;
    // Beside the board, a briefing scrolls with its panel.
    const isOff =
      left < 0 || right > innerWidth || (bottom > innerHeight && !part.closest("#strip"));
    return width > 0 && !part.matches(".unseen") && (isCut || isOff);
  };
  return [...all].filter(isMisfit).map((part) => `${document.title}: ${part.textContent}`);
}

for (const viewport of SCREENS) {
  const device = { ...PHONE, viewport, reducedMotion: /** @type {const} */ ("reduce") };

  test(`every built-in level and its end fit ${viewport.width} pixels`, async (t) => {
    const builtIn = repop("page --with-solution");
    const page = await visit(t, exported(builtIn, "--with-solution"), device);
    await page.click(".card");
    const found = [];
    for (const { title } of JSON.parse(repop("convert -", builtIn)).levels) {
      assert.equal(await page.title(), title);
      found.push(...(await page.evaluate(misfits)));
      await page.dispatchEvent("#show-solution", "click");
      await page.getByText("Show me").dispatchEvent("click");
      await press(page, "End");
      found.push(...(await page.evaluate(misfits)));
      await page.dispatchEvent("#next", "click");
    }
    assert.deepEqual(found, []);
  });

  test(`the largest counts and boards fit ${viewport.width} pixels`, async (t) => {
    const rules = { shots: 3600, push: 5, descend: 12 };
    const large = level("samegame", Array(60).fill("RG".repeat(30)).join(" "));
    const page = await visit(t, exported(pack(level("bubble", "R$GG", { rules }), large)), device);
    await page.click(".card");
    assert.deepEqual(await page.evaluate(misfits), []);
    await press(page, "Escape");
    await page.click(".card:nth-of-type(2)");
    await painted(page);
    const [board, zoom] = await Promise.all(
      ["#board", "#zooming"].map((id) => page.locator(id).boundingBox()),
    );
    assert.ok(
      board && zoom && (zoom.y >= board.y + board.height || zoom.x >= board.x + board.width),
    );
  });
}

test("turning the phone, which brings and takes the zoom buttons, is no fault", async (t) => {
  const tower = exported(repop(`convert ${ROOT}/levels/bubble/30-the-tower.level.json`));
  const page = await visit(t, tower, { ...PHONE, viewport: { width: 320, height: 568 } });
  await page.setViewportSize({ width: 568, height: 320 });
  await pause();
  assert.equal(await page.textContent("#notice-text"), "");
});
