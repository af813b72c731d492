#!/usr/bin/env node
// Usage: verify.js verify --json FOLDER
//
// Answers as that command of Repop's does, but with the page's engine, for the conformance cases.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { engine } from "./engine.js";

const folder = process.argv[4];
for (const file of readdirSync(folder)) {
  const verdict = engine.ask({
    verify: new TextDecoder().decode(readFileSync(join(folder, file))),
  }).ok;
  console.log(JSON.stringify({ file, ...verdict }));
  if (!verdict.valid) process.exitCode = 1;
}
