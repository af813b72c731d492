#!/usr/bin/env node
// Usage: verify.js verify --json FOLDER
//
// Answers as that command of Repop's does, but with the page's engine, for the conformance cases.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { engine } from "./engine.js";

const folder = process.argv[4];
for (const file of readdirSync(folder)) {
  const bytes = readFileSync(join(folder, file));
  // A browser turns a page's bytes into text by their byte order mark, so the engine never does.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  const verdict = engine.ask({ verify: new TextDecoder(encoding).decode(bytes) }).ok;
  console.log(JSON.stringify({ file, ...verdict }));
  if (!verdict.valid) process.exitCode = 1;
}
