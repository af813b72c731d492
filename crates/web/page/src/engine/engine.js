// The page's own engine, and the workers in which others run the solver.

import { connect } from "./connect.js";
import { keep, recall } from "./storage.js";
/** @import { Frame } from "./types.js" */

/** Why the engine will not do what was asked, as a clause. */
export class Refusal extends Error {}

/** @type {ArrayBuffer} */
let program;
/** @type {Awaited<ReturnType<typeof connect>>} */
let engine;
/** @type {Worker | undefined} One that has finished its task. */
let idle;

/** @param {string} packed The program, gzipped and in Base64. */
export async function startEngine(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  program = await new Response(unpacked).arrayBuffer();
  engine = await connect(program, { recall, keep, progress() {} });
}

/** @param {object} request @returns {any} */
export function ask(request) {
  const { ok, refusal } = engine.ask(request);
  if (refusal !== undefined) throw new Refusal(refusal);
  return ok;
}

/** @param {string | object} request It is about the table that is open. */
export const askTable = (request) => ask({ table: request });

export const numbers = () => engine.numbers();

/** @param {object} request @returns {Frame} */
export const frameOf = (request) => ({ ...ask(request), sprites: numbers().slice() });

/** Runs in a worker, from its text. @param {typeof connect} start */
function serve(start) {
  /** @type {ReturnType<typeof connect> | undefined} */
  let started;
  /** @param {number} percent */
  const progress = (percent) => postMessage({ percent });
  onmessage = ({ data }) => {
    started ??= start(data.program, { recall: () => "", keep() {}, progress });
    started.then(({ ask }) => postMessage(ask({ work: data.task }))).catch(reportError);
  };
}

/**
 * Has a worker do `task`, and gives a function that cancels it.
 * @param {object} task
 * @param {(answer?: object) => void} done It is given nothing if the worker fails.
 * @param {(percent: number) => void} progress
 */
export function work(task, done, progress) {
  const source = new Blob([`(${serve})(${connect})`], { type: "text/javascript" });
  const worker = idle ?? new Worker(URL.createObjectURL(source));
  idle = undefined;
  let running = true;
  const cancel = () => {
    if (running) worker.terminate();
    running = false;
  };
  worker.onerror = (event) => {
    event.preventDefault();
    cancel();
    done();
  };
  worker.onmessage = ({ data }) => {
    if (!running) return;
    if ("percent" in data) return progress(data.percent);
    idle?.terminate();
    [idle, running] = [worker, false];
    done(data.ok);
  };
  worker.postMessage({ program, task });
  return cancel;
}
