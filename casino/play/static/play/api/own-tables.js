// The tables where the player has a seat or a wager, known whatever page is shown.

import { Watched } from "../kit/index.js";
import { setServerTime } from "./clock.js";
import { get } from "./http.js";
import { session } from "./session.js";

export const ownTables = new Watched(/** @type {Api.Table[]} */ ([]));
/** As the server has just given them. */
export const ownTablesRead = new Watched(/** @type {Api.Table[]} */ ([]));

let latest = 0;

/** @param {AbortSignal} [signal] */
export async function readOwnTables(signal) {
  const asked = ++latest;
  const { results } = await get("me/tables?limit=200", { signal });
  if (results.length) setServerTime(results[0].server_time);
  if (asked === latest) for (const list of [ownTables, ownTablesRead]) list.set(results);
  return results;
}

/**
 * From the page of a table, which is newer than the list.
 * @param {Api.Table} table
 * @param {boolean} isSeated
 */
export function noteSeat(table, isSeated) {
  const others = ownTables.value.filter(({ id }) => id !== table.id);
  if (isSeated) ownTables.set([...others, table]);
  else if (others.length < ownTables.value.length) ownTables.set(others);
}

/**
 * A wager plays itself. A seat needs its player.
 * @param {Api.Table} table
 */
export function isSeat(table) {
  return table.match_id !== null;
}

/** Whether the player is in a match that has all its players, which nothing may interrupt. */
export function isInMatch() {
  return ownTables.value.some((table) => isSeat(table) && table.free_seats === 0);
}

session.watch(() => {
  latest++;
  ownTables.set([]);
});
