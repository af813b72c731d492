// What follows a share code's mark: its kind, its length, deflated JSON and a checksum, in base32.

import { Refusal, demand } from "./json.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const LETTERS = "abcdefghijklmnopqrstuvwxyz234567";
const HEADER = 5;
const CHECKSUM = 4;
const MOST_BYTES = 16 << 20;
const LONGEST_BLOCK = 0xffff;
const DAMAGED = "it is cut off or mistyped; copy the whole code again";

/** @param {Bytes} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * Regroups numbers of `from` bits as `count` numbers of `to` bits, with zeros after the last.
 * @param {ArrayLike<number>} numbers
 * @param {number} from
 * @param {number} to
 * @param {number} count
 */
function regroup(numbers, from, to, count) {
  let [held, bits, read] = [0, 0, 0];
  return new Uint8Array(count).map(() => {
    for (; bits < to; bits += from) held = (held << from) | (numbers[read++] ?? 0);
    bits -= to;
    return (held >> bits) & ((1 << to) - 1);
  });
}

/** @param {number} kind @param {Bytes} deflated */
export function spellFrame(kind, deflated) {
  const end = HEADER + deflated.length;
  const bytes = new Uint8Array(end + CHECKSUM);
  const view = new DataView(bytes.buffer);
  view.setUint8(0, kind);
  view.setUint32(1, deflated.length);
  bytes.set(deflated, HEADER);
  view.setUint32(end, crc32(bytes.subarray(0, end)));
  const digits = regroup(bytes, 8, 5, Math.ceil((bytes.length * 8) / 5));
  return Array.from(digits, (digit) => LETTERS[digit]).join("");
}

/** @param {string} text In lower case, with no gaps. Whatever follows the frame is ignored. */
export function readFrame(text) {
  /** @param {number} count */
  const firstBytes = (count) => {
    const length = Math.ceil((count * 8) / 5);
    const digits = Array.from(text.slice(0, length), (letter) => LETTERS.indexOf(letter));
    demand(digits.length === length && !digits.includes(-1), DAMAGED);
    return regroup(digits, 5, 8, count);
  };
  const end = HEADER + new DataView(firstBytes(HEADER).buffer).getUint32(1);
  const bytes = firstBytes(end + CHECKSUM);
  demand(new DataView(bytes.buffer).getUint32(end) === crc32(bytes.subarray(0, end)), DAMAGED);
  return { kind: bytes[0], deflated: bytes.subarray(HEADER, end) };
}

/** @param {Bytes} bytes @param {CompressionStream | DecompressionStream} stream */
async function piped(bytes, stream) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      demand(size <= MOST_BYTES, "it unpacks past the limit of 16 MiB");
      output.enqueue(chunk);
    },
  });
  const reader = new Blob([bytes]).stream().pipeThrough(stream).pipeThrough(limit).getReader();
  const chunks = [];
  for (let read; !(read = await reader.read()).done;) chunks.push(read.value);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {Bytes} bytes */
export const deflate = (bytes) => piped(bytes, new CompressionStream("deflate-raw"));

/** @param {Bytes} bytes */
export const inflate = (bytes) =>
  piped(bytes, new DecompressionStream("deflate-raw")).catch((error) => {
    throw error instanceof Refusal ? error : new Refusal(DAMAGED);
  });

/** @param {Bytes} bytes As DEFLATE's stored blocks: longer than `deflate` gives, but with no wait. */
export function stored(bytes) {
  const blocks = [];
  for (let start = 0; start < bytes.length; start += LONGEST_BLOCK) {
    const block = bytes.subarray(start, start + LONGEST_BLOCK);
    const { length } = block;
    const isLast = start + length === bytes.length;
    blocks.push([Number(isLast), length, length >> 8, ~length, ~length >> 8], [...block]);
  }
  return new Uint8Array(blocks.flat());
}
