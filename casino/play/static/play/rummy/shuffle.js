// Deals a finished deal again from its secret, and follows every card. docs/rummy.md has the steps.

import { shuffled } from "../fairness/dice.js";
import { compare } from "../fairness/findings.js";
import { eventsAround } from "../fairness/log.js";
import { rummyLayout } from "../fairness/rummy-layout.js";
import { sure } from "../sure.js";
import { t } from "../words.js";
import { checkSent } from "./seeding.js";

export const SECRET_COMES = t("fair.deal_secret");

/**
 * @param {Api.RummyDeal} deal
 * @param {Revealed} proof
 * @param {AbortSignal} signal
 */
export async function checkShuffle(deal, proof, signal) {
  /**
   * @param {..."hands_dealt" | "deal_scored" | "deal_abandoned"} types
   * @returns {(event: Api.TableEvent) => boolean}
   */
  const ofDeal =
    (...types) =>
    (event) =>
      types.some((type) => type === event.type) &&
      "deal_id" in event.data &&
      event.data.deal_id === deal.id;
  const bounds = {
    isFirst: ofDeal("hands_dealt"),
    isLast: ofDeal("deal_scored", "deal_abandoned"),
  };
  const [first, ...moves] = await eventsAround(deal, { ...bounds, signal });
  const dealt = /** @type {Api.Data<"hands_dealt">} */ (first.data);
  const { players } = dealt;

  const { hands, cut, firstOpen, closed, toss } = await rummyLayout(proof, players);
  /** @param {Api.DealtHand[]} held */
  const allCards = (held) =>
    players.flatMap(
      (player) => held.find((hand) => hand.player === player)?.cards.toSorted() ?? [],
    );

  const opening = [
    ...checkSent(deal.match_id, { commitments: [proof.commitment], seeds: proof.seeds }),
    compare(t("fair.deal_began"), [proof.commitment], [dealt.commitment]),
    compare(t("fair.hands_dealt"), allCards(hands), allCards(dealt.hands)),
    compare(t("fair.wild_next"), [cut, firstOpen], [dealt.cut_card, dealt.open_card]),
    compare(t("fair.toss"), [toss], [dealt.toss_winner]),
  ];
  const shown = sure(deal.cards).hands.map(({ player, groups, ungrouped }) => ({
    player,
    cards: [...groups.flat(), ...ungrouped],
  }));
  const draws = await replay(moves, proof, { hands, closed, open: [firstOpen] });
  return [
    ...opening,
    compare(t("fair.draws", { count: draws.played.length }), draws.expected, draws.played),
    compare(t("fair.hands_follow"), allCards(hands), allCards(shown)),
  ];
}

/**
 * Moves the cards between `hands` and the decks as the log says the players did.
 * @param {Api.TableEvent[]} moves
 * @param {Shuffle} proof
 * @param {{ hands: Api.DealtHand[], closed: string[], open: string[] }} cards
 */
async function replay(moves, proof, { hands, closed, open }) {
  /** @type {{ expected: (string | undefined)[], played: (string | null)[] }} */
  const draws = { expected: [], played: [] };
  /** @param {string} player */
  const heldBy = (player) => sure(hands.find((hand) => hand.player === player)).cards;
  for (const { type, data } of moves) {
    if (type === "card_drawn") {
      const card = data.source === "closed" ? closed.shift() : open.pop();
      if (card) heldBy(data.player).push(card);
      draws.expected.push(card);
      draws.played.push(data.card);
    } else if (type === "deck_reshuffled") {
      closed = await shuffled(proof, `reshuffle:${data.number}`, open.splice(0, open.length - 1));
    } else if (type === "card_discarded" || type === "hand_declared" || type === "turn_missed") {
      const discard = type === "turn_missed" ? data.discarded : data.card;
      const held = heldBy(data.player);
      if (discard && held.includes(discard)) open.push(...held.splice(held.indexOf(discard), 1));
    }
  }
  return draws;
}
