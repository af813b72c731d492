// Runs the real program, which REPOP names, and makes the files to give it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = resolve(import.meta.dirname, "../../../..");
const program = resolve(process.env.REPOP ?? join(ROOT, "target/debug/repop"));

/** It is removed at the exit, when every browser that uses it has closed. */
export const folder = mkdtempSync(join(tmpdir(), "repop-page-"));
process.on("exit", () => rmSync(folder, { recursive: true, maxRetries: 5 }));

/** @param {string} command Its words are split at spaces. @param {string | object} input */
export function repop(command, input = "") {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  return execFileSync(program, command.split(" "), { input: text, encoding: "utf8", cwd: folder });
}

/**
 * Serves a contest on loopback until the test ends, or until `kill` is called.
 * @param {import("node:test").TestContext} test
 * @param {string} file
 */
export async function serve(test, file, port = "0") {
  const server = spawn(program, ["serve", file, "--json", "--listen", `127.0.0.1:${port}`], {
    cwd: folder,
  });
  const ended = once(server, "exit");
  const kill = () => (server.kill("SIGKILL"), ended);
  test.after(kill);
  const [line] = await once(server.stdout, "data");
  return { ...JSON.parse(line), kill };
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

/** Popping (0, 0), (2, 0) and (2, 0) takes 3, 5 and 4 tiles: 1 + 9 + 4, and the bonus. */
export const STEPS = level("samegame", "RGGB RRGB GGBB", {
  title: "Steps",
  rules: { clear_bonus: 500 },
  stars: [100, 514, 900],
});
/** Red to the left pops 3, and blue to the right 3: 60, 1,000, and 30 for the shot that is left. */
export const PAIRS = level("bubble", "RR..BB", {
  title: "Pairs",
  rules: { rows: 4, shots: 3, queue: "BR" },
});
