// The C2SP formats: signed-note, tlog-checkpoint, tlog-cosignature and tlog-proof.

import { sure } from "../../sure.js";
import { fromBase64, fromHex, same, sha256, toHex, utf8 } from "../bytes.js";
import { t } from "../../words.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @typedef {ReturnType<typeof readNote>} Note */

/** @typedef {ReturnType<typeof readCheckpoint>} Checkpoint */

/** @typedef {ReturnType<typeof readProof>} InclusionProof */

/** @typedef {{ name: string, type: number, publicKey: string }} Key */

export const LOG_KEY = 1;
export const WITNESS_KEY = 4;

const MOST_SIGNATURES = 100;
const CHECKPOINT = /^(.+)\n(0|[1-9]\d{0,14})\n(\S{43}=)\n(?:.+\n)*$/;
const PROOF =
  /^c2sp\.org\/tlog-proof@v1\n(?:extra \S*\n)?index (0|[1-9]\d{0,14})\n((?:\S{43}=\n){0,63})\n/;

/** Something that stops a check. Its message is fit for people. */
export class Flaw extends Error {}

/**
 * Whether the browser lacks Ed25519, which is no fault of the receipt's.
 * @param {unknown} error
 */
export function isUnsupported(error) {
  return error instanceof Error && error.name === "NotSupportedError";
}

/** @param {string} note */
export function readNote(note) {
  const gap = note.lastIndexOf("\n\n");
  const lines = note.slice(gap + 2).split("\n");
  const found = lines.slice(0, -1).map((line) => line.match(/^— ([^\s+]+) (\S+)$/));
  if (gap < 0 || lines.at(-1) || found.includes(null) || found.length > MOST_SIGNATURES) {
    throw new Flaw(t("receipt.bad_note"));
  }
  const signatures = found
    .map((line) => sure(line))
    .map(([, name, bytes]) => ({ name, bytes: fromBase64(bytes) }));
  return { whole: note, text: note.slice(0, gap + 1), signatures };
}

/** @param {string} text */
export function readCheckpoint(text) {
  const note = readNote(text);
  const [, origin, size, root] = note.text.match(CHECKPOINT) ?? [];
  if (!origin) throw new Flaw(t("receipt.bad_checkpoint"));
  return { origin, size: Number(size), root: fromBase64(root), note };
}

/** @param {string} text */
export function readProof(text) {
  const found = text.match(PROOF);
  if (!found) throw new Flaw(t("receipt.bad_proof"));
  return {
    index: Number(found[1]),
    hashes: found[2].split("\n").slice(0, -1).map(fromBase64),
    checkpoint: readCheckpoint(text.slice(found[0].length)),
  };
}

/**
 * Null unless it is a verifier key of that type: name+id+base64.
 * @param {string} text
 * @param {number} type
 */
export async function readKey(text, type) {
  const [, name, id, encoded] = text.match(/^([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/) ?? [];
  const bytes = fromBase64(encoded ?? "");
  const key = { name, type, publicKey: toHex(bytes.slice(1)) };
  return bytes[0] === type && toHex(await idOf(key)) === id ? key : null;
}

/**
 * Whether one of the log's public keys has signed the note, under that name.
 * @param {Note} note
 * @param {string} name
 * @param {string[]} publicKeys
 */
export async function isSignedByAny(note, name, publicKeys) {
  for (const publicKey of publicKeys) {
    if (await signatureOn(note, { name, type: LOG_KEY, publicKey })) return true;
  }
  return false;
}

/**
 * Null if the key has not signed, or if any line in its name is false. A witness's has a `time`.
 * @param {Note} note
 * @param {Key} key
 */
export async function signatureOn({ text, signatures }, key) {
  const id = await idOf(key);
  /** @type {{ time: number } | null} */
  let found = null;
  for (const { name, bytes } of signatures) {
    if (name !== key.name || !same(bytes.slice(0, 4), id)) continue;
    const timed = key.type === WITNESS_KEY;
    const time = timed && new DataView(bytes.buffer).getBigUint64(4);
    const message = timed ? `cosignature/v1\ntime ${time}\n${text}` : text;
    if (!(await verifies(key.publicKey, message, bytes.slice(timed ? 12 : 4)))) return null;
    found = { time: Number(time) };
  }
  return found;
}

/**
 * @param {string} publicKey
 * @param {string} message
 * @param {Bytes} signature
 */
export async function verifies(publicKey, message, signature) {
  try {
    const key = await crypto.subtle.importKey("raw", fromHex(publicKey), "Ed25519", false, [
      "verify",
    ]);
    return await crypto.subtle.verify("Ed25519", key, signature, utf8(message));
  } catch (error) {
    if (isUnsupported(error)) throw error;
    return false;
  }
}

/** @param {Key} key */
async function idOf({ name, type, publicKey }) {
  return (await sha256(utf8(`${name}\n`), [type], fromHex(publicKey))).slice(0, 4);
}
