// What makes a group, and what makes a declaration. docs/rummy.md has the rules.

import { JOKER, RANKS, isJoker } from "../cards.js";
import { t } from "../words.js";

export const HAND_SIZE = 13;
export const MIN_GROUP = 3;
const ACE_HIGH = RANKS.slice(1) + RANKS[0];

/**
 * @param {string[]} group
 * @param {string} wildRank
 * @returns {Api.GroupLabel}
 */
export function labelOf(group, wildRank) {
  const naturals = group.filter((card) => !isJoker(card, wildRank));
  if (group.length < MIN_GROUP) return naturals.length ? "invalid" : "jokers";
  if (!group.includes(JOKER) && fitInARun(group, group.length)) return "pure_sequence";
  if (!naturals.length || fitInARun(naturals, group.length)) return "impure_sequence";
  const isOneRank = naturals.every(([rank]) => rank === naturals[0][0]);
  return isOneRank && allDiffer(naturals) ? "set" : "invalid";
}

/**
 * Why these groups, judged as they lie, are no declaration. Null if they are one.
 * @param {string[][]} groups
 * @param {string} wildRank
 * @param {string[]} [ungrouped]
 */
export function declarationFault(groups, wildRank, ungrouped = []) {
  const labels = groups.map((group) => labelOf(group, wildRank));
  const invalid = groups[labels.indexOf("invalid")];
  if (invalid) return t("rummy.fault.invalid_group", { cards: invalid.join(" ") });
  if (!labels.includes("pure_sequence")) return t("rummy.fault.no_pure_sequence");
  if (labels.filter((label) => label.endsWith("_sequence")).length < 2)
    return t("rummy.fault.no_second_sequence");
  if (ungrouped.length) return t("rummy.fault.left_over", { cards: ungrouped.join(" ") });
  return null;
}

/**
 * @param {string[]} cards
 * @param {number} length
 */
function fitInARun(cards, length) {
  if (cards.some(([, suit]) => suit !== cards[0][1]) || !allDiffer(cards)) return false;
  return [RANKS, ACE_HIGH].some((order) => {
    const places = cards.map(([rank]) => order.indexOf(rank));
    return Math.max(...places) - Math.min(...places) < length;
  });
}

/** @param {string[]} cards */
function allDiffer(cards) {
  return new Set(cards).size === cards.length;
}
