// Usage: REPOP=target/release/repop node crates/web/page/benches/open.js
//
// Times opening a page in Chromium, up to the first picture of its board. Each time is the median
// of nine runs, each in a new profile.

import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { ROOT, exported, folder, repop } from "../tests/program.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? `${execFileSync("which", ["chromium"])}`.trim(),
});

/** @param {string} what @param {() => Promise<number> | number} time */
async function report(what, time) {
  const times = [];
  for (let run = 0; run < 9; run++) times.push(await time());
  console.log(`${what}: ${Math.round(times.sort((a, b) => a - b)[4])} ms`);
}

/** @param {string} address @param {number} rate @param {string} [code] It is opened after the page. */
async function open(address, rate, code) {
  const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate });
  await page.addInitScript(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (/** @type {unknown[]} */ ...parts) {
      CanvasRenderingContext2D.prototype.drawImage = drawImage;
      queueMicrotask(() => performance.mark("drawn"));
      Reflect.apply(drawImage, this, parts);
    };
  });
  await page.goto(address);
  const drawn = await page.waitForFunction(
    () => performance.getEntriesByName("drawn")[0]?.startTime,
  );
  const time = !code
    ? await drawn.jsonValue()
    : await page.evaluate((code) => {
        history.replaceState({ code }, "");
        const start = performance.now();
        dispatchEvent(new PopStateEvent("popstate"));
        return performance.now() - start;
      }, code);
  await page.close();
  return time;
}

const one = exported(repop(`convert ${ROOT}/levels/samegame/20-the-classic.level.json`));
console.log(`A page of one level: ${statSync(new URL(one)).size} bytes`);
await report("Opening it", () => open(one, 1));
await report("Opening it, slowed 4 times", () => open(one, 4));

const large = repop(
  "solve - --effort 1",
  repop("generate samegame --size 100x100 --colours 5 --seed 1"),
);
writeFileSync(join(folder, "large.json"), large);
console.log(`A game on 100×100: ${JSON.parse(large).events.length} moves`);
await report("repop verify", () => {
  const start = performance.now();
  repop("verify large.json");
  return performance.now() - start;
});
const [page, code] = [exported(large), repop("share large.json")];
await report("Opening its code in a page that is running", () => open(one, 1, code));
await report("Opening its own page", () => open(page, 1));
await browser.close();
