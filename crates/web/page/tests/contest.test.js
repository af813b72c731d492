// A served contest and its page of results, on phones.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { squareCells } from "./board.js";
import { PHONE, pause, shows, standing, tap, visit } from "./driver.js";
import { folder, level, pack, repop, serve } from "./program.js";
/** @import { Page } from "playwright-core" */

const PAIRS = level("samegame", "RRGGRR", { title: "Pairs" });
const TRIPLES = level("samegame", "YYYBBB", { title: "Triples" });
const FOURS = level("samegame", "RRRRGG", { title: "Fours" });
/** The columns to tap. On Pairs, greens first gives 1,004 and three pairs give 1,000. */
const [BEST, PLAIN] = [
  [2, 0],
  [0, 0, 0],
];
const FAR = "2999-01-01T00:00:00Z";

/** Runs in the page. It is then as on a home network, and fails on any breach of the policy. */
function onPlainHttp() {
  Reflect.deleteProperty(Navigator.prototype, "clipboard");
  Reflect.deleteProperty(Crypto.prototype, "subtle");
  addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(event.violatedDirective)),
  );
}

/** @param {import("node:test").TestContext} t @param {string} link @param {string} name */
async function joined(t, link, name) {
  const page = await visit(t, link, PHONE, onPlainHttp);
  await tap(page, "#player");
  await page.keyboard.type(name);
  await tap(page, "#join");
  await shows(page, "#subtitle", name);
  return page;
}

/** @param {Page} page @param {number[]} columns */
async function pop(page, columns) {
  const cell = await squareCells(page, 6);
  for (const column of columns) await tap(page, cell(0, column)).then(pause);
}

/** @param {Page} page @param {string} title @param {number[]} columns */
async function play(page, title, columns) {
  await tap(page, `.card:has-text("${title}")`);
  await pop(page, columns);
}

/** @param {Page} page @param {string} selector @param {string} start Of the label of an option. */
async function choose(page, selector, start) {
  await page.locator(selector).focus();
  const value = await page.locator(`${selector} option`, { hasText: start }).getAttribute("value");
  await page.selectOption(selector, { value: `${value}` });
}

/** @param {Page} page As in "1 Ada 1,004". */
const rows = (page) =>
  page.locator(".place").evaluateAll((all) =>
    all.map((row) =>
      [...row.children]
        .map((cell) => cell.textContent)
        .join(" ")
        .trim(),
    ),
  );

test("three phones play two rounds, through a lost connection, a kill and a late game", async (t) => {
  repop("contest new club --name Club");
  repop(`contest round club - --name First --note Greens! --closes ${FAR}`, pack(PAIRS, TRIPLES));
  repop(`contest round club - --name Second --opens ${FAR} --allow-help`, FOURS);
  const first = await serve(t, "club");
  const [ada, ali, zoe] = [
    await joined(t, first.url, "Ada"),
    await joined(t, first.url, "علي"),
    await joined(t, first.url, "Zoë"),
  ];
  await shows(ada, "#pack-note", "Greens!");
  await shows(ada, "#round-time", " left");

  await play(ada, "Pairs", BEST);
  await shows(ada, "#delivery", "Sent. You are 1st of 1.");
  assert.equal(await ada.isVisible("#hint"), false);
  await tap(ada, "#again");
  await pop(ada, PLAIN);
  await shows(ada, "#delivery", "Your best stays 1,004: 1st of 1.");
  await tap(ada, "#back");

  await ali.context().setOffline(true);
  await play(ali, "Pairs", PLAIN);
  await shows(ali, "#delivery", "It waits here");
  await tap(ali, "#back");
  await shows(ali, ".card", "waiting to be sent");
  await ali.context().setOffline(false);
  await shows(ali, ".card", "1,000 · 2nd of 2");

  await first.kill();
  await play(zoe, "Triples", [0, 0]);
  await shows(zoe, "#delivery", "It waits here");
  await zoe.goto("about:blank");
  const second = await serve(t, "club", new URL(first.url).port);
  assert.equal(second.url, first.url);
  await zoe.goto(first.url);
  await shows(zoe, ".card", "1,002 · 1st of 1");

  await play(zoe, "Pairs", [2]);
  repop("contest edit club 1 --closes now");
  repop("contest edit club 2 --opens now");
  await pop(zoe, [0]);
  await shows(zoe, "#delivery", "Too late");
  await tap(zoe, "#back");
  await choose(zoe, "#round-choice", "First");
  await shows(zoe, "#left-out", "does not count: it came after the deadline");

  await ali.locator(".card", { hasText: "Fours" }).waitFor();
  await tap(ali, ".card");
  await tap(ali, "#hint");
  await ali.getByText("Show me").tap();
  await pause();
  await pop(ali, [0, 0]);
  await shows(ali, "#delivery", "Sent. You are 1st of 1.");
  await tap(ali, "#back");
  const ranked = repop("rank club --totals score --json").trim().split("\n");
  const lines = ranked.map((line) => JSON.parse(line));
  const expected = lines.map((it) => `${it.rank} ${it.player} ${it.total.toLocaleString("en")}`);
  assert.deepEqual(expected, ["1 علي 2,004", "2 Ada 1,004", "3 Zoë 1,002"]);
  assert.deepEqual(await rows(ali), expected);

  await choose(ali, "#round-choice", "First");
  await choose(ali, "#table-choice", "Pairs");
  await tap(ali, "button.place:has-text('Ada')");
  await shows(ali, "#lead", "Ada");
  await tap(ali, "#redo");
  await shows(ali, "#prospects", "0 of 1,000");
  await tap(ali, "#redo");
  assert.equal(await standing(ali), "1004 cleared 2");
  await tap(ali, "#back");

  repop("page club -o results.html");
  const results = await visit(t, pathToFileURL(join(folder, "results.html")).href, PHONE);
  assert.deepEqual(await rows(results), ["1 Ada 1,004", "2 Zoë 1,002", "3 علي 1,000"]);
  await choose(results, "#table-choice", "Triples");
  await tap(results, "button.place");
  await tap(results, "#playback");
  await shows(results, "#ending", "1,002");
});

