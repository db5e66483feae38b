// The rounds that the player has money in: a Baccarat deal from their first wager, or a Rummy match
// from when they take their seat.

import { Watched } from "../kit/index.js";
import { ownTablesRead } from "./own-tables.js";

/** @typedef {{ table_id: string, game: string, round_id: string }} Round */

export const roundStarted = new Watched(/** @type {Round | null} */ (null));
export const roundEnded = new Watched(/** @type {Round | null} */ (null));

/** @type {Map<string, Round>} */
const byTable = new Map();
/** @type {string | null} */
let shown = null;

/**
 * @param {Api.Table} table
 * @param {boolean} hasPart
 */
export function noteRound(table, hasPart) {
  const round_id = hasPart ? (table.match_id ?? table.deal_id) : null;
  if (byTable.get(table.id)?.round_id === round_id) return;
  end(table.id);
  if (!round_id) return;
  const round = { table_id: table.id, game: table.game, round_id };
  byTable.set(table.id, round);
  roundStarted.set(round);
}

/**
 * The page of that table calls `noteRound` itself, once its cards have been seen.
 * @param {string} tableId
 * @param {AbortSignal} signal
 */
export function leaveToPage(tableId, signal) {
  shown = tableId;
  signal.addEventListener("abort", () => (shown = null));
}

/** @param {string} tableId */
function end(tableId) {
  const round = byTable.get(tableId);
  if (byTable.delete(tableId)) roundEnded.set(round ?? null);
}

ownTablesRead.watch((tables) => {
  for (const id of byTable.keys())
    if (id !== shown && !tables.some((one) => one.id === id)) end(id);
  for (const table of tables) if (table.id !== shown) noteRound(table, true);
});
