// Judges a receipt, and asks nothing of any server. The client and the stand-alone page share it.

import { sure } from "../../sure.js";
import { canonical, fromBase64, fromHex, joined, same, sha256, toHex, utf8 } from "../bytes.js";
import { number, t, when } from "../../words.js";
import { judgeBaccarat } from "./baccarat.js";
import { followKeys, restoresBefore } from "./lineage.js";
import { rootAbove } from "./merkle.js";
import {
  Flaw,
  LOG_KEY,
  WITNESS_KEY,
  isSignedByAny,
  isUnsupported,
  readKey,
  readProof,
  signatureOn,
} from "./notes.js";
import { Reading } from "./reading.js";
import { judgeRummy } from "./rummy.js";

/** @import * as Api from "../../api.js" */
/** @import { Restore } from "./lineage.js" */
/** @import { Checkpoint, InclusionProof, Key, Note } from "./notes.js" */

/**
 * @typedef {object} Trust
 * @property {(amount: number, currency: string) => string} money
 * @property {string} [key]
 * @property {string[]} [accepted]
 * @property {Key[]} [witnesses]
 */

/**
 * @typedef {object} Verdict
 * @property {string[]} proved
 * @property {string[]} unproved
 * @property {string[]} warnings
 * @property {string[]} faults
 * @property {Map<string, string>} subtrees
 * @property {string[]} keys
 * @property {Restore[]} restores
 * @property {Checkpoint} [checkpoint]
 * @property {string} [refusedBreak]
 */

const FORMAT = "casino-receipt-1";
/** @type {Record<string, (reading: Reading) => Promise<void>>} */
const JUDGES = { baccarat: judgeBaccarat, rummy: judgeRummy };
const EVENT = [1];
const SALT = /^[0-9a-f]{32}$/;

/**
 * `trust` has `money`, which writes an amount, and may have the log's `key` in hex, the keys that
 * are `accepted` after a break, and `witnesses` that must have cosigned.
 *
 * The result has sentences in `proved`, `unproved`, `warnings` and `faults`. If the checkpoint is
 * signed, it also has that, with its `keys`, its `restores` and the `subtrees` that were shown.
 * @param {Api.DealReceipt | null} receipt
 * @param {Trust} trust
 */
export async function checkReceipt(receipt, trust) {
  /** @type {Verdict} */
  const result = {
    proved: [],
    unproved: [],
    warnings: [],
    faults: [],
    subtrees: new Map(),
    keys: [],
    restores: [],
  };
  try {
    if (receipt?.format !== FORMAT) throw new Flaw(t("receipt.unreadable"));
    const proofs = receipt.items.map((item) => readProof(item.proof));
    await judgeCheckpoint(proofs[0].checkpoint, receipt.log, trust, result);
    const events = await opened(receipt, proofs, result);
    const reading = new Reading(receipt, events, trust.money, await movesOf(receipt));
    const { game } = reading.one("table_created");
    if (!Object.hasOwn(JUDGES, game)) throw new Flaw(t("receipt.unknown_game", { game }));
    await JUDGES[game](reading);
    for (const list of /** @type {const} */ (["proved", "unproved", "faults"]))
      result[list].unshift(...reading[list]);
  } catch (error) {
    if (isUnsupported(error)) throw error;
    result.faults.push(error instanceof Flaw ? error.message : t("receipt.damaged"));
  }
  return result;
}

/**
 * @param {Checkpoint} checkpoint
 * @param {Api.LogKeys} log
 * @param {Trust} trust
 * @param {Verdict} result
 */
async function judgeCheckpoint(checkpoint, log, trust, result) {
  const { origin, size, note } = checkpoint;
  const key = trust.key ?? sure(await readKey(sure(log.keys.at(-1)).key, LOG_KEY)).publicKey;
  const { keys, broken, refusedBreak } = await followKeys(
    log.successions,
    key,
    trust.accepted ?? [],
  );
  if (refusedBreak) {
    result.refusedBreak = refusedBreak;
    throw new Flaw(t("receipt.key_lost", { key: refusedBreak }));
  }
  if (!(await isSignedByAny(note, origin, keys))) {
    throw new Flaw(t("receipt.bad_signature"));
  }
  const restores = await restoresBefore(origin, log.restores, keys);
  Object.assign(result, { checkpoint, keys, restores });
  if (broken) result.warnings.push(t("receipt.key_once_lost"));
  for (const { backupAt, restoredAt } of restores) {
    result.warnings.push(
      t("receipt.restored", { from: when(backupAt, "medium"), to: when(restoredAt, "medium") }),
    );
  }
  result.proved.push(t("receipt.in_history", { size: number(size) }));
  await judgeWitnesses(note, log, trust.witnesses ?? [], result);
}

/**
 * @param {Note} note
 * @param {Api.LogKeys} log
 * @param {Key[]} trusted
 * @param {Verdict} result
 */
