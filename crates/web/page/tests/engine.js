// The committed WebAssembly, outside a browser.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { connect } from "../src/engine/connect.js";

const program = gunzipSync(readFileSync(`${import.meta.dirname}/../engine.wasm.gz`));

/** It has no storage. */
export const engine = await connect(program, { recall: () => "", keep() {}, progress() {} });
