// Visits pages in Chromium, Firefox and WebKit, through the W3C WebDriver of each on the PATH.
// CHROMIUM names that browser, if it is not `chromium` on the PATH.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Builder, By, until } from "selenium-webdriver";
import { ServiceBuilder } from "selenium-webdriver/chrome.js";
import { Command, Name } from "selenium-webdriver/lib/command.js";
import { boxDrawnOn } from "./board.js";
import { folder } from "./program.js";
/** @import { TestContext } from "node:test" */
/** @import { Box, Point } from "./board.js" */

const PHONE = { width: 360, height: 640 };
const PATIENCE = 20_000;
/** The page ignores a second tap that comes at once, and a tap on tiles that still move. */
const REST = 600;

export const BROWSERS = [
  {
    name: "Chromium",
    server: "chromedriver",
    pointerType: "touch",
    capabilities: {
      browserName: "chrome",
      "goog:chromeOptions": {
        binary: process.env.CHROMIUM ?? `${execFileSync("which", ["chromium"])}`.trim(),
        args: [
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--disable-component-update",
          ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
        ],
        mobileEmulation: { deviceMetrics: { ...PHONE, pixelRatio: 2 } },
      },
    },
  },
  {
    name: "Firefox",
    server: "geckodriver",
    pointerType: "touch",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  {
    name: "WebKit",
    server: "WebKitWebDriver",
    // This driver has no touch.
    pointerType: "mouse",
    capabilities: { browserName: "MiniBrowser" },
  },
];
/** @typedef {(typeof BROWSERS)[number]} Browser */

/** @param {TestContext} test @param {Browser} browser */
async function start(test, { name, server, capabilities }) {
  /** @type {(() => unknown)[]} */
  const stops = [];
  test.after(async () => {
    for (const stop of stops.reverse()) await stop();
  });

  const home = mkdtempSync(join(folder, "home-"));
  const env = { PATH: `${process.env.PATH}`, HOME: home, TMPDIR: home, LANG: "C.UTF-8" };
  if (name === "WebKit") {
    // It has no headless mode.
    const screen = spawn("Xvfb", ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
    stops.push(() => screen.kill());
    await once(screen, "spawn");
    Object.assign(env, { DISPLAY: `:${await once(screen.stdout, "data")}`.trim() });
  }

  // All three servers start as Chrome's does. Given one that runs, Selenium downloads nothing.
  const service = new ServiceBuilder(server).setEnvironment(env).build();
  stops.push(() => service.kill());
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(await service.start())
    .withCapabilities(capabilities)
    .build();
  stops.push(() => driver.quit().catch(() => {}));
  if (name !== "Chromium") await driver.manage().window().setRect(PHONE);
  return driver;
}

/**
 * Opens a page in a new profile, and gives the means to use it as a person does.
 * @param {TestContext} test
 * @param {Browser} browser
 * @param {string} address
 */
export async function visit(test, browser, address) {
  const driver = await start(test, browser);
  /** @param {string} selector */
  const find = (selector) => driver.wait(until.elementLocated(By.css(selector)), PATIENCE);

  /** @param {Point} point */
  async function tapAt({ x, y }, rest = REST) {
    const actions = [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pause", duration: 50 },
      { type: "pointerUp", button: 0 },
    ];
    const parameters = { pointerType: browser.pointerType };
    const finger = { type: "pointer", id: "finger", parameters, actions };
    await driver.execute(new Command(Name.ACTIONS).setParameter("actions", [finger]));
    await sleep(rest);
  }

  /** @param {string} selector Waits until one with `text` is in reach. */
  async function tap(selector, text = "") {
    /** @type {() => Promise<Point>} */
    const middle = () => driver.executeScript(middleOf, selector, text);
    await tapAt(await driver.wait(middle, PATIENCE, `No ${selector} "${text}" can be tapped`));
  }

  await driver.get(address);
  await find("body[data-screen]");
  return {
    driver,
    tap,
    tapAt,
    /** @param {string} selector Waits until it shows `text`. @param {string} text */
    shows: (selector, text) =>
      driver.wait(until.elementTextContains(find(selector), text), PATIENCE),
    /** @param {string} text It goes to whatever has the focus. */
    type: (text) => driver.actions().sendKeys(text).perform(),
    /** @param {string} selector */
    value: async (selector) => (await find(selector).getAttribute("value")) ?? "",
    /** @returns {Promise<Box>} */
    drawnBox: () => driver.executeScript(boxDrawnOn, find("#board")),
    /** @returns {Promise<string>} As in "514 cleared 3". */
    standing: () =>
      driver.executeScript(() =>
        ["score", "outcome", "moves"].map((key) => document.body.dataset[key]).join(" "),
      ),
    async reload() {
      await driver.navigate().refresh();
      await find("body[data-screen]");
      await sleep(REST);
    },
  };
}

/**
 * Runs in the page. Gives the middle of the first match that has `text` and that a finger can reach.
 * @param {string} selector
 * @param {string} text
 */
function middleOf(selector, text) {
  for (const element of document.querySelectorAll(selector)) {
    if (!element.textContent?.includes(text)) continue;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (element.contains(document.elementFromPoint(x, y))) return { x, y };
  }
  return null;
}
