// The checkpoints that this browser has seen. Each new one must extend them.

import { get, isRefusal } from "../../api/http.js";
import { fromBase64 } from "../bytes.js";
import { t } from "../../words.js";
import { checkReceipt } from "./check.js";
import { isConsistent } from "./merkle.js";
import { readCheckpoint } from "./notes.js";

/** @import { Trust } from "./check.js" */
/** @import { Restore } from "./lineage.js" */
/** @import { Checkpoint } from "./notes.js" */

const NAME = "log";
const MOST_KEPT = 50;

/**
 * `keys` and `checkpoints` are oldest first. A browser may deny a framed page its storage.
 * @returns {{ keys: string[], checkpoints: string[] }}
 */
export function remembered() {
  const nothing = { keys: [], checkpoints: [] };
  try {
    return JSON.parse(localStorage.getItem(NAME) ?? "null") ?? nothing;
  } catch {
    return nothing;
  }
}

/** For a site that has truly begun again, as a demo does. */
export function forget() {
  localStorage.removeItem(NAME);
}

/**
 * Checks a receipt with the key that was first seen, and its checkpoint against those seen since.
 * @param {Api.DealReceipt} receipt
 * @param {Trust} trust
 * @param {AbortSignal} signal
 */
export async function checkAgainstMemory(receipt, trust, signal) {
  const memory = remembered();
  let result = await checkReceipt(receipt, { ...trust, key: memory.keys.at(-1) });
  const seen = memory.checkpoints.map(readCheckpoint);
  if (!result.checkpoint && memory.keys.length > 1) {
    // A backup knows no key that came after it.
    const again = await checkReceipt(receipt, { ...trust, key: memory.keys[0] });
    if (again.checkpoint && again.checkpoint.origin !== seen.at(-1)?.origin) result = again;
  }
  if (!result.checkpoint) return result;

  const { checkpoint, keys } = result;
  const standing = stillStanding(seen, checkpoint, result.restores);
  if (seen.length && (!standing || !(await agree(standing.at(-1), checkpoint, signal)))) {
    result.faults.unshift(t("receipt.rewritten"));
    return result;
  }
  if (!seen.length) {
    result.unproved.push(t("receipt.first_check"));
  } else if (standing?.at(-1) === seen.at(-1)) {
    result.proved.push(t("receipt.history_holds"));
  } else {
    result.warnings.push(t("receipt.lost_in_restore"));
  }
  const last = standing?.at(-1);
  const isNew = last?.origin !== checkpoint.origin || last.size < checkpoint.size;
  const kept = [...(standing ?? []), ...(isNew ? [checkpoint] : [])].slice(-MOST_KEPT);
  try {
    localStorage.setItem(
      NAME,
      JSON.stringify({ keys, checkpoints: kept.map((one) => one.note.whole) }),
    );
  } catch {
    result.unproved.push(t("receipt.no_memory"));
  }
  return result;
}

/**
 * Those that no announced restore has cut off. Null if the log has changed its name unannounced.
 * @param {Checkpoint[]} seen
 * @param {Checkpoint} checkpoint
 * @param {Restore[]} restores
 */
function stillStanding(seen, checkpoint, restores) {
  const shared = new Map([[checkpoint.origin, Infinity]]);
  for (const { previous, kept } of restores)
    shared.set(previous, Math.min(kept, ...shared.values()));
  if (seen.at(-1)?.origin !== checkpoint.origin && !restores.length) return null;
  return seen.filter(({ origin, size }) => size <= (shared.get(origin) ?? -1));
}

/**
 * @param {Checkpoint | undefined} old
 * @param {Checkpoint} checkpoint
 * @param {AbortSignal} signal
 */
async function agree(old, checkpoint, signal) {
  if (!old) return true;
  const [earlier, later] = [old, checkpoint].sort((one, other) => one.size - other.size);
  try {
    const sizes = `from=${earlier.size}&to=${later.size}`;
    const { hashes } = await get(`evidence/consistency?${sizes}`, { signal });
    return await isConsistent(earlier, later, hashes.map(fromBase64));
  } catch (error) {
    if (isRefusal(error, "beyond_the_log")) return false;
    throw error;
  }
}
