// The two hands of a deal.

import { sure } from "../sure.js";
import { cardFace, emptySlot } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { named, t } from "../words.js";

/**
 * @typedef {{ cards: string[], total: number | null }} Hand
 * @typedef {{ winner: Api.Winner | null, player: Hand, banker: Hand }} Hands
 */

/**
 * @param {Api.Winner} winner
 * @param {number} playerTotal
 * @param {number} bankerTotal
 */
export function outcome(winner, playerTotal, bankerTotal) {
  if (winner === "tie") return t("baccarat.tie", { total: playerTotal });
  const [high, low] = [Math.max(playerTotal, bankerTotal), Math.min(playerTotal, bankerTotal)];
  return t(`baccarat.wins.${winner}`, { high, low });
}

/** @param {Api.BaccaratDeal} deal */
export function dealOutcome({ result }) {
  if (result?.void_reason) return t("baccarat.void", { reason: result.void_reason });
  if (!result?.winner) return null;
  const said = outcome(result.winner, sure(result.player_total), sure(result.banker_total));
  return result.corrections ? t("baccarat.was_corrected", { outcome: said }) : said;
}

/** @param {Api.BaccaratDeal} deal */
export function dealCards({ id, result, cards }) {
  if (!cards || !result) return null;
  /** @param {Api.Side} side */
  const hand = (side) => ({ cards: cards[side], total: result[`${side}_total`] });
  return h(
    "div",
    { class: "felt baccarat" },
    hands({ winner: result.winner, player: hand("player"), banker: hand("banker") }, id),
  );
}

/**
 * Empty places if `result` is null, and no totals until it has a winner.
 * A new `dealId` deals the cards in, one after another.
 * @param {Hands | null} result
 * @param {string | null} dealId
 */
export function hands(result, dealId) {
  return h(
    "div",
    { class: "hands", "data-key": result && dealId },
    hand("player", result),
    hand("banker", result),
  );
}

/**
 * @param {Api.Side} side
 * @param {Hands | null} result
 */
function hand(side, result) {
  /** @param {number} index */
  const turn = (index) => 2 * index + Number(side === "banker");
  const cards = result?.[side].cards.map((card, index) =>
    cardFace(card, { style: `--turn: ${turn(index)}` }),
  );
  return h(
    "div",
    {
      class: ["side", side, result?.winner === side && "won"],
      role: "group",
      "aria-label": t("baccarat.hand", { side: named("spot", side) }),
    },
    h(
      "p",
      {},
      named("spot", side),
      result?.winner && h("b", { class: "total" }, result[side].total),
    ),
    h("div", { class: "cards" }, cards ?? [emptySlot(), emptySlot()]),
  );
}
