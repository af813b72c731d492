// Starts one engine, and passes texts to it and back. The crate `engine` is the other side.

/**
 * @typedef {object} Host What the engine is lent.
 * @property {(key: string) => string} recall
 * @property {(key: string, text: string) => void} keep
 * @property {(percent: number) => void} progress
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} ask
 * @property {() => number} answer
 * @property {() => number} numbers
 * @property {() => number} count
 */

/**
 * A worker runs this function from its text, so it must name nothing outside itself.
 * @param {BufferSource} program
 * @param {Host} host
 */
export async function connect(program, host) {
  /** @param {number} start @param {number} length */
  const read = (start, length) =>
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(
      new Uint8Array(engine.memory.buffer, start, length),
    );
  /** @param {string} text */
  const write = (text) => {
    const bytes = new TextEncoder().encode(text);
    const start = engine.reserve(bytes.length);
    new Uint8Array(engine.memory.buffer).set(bytes, start);
  };
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const imports = {
    recall: (key, length) => write(host.recall(read(key, length))),
    keep: (key, length, text, textLength) => host.keep(read(key, length), read(text, textLength)),
    progress: host.progress,
    now: () => performance.now(),
    date: () => Date.now(),
  };
  const { instance } = await WebAssembly.instantiate(program, { host: imports });
  const engine = /** @type {Exports} */ (instance.exports);
  return {
    /** @param {unknown} request @returns {{ok?: any, refusal?: string}} */
    ask(request) {
      write(JSON.stringify(request));
      const length = engine.ask();
      return JSON.parse(read(engine.answer(), length));
    },
    /** Those that go with the last answer. They last until the next request. */
    numbers: () => new Float32Array(engine.memory.buffer, engine.numbers(), engine.count()),
  };
}
