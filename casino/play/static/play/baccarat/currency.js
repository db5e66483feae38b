// A table of several currencies, as a player in one of them sees it.

import { sure } from "../sure.js";

/**
 * Its limits, its totals and the player's wagers are those of that currency alone.
 * @param {Api.BaccaratTable} table
 * @param {string} currency
 * @returns {Api.BaccaratTable}
 */
export function inCurrency(table, currency) {
  const { state } = table;
  const wagers = onlyIn(currency, state.wagers, table);
  const other = state.currencies?.[currency];
  if (!other) return { ...table, state: { ...state, wagers } };
  const { totals, ...limits } = other;
  const rules = { ...state.rules, ...limits };
  return {
    ...table,
    currency,
    stake: leastStake(limits),
    state: { ...state, rules, totals, wagers },
  };
}

/**
 * An item that names no currency is in the table's own.
 * @template {{ currency?: string | null }} Item
 * @param {string} currency
 * @param {Item[]} items
 * @param {{ currency: string }} table
 */
export function onlyIn(currency, items, table) {
  return items.filter((one) => (one.currency ?? table.currency) === currency);
}

/**
 * The first multiple of the step that meets the minimum.
 * @param {{ min_stake: number, stake_step?: number }} limits
 */
export function leastStake({ min_stake, stake_step }) {
  const step = sure(stake_step); // which only a request may leave out
  return Math.ceil(min_stake / step) * step;
}
