// Visits pages in Chromium, as a phone or a desktop. CHROMIUM names the browser, if that is not
// `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Point } from "./board.js" */

export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? `${execFileSync("which", ["chromium"])}`.trim(),
});
after(() => browser.close());

/**
 * Opens a page in a new profile. The test fails if the page throws or makes a request.
 * @param {TestContext} test
 * @param {string} address
 * @param {BrowserContextOptions} device
 * @param {() => void} [prepare] Runs in the page, before its script.
 */
export async function visit(test, address, device, prepare) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(`${error.stack}`));
  page.on("request", (request) => {
    const isOwn = request.url().startsWith("blob:") || address.startsWith("http");
    if (!isOwn && !request.isNavigationRequest()) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(prepare);
  // The page's handles are promised to be ready once it has loaded, so there is no other wait.
  await page.goto(address);
  return page;
}

/** @param {Page} page As in "514 cleared 3". */
export const standing = (page) =>
  page.evaluate(() =>
    ["score", "outcome", "moves"].map((key) => document.body.dataset[key]).join(" "),
  );

/** @param {Page} page @param {string} keys With spaces between them. */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** @param {Page} page @param {string} text */
export const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

/** @param {Page} page @param {string} selector Waits until it shows `text`. @param {string} text */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

/** Long enough for the next tap to be no double tap, and for a pop to come to rest. */
export const pause = () => sleep(450);

/** @param {Page} page @param {Point | string} where A point or a selector. It taps as a calm person does. */
export async function tap(page, where) {
  await (typeof where === "string" ? page.tap(where) : page.touchscreen.tap(where.x, where.y));
  await pause();
}

/** @param {Page} page @param {string} selector */
export async function middleOf(page, selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box, `${selector} is not on show`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {Page} page The id of what has the focus, or else its text. */
export const focused = (page) =>
  page.evaluate(() => document.activeElement?.id || document.activeElement?.textContent);
