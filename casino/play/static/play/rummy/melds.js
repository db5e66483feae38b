// Every group worth trying in one hand, as bit masks for the scorer.
//
// No sequence here is longer than five, since a longer one splits into two at no cost.

import { RANKS, SUITS } from "../cards.js";
import { MIN_GROUP } from "./groups.js";

/**
 * @typedef {object} Meld
 * @property {number} mask
 * @property {number} jokers
 * @property {boolean} isSequence
 * @property {(string | null)[]} slots as it lies on the table, with null for a joker
 */

const LADDER = RANKS + RANKS[0];
const LONGEST = 2 * MIN_GROUP - 1;

/**
 * For each of some different `cards`, the melds that it leads. A card's bit is its place among them.
 * Each choice of cards has only its cheapest meld, and those likeliest to finish a hand come first.
 * @param {string[]} cards
 */
export function meldsOf(cards) {
  /**
   * @param {Meld["slots"]} slots
   * @param {boolean} isSequence
   * @returns {Meld}
   */
  const meld = (slots, isSequence) => {
    const held = slots.filter((card) => card !== null);
    const mask = held.reduce((bits, card) => bits | (1 << cards.indexOf(card)), 0);
    return { mask, jokers: slots.length - held.length, isSequence, slots };
  };
  const melds = [
    ...Array.from(sequences(cards), (slots) => meld(slots, true)),
    ...Array.from(sets(cards), (slots) => meld(slots, false)),
  ].sort((one, other) => one.jokers - other.jokers || other.slots.length - one.slots.length);
  /** @type {Meld[][]} */
  const led = cards.map(() => []);
  const seen = new Set();
  for (const one of melds) {
    if (!seen.has(one.mask)) led[lowestPlace(one.mask)].push(one);
    seen.add(one.mask);
  }
  return led;
}

/** @param {number} mask */
export function lowestPlace(mask) {
  return 31 - Math.clz32(mask & -mask);
}

/** @param {string[]} cards */
function* sequences(cards) {
  for (const suit of SUITS) {
    const ladder = [...LADDER].map((rank) => rank + suit);
    for (let length = MIN_GROUP; length <= LONGEST; length++) {
      for (let start = ladder.length - length; start >= 0; start--) {
        const run = ladder.slice(start, start + length);
        for (const held of choices(run.filter((card) => cards.includes(card))))
          yield run.map((card) => (held.includes(card) ? card : null));
      }
    }
  }
}

/** @param {string[]} cards */
function* sets(cards) {
  for (const rank of RANKS) {
    for (const held of choices(cards.filter((card) => card[0] === rank)))
      if (held.length > 1) yield held.length < MIN_GROUP ? [...held, null] : held;
  }
}

/**
 * Every way to take one or more of them.
 * @param {string[]} cards
 * @returns {string[][]}
 */
function choices(cards) {
  return cards.flatMap((card, place) =>
    [[], ...choices(cards.slice(place + 1))].map((later) => [card, ...later]),
  );
}
