// What a receipt proves of a Rummy match's ranking.

import { t } from "../../words.js";
import { equal } from "./reading.js";

/** @import { Reading } from "./reading.js" */

const CHIPS_PER_DEAL = 80;

/**
 * @param {Reading} reading
 * @param {number} deals
 * @param {Api.Data<"match_started">} started
 * @param {Api.Data<"match_finished">} end
 */
export function judgeRanking(reading, deals, started, { match_id, winner, standings }) {
  const scored = reading.all("deal_scored", { match_id });
  const regular = scored.filter((one) => !one.tiebreaker);
  const tiebreakers = scored.filter((one) => one.tiebreaker);
  // A receipt without moves has no other deal's scores either.
  const isWhole = reading.moves.length > 0;
  if (regular.length < deals && !isWhole) {
    reading.unproved.push(t("receipt.ranking_unproved"));
    return;
  }
  const chips = new Map(started.stacks.map(({ player }) => [player, CHIPS_PER_DEAL * deals]));
  /** @param {string} player */
  const chipsOf = (player) => chips.get(player) ?? 0;
  for (const deal of regular) {
    for (const { player, points } of deal.scores) {
      chips.set(player, chipsOf(player) - points);
      chips.set(deal.winner, chipsOf(deal.winner) + points);
    }
  }
  const counts = [...chips.values()].sort((one, other) => other - one);
  const leaders = [...chips.keys()].filter((player) => chipsOf(player) === counts[0]).sort();
  let isDecided = true;
  if (leaders.length === 1) isDecided = !tiebreakers.length;
  else if (tiebreakers.length || (leaders.includes(reading.player) && isWhole)) {
    const played = tiebreakers.map((one) => [one.scores.map((s) => s.player).sort(), one.winner]);
    isDecided = equal(played, [[leaders, winner]]);
  } else reading.unproved.push(t("receipt.tiebreaker_unproved"));

  /** @param {string} player */
  const rank = (player) =>
    player === winner ? 1 : Math.max(2, counts.indexOf(chipsOf(player)) + 1);
  const due = [...chips].map(([player, count]) => [player, count, rank(player)]);
  const found = standings.map((one) => [one.player, one.chips, one.rank]);
  reading.claim(
    equal([new Set(regular.map((one) => one.deal_id)).size, regular.length], [deals, deals]) &&
      isDecided &&
      leaders.includes(winner) &&
      equal(found.sort(), due.sort()),
    t("receipt.ranking", { rank: rank(reading.player), chips: chipsOf(reading.player) }),
  );
  if (scored.length > 1) {
    reading.unproved.push(t("receipt.other_deals"));
  }
}