async function judgeWitnesses(note, log, trusted, result) {
  const known = trusted.length ? [] : log.witnesses.map(({ key }) => readKey(key, WITNESS_KEY));
  let cosigned = false;
  for (const witness of [...trusted, ...(await Promise.all(known)).map(sure)]) {
    const signature = await signatureOn(note, witness);
    if (signature) {
      const at = when(signature.time * 1000, "medium");
      result.proved.push(t("receipt.witnessed", { name: witness.name, at }));
    } else if (trusted.length)
      result.faults.push(t("receipt.not_cosigned", { name: witness.name }));
    cosigned ||= signature !== null;
  }
  if (trusted.length) return;
  result.unproved.push(cosigned ? t("receipt.witness_independent") : t("receipt.no_witness"));
}

/**
 * The events' fields.
 * @param {Api.DealReceipt} receipt
 * @param {InclusionProof[]} proofs
 * @param {Verdict} verdict
 * @returns {Promise<Api.Data[]>}
 */
async function opened({ items, player }, proofs, { subtrees }) {
  const [{ checkpoint }] = proofs;
  const events = [];
  for (const [at, item] of items.entries()) {
    const [{ link }, { index, hashes }, what] = [
      item,
      proofs[at],
      t("receipt.item", { number: at + 1 }),
    ];
    const leaf = fromBase64(item.leaf);
    const root = await rootAbove(leaf, index, checkpoint.size, hashes, subtrees);
    if (
      proofs[at].checkpoint.note.whole !== checkpoint.note.whole ||
      !root ||
      !same(root, checkpoint.root)
    ) {
      throw new Flaw(t("receipt.not_in_log", { what }));
    }
    const follows =
      !at || (index > proofs[at - 1].index && link.version > items[at - 1].link.version);
    if (link.table !== items[0].link.table || !follows) {
      throw new Flaw(t("receipt.out_of_order", { what }));
    }
    const head = joined([EVENT, await hashOf(link)]);
    const fields = await (item.parts
      ? partsOf(item, head, leaf, player)
      : same(leaf, head) && payloadOf(item));
    events.push(asRecorded(fields, link, what));
  }
  return events;
}

/**
 * The moves' fields. Each link holds the hash of the one before, so the item that follows the last
 * move proves them all, and that none is missing.
 * @param {Api.DealReceipt} receipt
 * @returns {Promise<Api.Data[]>}
 */
async function movesOf({ items, moves = [] }) {
  if (!moves.length) return [];
  const start = moves[0].link.version;
  /** @param {number} version */
  const itemAt = (version) => items.find(({ link }) => link.version === version);
  let before;
  for (const one of [itemAt(start - 1), ...moves, itemAt(start + moves.length)]) {
    const follows =
      one &&
      (!before ||
        (one.link.version === before.version + 1 &&
          one.link.previous === toHex(await hashOf(before))));
    if (!follows) throw new Flaw(t("receipt.moves_incomplete"));
    before = one.link;
  }
  const events = [];
  for (const [at, move] of moves.entries()) {
    const fields = move.payload ? await payloadOf(move) : { type: move.link.type };
    events.push(asRecorded(fields, move.link, t("receipt.move", { number: at + 1 })));
  }
  return events;
}

/** @param {Api.Link} link */
function hashOf(link) {
  return sha256(utf8(canonical(link)));
}

/**
 * @param {Api.Data | Nothing} fields
 * @param {Api.Link} link
 * @param {string} what
 */
function asRecorded(fields, link, what) {
  if (!fields || fields.type !== link.type) {
    throw new Flaw(t("receipt.changed", { what }));
  }
  if (link.schema_version !== 1) throw new Flaw(t("receipt.too_new", { what }));
  return fields;
}

/** @param {Api.ReceiptItem | Api.ReceiptMove} event */
async function payloadOf({ link, salt, payload }) {
  if (!salt || !payload || !SALT.test(salt)) return null;
  const digest = toHex(await sha256(fromHex(salt), utf8(payload)));
  return digest === link.digest ? JSON.parse(payload) : null;
}

/**
 * @param {Api.ReceiptItem} item
 * @param {Bytes} head
 * @param {Bytes} leaf
 * @param {string} player
 */
async function partsOf({ parts }, head, leaf, player) {
  let fields = {};
  for (const [at, { index, count, salt, text, hashes }] of parts.entries()) {
    const part = joined([fromHex(salt), utf8(text)]);
    const root = await rootAbove(part, index, count, hashes.map(fromBase64));
    if (!SALT.test(salt) || !root || !same(leaf, joined([head, root]))) return null;
    /** @type {{ owner: string, fields: object }} */
    const shown = JSON.parse(text);
    if (shown.owner !== ["", player][at]) return null;
    fields = { ...fields, ...shown.fields };
  }
  return fields;
}
