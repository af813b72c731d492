// Replays in the exported page, and codes that are pasted or come in its address.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { spellFrame } from "../src/files/frame.js";
import {
  DESKTOP,
  PHONE,
  ROOT,
  exported,
  level,
  pack,
  paste,
  press,
  replayIn,
  repop,
  shows,
  standing,
  visit,
} from "./driver.js";

const PLAIN = level("samegame", "RRR", { title: "Plain" });
/** Three pops, for 1, 9 and 504. */
const STEPS = readFileSync(`${ROOT}/tests/samples/steps.replay.json`, "utf8");

/** @param {number} kind @param {string | object} json */
function code(kind, json) {
  const text = typeof json === "string" ? json : JSON.stringify(json);
  return `repop1:${spellFrame(kind, new Uint8Array(deflateRawSync(text)))}`;
}

test("a replay is scrubbed and played, and comes back with its seal", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE);
  await shows(page, "#note", "514 in 3 moves · cleared");
  await page.fill("#scrubber", "2");
  assert.equal(await standing(page), "10 playing 2");
  assert.deepEqual(replayIn(await page.inputValue("#code")).scores, [10]);
  await page.tap("#playback");
  await shows(page, "#ending", "514");
  assert.equal(replayIn(await page.inputValue("#code")).seal, JSON.parse(STEPS).seal);

  await page.tap("#play-level");
  assert.equal(await standing(page), "0 playing 0");
  assert.ok(await page.isDisabled("#redo"));
});

test("a code opens from the address on load and later, and from a wrapped paste", async (t) => {
  const duel = readFileSync(`${ROOT}/replays/hex-duel.replay.json`, "utf8");
  const page = await visit(t, `${exported(PLAIN)}#${repop("share -", duel).trim()}`, DESKTOP);
  await press(page, "End");
  const { scores, outcome, events } = JSON.parse(duel);
  assert.equal(await standing(page), `${scores[0]} ${outcome} ${events.length}`);

  await page.evaluate(
    (hash) => (location.hash = hash),
    repop("share -", pack(PLAIN, PLAIN)).trim(),
  );
  await shows(page, "#title", "Week 1");

  await paste(
    page,
    `Beat this:\n${code(3, STEPS).toUpperCase().replace(/.{40}/g, "$&\n> ")} if you can`,
  );
  await shows(page, "#note", "514");
  await page.reload();
  await shows(page, "#note", "514");
  await page.click("#back");
  await shows(page, "#title", "Plain");
});

test("a code that does not hold is refused in a sentence", async (t) => {
  const page = await visit(t, `${exported(PLAIN)}#repop1:abc`, DESKTOP);
  await shows(page, "#notice", "This code cannot be opened: it is cut off or mistyped");
  const refusals = [
    ["hello", "There is no share code"],
    [code(1, PLAIN).replace(/(.{30}).{4}/, "$1aaaa"), "cut off or mistyped"],
    [code(5, {}), "needs the Repop program"],
    [code(1, { ...PLAIN, version: 3 }), "a newer Repop"],
    [code(1, { ...PLAIN, tittle: "" }), "unknown key “tittle”"],
    [code(1, '{"game": 1, "game": 2}'), "repeats a key"],
    [code(1, '{"version": 1.0}'), "no plain integer"],
    [code(1, " ".repeat(17 << 20)), "limit of 16 MiB"],
    [code(4, [PLAIN, [""], null, null, [0, 0], [1, 1]]), "move 2 is illegal"],
    [code(3, STEPS.replace("[514]", "[9514]")), "the result that it claims"],
    [code(3, STEPS.replace("2ea41b5c", "2ea41b5d")), "move 2 does not give the position"],
    [code(3, STEPS.replace("First steps", "Last steps")), "changed since it was sealed"],
  ];
  for (const [text, cause] of refusals) {
    await paste(page, text);
    await shows(page, "#notice", cause);
  }
  assert.equal(await page.textContent("#title"), "Plain");
});
