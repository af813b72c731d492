// The WebAssembly gives what the same engine gives natively, where a word has 64 bits and not 32.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { engine } from "./engine.js";
import { ROOT, STEPS } from "./program.js";

/** `cargo test` builds it. */
const NATIVE = `${ROOT}/target/debug/examples/native_engine`;

test("daily and classic boards, and their stars, are the desktop's", () => {
  const dates = ["2026-12-25", "2027-01-01", "2027-02-14", "2028-02-29"];
  const dailies = dates.flatMap((date) =>
    ["samegame", "bubble", "fewest"].map((game) => ({ daily: { game, date } })),
  );
  /** @type {object[]} */
  const requests = [];
  /** @type {any[]} */
  const answers = [];
  /** @param {object} request */
  function ask(request) {
    requests.push(request);
    return answers[answers.push(engine.ask(request)) - 1].ok;
  }
  ask({ start: { file: JSON.stringify(STEPS), hints: true, dailies: false } });
  for (const made of [...dailies, { classic: 7 }]) {
    const { task } = ask({ open: { route: { made }, today: dates[0] } }).table;
    assert.equal(ask({ work: task }).stars.length, 3);
  }
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const native = execFileSync(NATIVE, { input, encoding: "utf8" }).trim().split("\n");
  assert.deepEqual(
    answers,
    native.map((line) => JSON.parse(line)),
  );
});
