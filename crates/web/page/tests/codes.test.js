// Replays in the exported page, and codes that are pasted or come in its address.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32, deflateRawSync } from "node:zlib";
import {
  DESKTOP,
  PHONE,
  middleOf,
  paste,
  pause,
  press,
  shows,
  standing,
  tap,
  visit,
} from "./driver.js";
import { ROOT, exported, level, pack, replayIn, repop } from "./program.js";

const PLAIN = level("samegame", "RRR", { title: "Plain" });
/** Three pops, for 1, 9 and 504. */
const STEPS = readFileSync(`${ROOT}/tests/samples/steps.replay.json`, "utf8");

/** As docs/files.md sets it out. @param {number} kind @param {string | object} json */
function code(kind, json) {
  const deflated = deflateRawSync(typeof json === "string" ? json : JSON.stringify(json));
  const frame = Buffer.concat([Buffer.of(kind, 0, 0, 0, 0), deflated, Buffer.alloc(4)]);
  frame.writeUInt32BE(deflated.length, 1);
  frame.writeUInt32BE(crc32(frame.subarray(0, -4)), frame.length - 4);
  const bits = [...frame].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const letter = (/** @type {string} */ five) =>
    "abcdefghijklmnopqrstuvwxyz234567"[parseInt(five.padEnd(5, "0"), 2)];
  return `repop1:${bits.replace(/.{1,5}/g, letter)}`;
}

test("a replay is scrubbed and played, and comes back with its seal", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE);
  await shows(page, "#lead", "No name: 514 in 3 moves, cleared");
  const track = await page.locator("#scrubber").boundingBox();
  await tap(page, {
    ...(await middleOf(page, "#scrubber")),
    x: (track?.x ?? 0) + 0.65 * (track?.width ?? 0),
  });
  assert.equal(await standing(page), "10 playing 2");
  assert.deepEqual(replayIn(await page.inputValue("#code")).scores, [10]);
  await tap(page, "#playback");
  await shows(page, "#ending", "514");
  assert.equal(replayIn(await page.inputValue("#code")).seal, JSON.parse(STEPS).seal);

  await tap(page, "#undo");
  await tap(page, "#play-level");
  assert.equal(await standing(page), "0 playing 0");
  assert.ok(await page.isDisabled("#redo"));
});

test("Share stops a replay, and sends the whole of it", async (t) => {
  const page = await visit(t, exported(STEPS), PHONE);
  await page.tap("#playback");
  await page.tap("#share");
  const stopped = await standing(page);
  await pause().then(pause).then(pause);
  assert.equal(await standing(page), stopped);
  assert.equal(replayIn(await page.inputValue("#code")).seal, JSON.parse(STEPS).seal);
});

test("a code is typed into its field after a tap, and the address forgets the last one", async (t) => {
  const page = await visit(t, `${exported(PLAIN)}#${code(3, STEPS)}`, PHONE);
  await tap(page, "#more");
  await tap(page, "#pasted");
  await page.keyboard.insertText(code(1, { ...PLAIN, title: "Typed" }));
  await press(page, "Enter");
  await shows(page, "#title", "Typed");
  assert.ok(!page.url().includes("#"));
});

test("a code opens however a chat has wrapped it, and so does each of several", async (t) => {
  const page = await visit(t, exported(PLAIN), DESKTOP);
  const titled = (/** @type {string} */ title) => code(1, { ...PLAIN, title });
  /** @type {((code: string) => string)[]} */
  const wrappings = [
    (code) => `Repop 1: the rules\n${code}`,
    (code) => `> ${code.slice(0, 30)}…\n${code}`,
    ...["=\n", "\\n", "<br>", "<wbr>", "\n&gt; "].map(
      (gap) => (/** @type {string} */ code) => code.replace(/.{40}/g, `$&${gap}`),
    ),
  ];
  for (const [n, wrap] of wrappings.entries()) {
    await paste(page, wrap(titled(`Wrapped ${n}`)));
    assert.equal(await page.title(), `Wrapped ${n}`);
  }
  await paste(page, `${titled("First")} and ${titled("Second")}`);
  await page.click(".card:has-text('Second')");
  await page.reload();
  assert.equal(await page.title(), "Second");
});

test("a study is read from its own page, note by note", async (t) => {
  const study = readFileSync(`${ROOT}/tests/stored/study-v1.study.json`, "utf8");
  const page = await visit(t, exported(study), PHONE);
  await shows(page, "#message", "The reds keep the greens apart.");
  await tap(page, "#lines");
  await tap(page, ".row:has-text('Reds first')");
  await tap(page, "#share");
  assert.deepEqual(
    replayIn(await page.inputValue("#study-code")).lines.length,
    JSON.parse(study).lines.length,
  );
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
  await shows(page, "#lead", "514");
  await page.reload();
  await shows(page, "#lead", "514");
  await page.click("#back");
  await shows(page, "#title", "Week 1");
});

test("a code that does not hold is refused in a sentence", async (t) => {
  const page = await visit(t, `${exported(PLAIN)}#repop1:abc`, DESKTOP);
  await shows(page, "#notice", "This code cannot be opened");
  const refusals = [
    ["hello", "There is no share code"],
    [code(1, PLAIN).replace(/(.{30}).{4}/, "$1aaaa"), "cut off or mistyped"],
    [code(9, {}), "newer Repop"],
    [code(1, { ...PLAIN, version: 99 }), "a newer Repop"],
    [code(1, { ...PLAIN, tittle: "" }), "unknown field `tittle`"],
    [code(1, '{"game": "bubble", "game": "bubble"}'), "duplicate field"],
    [code(1, " ".repeat(17 << 20)), "limit of 16 MiB"],
    [code(4, [PLAIN, [""], null, null, [0, 0], [1, 1]]), "move 2 is illegal"],
    [code(3, STEPS.replace("[514]", "[9514]")), "9514"],
    [code(3, STEPS.replace("2ea41b5c", "2ea41b5d")), "move 2"],
    [code(3, STEPS.replace("First steps", "Last steps")), "seal"],
  ];
  for (const [text, cause] of refusals) {
    await paste(page, text);
    await shows(page, "#notice", cause);
  }
  assert.equal(await page.textContent("#title"), "Plain");
});