test("markup stays text, a name is taken once, and a player's link carries them", async (t) => {
  const markup = "<img/src=x/onerror=alert(1)><b>";
  writeFileSync(join(folder, "level.json"), JSON.stringify({ ...PAIRS, title: markup }));
  repop(`contest new odd --name ${markup}`);
  repop(`contest round odd level.json --name ${markup} --note ${markup}`);
  const { url } = await serve(t, "odd");
  const policy = (await fetch(url)).headers.get("content-security-policy") ?? "";
  assert.match(policy, /^default-src 'none'; script-src 'sha256-/);
  assert.doesNotMatch(policy, /'unsafe-/);

  const phone = await joined(t, url, markup);
  await play(phone, "<img", BEST);
  await tap(phone, "#back");
  for (const part of ["#title", "#round-title", "#pack-note", ".card", ".place"])
    await shows(phone, part, markup);
  assert.equal(await phone.locator("img").count(), 0);

  const tablet = await visit(t, url, PHONE, onPlainHttp);
  await tap(tablet, "#player");
  await tablet.keyboard.type(`${markup.toUpperCase()}\n`);
  await shows(tablet, "#join-refusal", "that name is taken");
  await tap(phone, "#more");
  await tap(phone, "#copy-own-link");
  await shows(phone, "#copy-own-link", "Copied");
  await tablet.goto(await phone.inputValue("#own-link"));
  await shows(tablet, ".card", "1,004 · 1st of 1");
  assert.doesNotMatch(tablet.url(), /#/);

  const stranger = await visit(t, url.split("#")[0], PHONE);
  await shows(stranger, "#trouble", "This link does not let you in");
});

test("a game that waits for one contest outlasts a visit to another at the same address", async (t) => {
  for (const [name, board] of Object.entries({ spring: PAIRS, autumn: FOURS })) {
    repop(`contest new ${name} --name ${name}`);
    repop(`contest round ${name} -`, board);
  }
  const spring = await serve(t, "spring");
  const { port } = new URL(spring.url);
  const phone = await joined(t, spring.url, "Ada");
  await spring.kill();
  await play(phone, "Pairs", BEST);
  await phone.goto("about:blank");

  const autumn = await serve(t, "autumn", port);
  await phone.goto(autumn.url);
  await tap(phone, "#player");
  await phone.keyboard.type("Ada\n");
  await shows(phone, ".card", "Fours");
  await phone.goto("about:blank");
  await autumn.kill();

  await phone.goto((await serve(t, "spring", port)).url);
  await shows(phone, ".card", "1,004 · 1st of 1");
});
