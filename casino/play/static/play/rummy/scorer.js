// The arrangement of a hand that scores the fewest points. Exact, for one deck or two.
//
// It draws nothing and asks nothing, so the receipt checker carries it too. A test holds it to the
// server's scorer, games/rummy/hands/, down to the choice among equal arrangements.

import { DECK, isJoker } from "../cards.js";
import { HAND_SIZE, MIN_GROUP } from "./groups.js";
import { lowestPlace, meldsOf } from "./melds.js";

/** @import { Meld } from "./melds.js" */

/**
 * Without a pure and a second sequence, the groups show progress but every card counts.
 * @typedef {{ points: number, valid: boolean, groups: string[][], ungrouped: string[] }} Scored
 */

/**
 * The points of the cards left out, and the melds made.
 * @typedef {{ points: number, melds: Meld[] }} Plan
 */

export const MAX_POINTS = 80;
/** @type {Plan} */
const IMPOSSIBLE = { points: Infinity, melds: [] };

/**
 * After a draw it names the best `discard`, and the rest describes the other 13. Of equal
 * discards, it keeps jokers and groups.
 * @param {string[]} cards
 * @param {string} wildRank
 * @returns {Scored & { discard: string | null }}
 */
export function evaluate(cards, wildRank) {
  if (cards.length <= HAND_SIZE) return { ...bestArrangement(cards, wildRank), discard: null };
  const search = new Search(cards, wildRank);
  const choices = [...new Set(cards)]
    .sort()
    .map((discard) => ({ ...search.arrange(without(cards, discard)), discard }));
  return choices.sort(
    (one, other) =>
      one.points - other.points ||
      Number(isJoker(one.discard, wildRank)) - Number(isJoker(other.discard, wildRank)) ||
      cardPoints(one.ungrouped, wildRank) - cardPoints(other.ungrouped, wildRank),
  )[0];
}

/**
 * @param {string[]} cards
 * @param {string} wildRank
 */
export function bestArrangement(cards, wildRank) {
  return new Search(cards, wildRank).arrange(cards);
}

/**
 * Less the last copy of the card, so that discarding a drawn card restores the hand.
 * @param {string[]} cards
 * @param {string} card
 */
export function without(cards, card) {
  const place = cards.lastIndexOf(card);
  return cards.filter((_, index) => index !== place);
}

/**
 * @param {string[]} cards
 * @param {string} wildRank
 */
export function cardPoints(cards, wildRank) {
  const naturals = cards.filter((card) => !isJoker(card, wildRank));
  return naturals.reduce((sum, [rank]) => sum + (Number(rank) || 10), 0); // aces and faces are 10
}

/** Cards are two masks, those `held` and those held `twice`. Jokers are only counted. */
class Search {
  /** @type {Map<number, Plan>} */
  #known = new Map();

  /**
   * @param {string[]} cards
   * @param {string} wildRank
   */
  constructor(cards, wildRank) {
    this.wildRank = wildRank;
    this.cards = DECK.filter((card) => cards.includes(card));
    this.points = this.cards.map((card) => cardPoints([card], wildRank));
    this.led = meldsOf(this.cards);
    this.pure = this.led.flat().filter(({ isSequence, jokers }) => isSequence && !jokers);
  }

  /**
   * @param {string[]} cards all or some of the search's own
   * @returns {Scored}
   */
  arrange(cards) {
    const { wildRank } = this;
    let [held, twice, wild, jokers] = [0, 0, 0, 0];
    for (const card of cards) {
      const bit = this.cards.includes(card) ? 1 << this.cards.indexOf(card) : 0;
      if (isJoker(card, wildRank)) [wild, jokers] = [wild | bit, jokers + 1];
      else [twice, held] = [twice | (held & bit), held | bit];
    }
    const saved = this.#aroundAPureSequence(held, twice, wild, jokers, true);
    const hasBothSequences = saved !== IMPOSSIBLE;
    let plan = saved;
    if (plan === IMPOSSIBLE) plan = this.#aroundAPureSequence(held, twice, wild, jokers, false);
    if (plan === IMPOSSIBLE) plan = this.#best(held, twice, jokers, false);
    const { groups, ungrouped } = layOut(cards, plan.melds, wildRank);
    const points = Math.min(cardPoints(hasBothSequences ? ungrouped : cards, wildRank), MAX_POINTS);
    return { points, valid: hasBothSequences && !ungrouped.length, groups, ungrouped };
  }

  /**
   * @param {number} held
   * @param {number} twice
   * @param {number} wild
   * @param {number} jokers
   * @param {boolean} needsSequence
   */
  #aroundAPureSequence(held, twice, wild, jokers, needsSequence) {
    let best = IMPOSSIBLE;
    for (const pure of this.pure) {
      const { mask } = pure;
      if (mask & ~(held | wild)) continue;
      // A run has one card of each rank, so it takes at most one wild card.
      const left = mask & wild ? jokers - 1 : jokers;
      const rest = this.#best((held & ~mask) | (twice & mask), twice & ~mask, left, needsSequence);
      if (rest.points < best.points) best = { points: rest.points, melds: [pure, ...rest.melds] };
      if (!best.points) break;
    }
    return best;
  }

  /**
   * The lowest card either leads a meld or is left out.
   * @param {number} held
   * @param {number} twice
   * @param {number} jokers
   * @param {boolean} needsSequence
   * @returns {Plan}
   */
  #best(held, twice, jokers, needsSequence) {
    if (!held) return needsSequence && jokers < MIN_GROUP ? IMPOSSIBLE : { points: 0, melds: [] };
    const key = ((held * 2 ** 16 + twice) * 16 + jokers) * 2 + Number(needsSequence);
    const known = this.#known.get(key);
    if (known) return known;
    /**
     * @param {number} mask
     * @param {number} left
     * @param {boolean} needs
     */
    const after = (mask, left, needs) =>
      this.#best((held & ~mask) | (twice & mask), twice & ~mask, left, needs);
    const lowest = lowestPlace(held);
    let best = IMPOSSIBLE;
    for (const meld of this.led[lowest]) {
      if (meld.jokers > jokers || !best.points) break;
      if (meld.mask & ~held) continue;
      const rest = after(meld.mask, jokers - meld.jokers, needsSequence && !meld.isSequence);
      if (rest.points < best.points) best = { points: rest.points, melds: [meld, ...rest.melds] };
    }
    if (best.points > this.points[lowest]) {
      const rest = after(1 << lowest, jokers, needsSequence);
      const points = rest.points + this.points[lowest];
      if (points < best.points) best = { points, melds: rest.melds };
    }
    this.#known.set(key, best);
    return best;
  }
}

/**
 * @param {string[]} cards
 * @param {Meld[]} melds
 * @param {string} wildRank
 */
function layOut(cards, melds, wildRank) {
  const inOrder = cards.toSorted((one, other) => DECK.indexOf(one) - DECK.indexOf(other));
  const placed = melds.flatMap(({ slots }) => slots.filter((card) => card !== null));
  const rest = placed.reduce(without, inOrder);
  const jokers = rest.filter((card) => isJoker(card, wildRank));
  const groups = melds.map(({ slots }) => slots.flatMap((card) => card ?? jokers.splice(-1)));
  if (jokers.length) groups.push(jokers);
  return { groups, ungrouped: rest.filter((card) => !isJoker(card, wildRank)) };
}
