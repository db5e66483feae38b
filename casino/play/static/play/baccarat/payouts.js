// Reads the pay table: which of a spot's lines a table has, and which of them a result meets.

import { PAY_TABLE } from "./pay-table.js";

/** @param {string} spot */
export function termsOf(spot) {
  return PAY_TABLE.find((terms) => terms.spot === spot);
}

/**
 * The rules of an old deal lack the newer settings, which were off.
 * @param {string} spot
 * @param {Api.BaccaratRules} rules
 */
export function linesOf(spot, rules) {
  /** @type {Record<string, unknown>} */
  const settings = rules;
  return (termsOf(spot)?.lines ?? [])
    .filter(({ given = {} }) =>
      Object.entries(given).every(([name, value]) => Boolean(settings[name]) === value),
    )
    .map((line) => ({
      ...line,
      pays: Number(typeof line.pays === "string" ? settings[line.pays] : line.pays),
      per: line.per ?? 1,
      commission_bp: line.less_commission ? rules.commission_bp : 0,
    }));
}

/**
 * None if the wager is lost. A line that pays 0 returns the stake.
 * @param {string} spot
 * @param {Api.BaccaratRules} rules
 * @param {Api.Result} result
 */
export function lineFor(spot, rules, result) {
  const facts = outcomeOf(result);
  return linesOf(spot, rules).find(({ when }) =>
    Object.entries(when).every(([fact, value]) => facts[fact] === value),
  );
}

/**
 * As games/baccarat/cards/outcomes.py has them.
 * @param {Api.Result} result
 * @returns {Record<string, unknown>}
 */
function outcomeOf({ winner, player, banker }) {
  return {
    winner,
    margin: Math.abs(player.total - banker.total),
    banker_total: banker.total,
    natural: player.natural || banker.natural,
    player_pair: player.pair,
    banker_pair: banker.pair,
    either_pair: player.pair || banker.pair,
    perfect_pair: [player, banker].some(({ cards }) => cards[0] === cards[1]),
  };
}
