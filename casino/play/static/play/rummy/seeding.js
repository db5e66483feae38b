// A lobby match's seed: made only once the table has shown its commitments, and checked afterwards.

import { isRefusal, post, randomHex } from "../api/http.js";
import { recall, tabStorage } from "../api/storage.js";
import { compare } from "../fairness/findings.js";
import { t } from "../words.js";

/** @import { LiveTable } from "../api/live-table.js" */

const TOO_LATE = ["seed_not_awaited", "not_seated"];

/**
 * What this browser was shown for a match, and the seed that it sent. Null if it sent none.
 * @param {string | null} matchId
 * @returns {{ commitments: string[], seed: string } | null}
 */
export function sentFor(matchId) {
  return recall(`seed ${matchId}`);
}

/** @param {LiveTable<Api.RummyTable>} live */
export function seedWhenAsked(live) {
  /** @type {string | null} */
  let answered = null;
  async function look() {
    const { match_id: id } = live.value;
    if (!live.may("seat-seed") || answered === id) return;
    answered = id;
    await seed(live.value, (body) => live.act("seat-seed", body));
  }
  live.watch(look, live.signal);
  look();
}

/**
 * For a match that starts while the player is at another table.
 * @param {Api.Table} table
 */
export async function seedUnseen(table) {
  if (table.legal_actions.includes("seat-seed"))
    await seed(table, (body) => post(`tables/${table.id}/seat-seed`, body));
}

/**
 * @param {Api.Table} table
 * @param {(body: { client_seed: string, commitment: string }) => Promise<unknown>} send
 */
async function seed({ match_id: id, next_commitments: commitments }, send) {
  const sent = sentFor(id) ?? { commitments, seed: randomHex() };
  tabStorage.setItem(`seed ${id}`, JSON.stringify(sent));
  try {
    await send({ client_seed: sent.seed, commitment: sent.commitments[0] });
  } catch (error) {
    if (!isRefusal(error, ...TOO_LATE)) throw error;
  }
}

/**
 * Findings on the `commitments` and `seeds` that a match really used.
 * @param {string | null} matchId
 * @param {{ commitments: string[], seeds: string[] }} used
 * @returns {Finding[]}
 */
export function checkSent(matchId, { commitments, seeds }) {
  const sent = sentFor(matchId);
  if (!sent) return [];
  const shown = commitments.filter((one) => sent.commitments.includes(one));
  const included = seeds.includes(sent.seed);
  return [
    compare(t("fair.named_first"), commitments, shown),
    {
      claim: t("fair.seed_used"),
      fault: included ? null : t("fair.seed_late"),
    },
  ];
}
