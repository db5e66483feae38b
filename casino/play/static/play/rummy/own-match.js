// The player's last match at a table, once others have played there since.

import { get } from "../api/http.js";
import { isMe } from "../api/profile.js";

/** @import { LiveTable } from "../api/live-table.js" */

/**
 * Resolves to that match, or to nothing while the table shows it, or if there is none.
 * @param {LiveTable<Api.RummyTable>} live
 */
export async function replacedMatch(live) {
  const { results } = await get(`me/matches?table=${live.id}&limit=1`, { signal: live.signal });
  return showsOthers(live.value) ? results.find(({ ended_at }) => ended_at) : undefined;
}

/** @param {Api.RummyTable} table */
export function showsOthers({ state: { seats, last_match } }) {
  const shown = seats.length ? seats : (last_match?.standings ?? []);
  return shown.length > 0 && !shown.some(({ player }) => isMe(player));
}
