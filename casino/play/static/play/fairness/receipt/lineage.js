// The keys and origins that a log has had, as far as they follow from a trusted key.

import { canonical, fromHex, sha256, toHex, utf8 } from "../bytes.js";
import { isSignedByAny, readNote, verifies } from "./notes.js";

/** @import * as Api from "../../api.js" */

/**
 * @typedef {object} Restore
 * @property {string} previous
 * @property {number} kept
 * @property {number} reached
 * @property {string} backupAt
 * @property {string} restoredAt
 */

const NOTICE =
  /^casino-restore\/v1\norigin (\S+)\nprevious (\S+)\nkept (\d+) \S+\nreached (\d+)\nbackup (\S+)\nrestored (\S+)\n$/;

/**
 * `keys` are oldest first. Anybody can claim that a key was lost, so the line goes on past such a
 * break only to a key that is `accepted`. `refusedBreak` is the new key of the first that is not.
 * @param {Api.Succession[]} successions
 * @param {string} trustedKey
 * @param {string[]} accepted
 */
export async function followKeys(successions, trustedKey, accepted) {
  const signed = [];
  for (const one of successions) {
    const digest = await sha256(utf8(canonical([one.first_seal, one.old_key, one.new_key])));
    /**
     * @param {string} key
     * @param {string} signature
     */
    const by = (key, signature) =>
      verifies(key, `casino-succession-1:${toHex(digest)}`, fromHex(signature));
    const byOld = !one.old_signature || (await by(one.old_key, one.old_signature));
    if (byOld && (await by(one.new_key, one.new_signature))) signed.push(one);
  }
  /** @type {{ keys: string[], broken: boolean, refusedBreak: string | null }} */
  const line = { keys: [trustedKey], broken: false, refusedBreak: null };
  for (const { old_key, new_key, old_signature } of signed) {
    const follows = old_key === line.keys.at(-1) || !old_key;
    if (!follows || line.keys.includes(new_key)) continue;
    if (old_signature || accepted.includes(new_key)) {
      line.keys.push(new_key);
      line.broken ||= !old_signature;
    } else line.refusedBreak ??= new_key;
  }
  for (const { old_key, new_key, old_signature } of signed.toReversed()) {
    if (new_key !== line.keys[0] || line.keys.includes(old_key)) continue;
    if (old_key) line.keys.unshift(old_key);
    line.broken ||= !old_signature;
  }
  if (line.refusedBreak && line.keys.includes(line.refusedBreak)) line.refusedBreak = null;
  return line;
}

/**
 * The restores that led to an origin, newest first.
 * @param {string} origin
 * @param {string[]} notices
 * @param {string[]} keys
 * @returns {Promise<Restore[]>}
 */
export async function restoresBefore(origin, notices, keys) {
  const signed = new Map();
  for (const note of notices.map(readNote)) {
    const [, to, previous, kept, reached, backupAt, restoredAt] = note.text.match(NOTICE) ?? [];
    if (to && (await isSignedByAny(note, to, keys))) {
      signed.set(to, {
        previous,
        kept: Number(kept),
        reached: Number(reached),
        backupAt,
        restoredAt,
      });
    }
  }
  const restores = [];
  for (let at = origin; signed.has(at); at = restores.at(-1).previous) {
    restores.push(signed.get(at));
    signed.delete(at);
  }
  return restores;
}
