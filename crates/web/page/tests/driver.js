// Exports pages with the real program, and visits them in Chromium as a phone or a desktop.
// REPOP names the program. CHROMIUM names the browser, if that is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const ROOT = resolve(import.meta.dirname, "../../../..");
const program = resolve(process.env.REPOP ?? join(ROOT, "target/debug/repop"));
const folder = mkdtempSync(join(tmpdir(), "repop-page-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? `${execFileSync("which", ["chromium"])}`.trim(),
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} command Its words are split at spaces. @param {string | object} input */
export function repop(command, input = "") {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  return execFileSync(program, command.split(" "), { input: text, encoding: "utf8", cwd: folder });
}

/** @param {string} text Of a replay in any form, which must be valid. */
export const replayIn = (text) => JSON.parse(repop("convert -", text));

/** @param {string} game @param {string} rows With spaces between them. @param {object} more */
export const level = (game, rows, more = {}) => ({
  format: "repop-level",
  version: 2,
  game,
  board: rows.split(" "),
  ...more,
});

/** @param {object[]} levels */
export const pack = (...levels) => ({ format: "repop-pack", version: 1, title: "Week 1", levels });

/** @param {string | object} file @returns {string} The address of its page. */
export function exported(file, flags = "") {
  const path = join(mkdtempSync(join(folder, "page-")), "page.html");
  writeFileSync(path, repop(`page - ${flags}`.trim(), file));
  return pathToFileURL(path).href;
}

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
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(address);
  await page.waitForSelector("body[data-screen]");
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
