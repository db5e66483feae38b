// Deals a whole finished shoe again from its secret. docs/baccarat.md has the steps.

import { DECK, RANKS } from "../cards.js";
import { shuffled } from "../fairness/dice.js";
import { compare } from "../fairness/findings.js";
import { eventsAround } from "../fairness/log.js";
import { t } from "../words.js";

export const SECRET_COMES = t("fair.shoe_secret");

/**
 * @param {Api.BaccaratDeal} deal
 * @param {Revealed} proof
 * @param {AbortSignal} signal
 */
export async function checkShuffle(deal, proof, signal) {
  const { result, cards } = deal;
  /**
   * @param {"shoe_started" | "shoe_ended"} type
   * @returns {(event: Api.TableEvent) => boolean}
   */
  const ofShoe = (type) => (event) => event.type === type && event.data.shoe === result?.shoe;
  const events = await eventsAround(deal, {
    isFirst: ofShoe("shoe_started"),
    isLast: ofShoe("shoe_ended"),
    signal,
  });
  const { commitment, seeds, burn } = /** @type {Api.Data<"shoe_started">} */ (events[0].data);
  const settled = events.filter((event) => event.type === "deal_settled");
  const played = settled.flatMap((event) => event.data.result.cards);

  const order = await shuffled(proof, "cards", Array(deal.rules.decks).fill(DECK).flat());
  const burnt = 1 + Math.min(RANKS.indexOf(order[0][0]) + 1, 10);
  const findings = [
    compare(t("fair.shoe_began"), [proof.commitment, ...proof.seeds], [commitment, ...seeds]),
    compare(t("fair.burn"), [order[0]], [burn?.shown]),
    compare(
      t("fair.shoe_order", {
        cards: t("count.cards", { count: played.length }),
        deals: t("count.deals", { count: settled.length }),
      }),
      order.slice(burnt, burnt + played.length),
      played,
    ),
  ];
  if (!cards) return findings;

  const { player, banker } = cards;
  const shown = [player[0], banker[0], player[1], banker[1], player[2], banker[2]].filter(Boolean);
  const before = settled.slice(
    0,
    settled.findIndex((event) => event.data.deal_id === deal.id),
  );
  const position = burnt + before.flatMap((event) => event.data.result.cards).length;
  const own = order.slice(position, position + shown.length);
  return [...findings, compare(t("fair.deal_share"), own, shown)];
}
