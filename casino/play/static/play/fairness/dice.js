// The server's shuffle, done again with WebCrypto. docs/evidence.md specifies it.

import { fromHex, joined, sha256, toHex, utf8 } from "./bytes.js";

const WORD_VALUES = 2 ** 32;

/** @param {string} secret */
export async function commitmentTo(secret) {
  return toHex(await sha256(fromHex(secret)));
}

/**
 * A uniform number from 0 to `bound` - 1, fixed by a deal's `proof` and a purpose.
 * @param {Shuffle} proof
 * @param {string} purpose
 * @param {number} bound
 */
export function below(proof, purpose, bound) {
  return nextBelow(words(proof, purpose), bound);
}

/**
 * @template Item
 * @param {Shuffle} proof
 * @param {string} purpose
 * @param {Item[]} items
 */
export async function shuffled(proof, purpose, items) {
  const stream = words(proof, purpose);
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = await nextBelow(stream, last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

/**
 * @param {AsyncGenerator<number, never>} stream
 * @param {number} bound
 */
async function nextBelow(stream, bound) {
  // Words past the last whole multiple of the bound would favour low numbers.
  const fairWords = WORD_VALUES - (WORD_VALUES % bound);
  for (;;) {
    const { value } = await stream.next();
    if (value < fairWords) return value % bound;
  }
}

/**
 * @param {Shuffle} shuffle
 * @param {string} purpose
 * @returns {AsyncGenerator<number, never>}
 */
async function* words({ secret, seeds }, purpose) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", fromHex(secret), hmac, false, ["sign"]);
  const seedHashes = await Promise.all(seeds.map((seed) => sha256(utf8(seed))));
  const message = joined([await sha256(...seedHashes), utf8(purpose), new Uint8Array(8)]);
  for (let block = 0n; ; block++) {
    new DataView(message.buffer).setBigUint64(message.length - 8, block);
    const digest = new DataView(await crypto.subtle.sign("HMAC", key, message));
    for (let offset = 0; offset < digest.byteLength; offset += 4) yield digest.getUint32(offset);
  }
}
