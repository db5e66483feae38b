// Deals a whole finished shoe again from its secret. docs/baccarat.md has the steps.

import { DECK, RANKS } from "../cards.js";
import { shuffled } from "../fairness/dice.js";
import { compare } from "../fairness/findings.js";
import { eventsAround } from "../fairness/log.js";
import { count } from "../ui/words.js";

export const SECRET_COMES =
  "The secret is published when this shoe ends. Come back then to check it.";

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
    compare(
      "The shoe began with this commitment and these seeds",
      [proof.commitment, ...proof.seeds],
      [commitment, ...seeds],
    ),
    compare("The card shown for the burn was the first of the shuffle", [order[0]], [burn?.shown]),
    compare(
      `The shoe's ${count(played.length, "card")}, in ${count(settled.length, "deal")}, came in the shuffled order`,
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
  return [...findings, compare("The cards on this page are this deal's share of it", own, shown)];
}
