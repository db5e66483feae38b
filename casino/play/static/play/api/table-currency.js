// Which of a table's currencies the player plays in.

import { Watched } from "../kit/index.js";
import { launch } from "./launch.js";
import { holdsMoney } from "./money.js";
import { profile } from "./profile.js";
import { recall, tabStorage } from "./storage.js";

/** Set when the table on show must be opened again, in that currency. */
export const currencyChange = new Watched(/** @type {string | null} */ (null));

/**
 * All that a table takes, its own first.
 * @param {Api.Table | Api.LobbyTable} table
 */
export function currenciesOf({ currency, state }) {
  const others = state && "currencies" in state.rules && state.rules.currencies;
  return [currency, ...Object.keys(others || {})];
}

/**
 * Those that the player may pick. A seamless wallet is opened for the currency of its launch.
 * @param {Api.Table | Api.LobbyTable} table
 */
export function choicesAt(table) {
  const taken = currenciesOf(table);
  const launched = taken.filter((one) => one === launch?.currency);
  if (launched.length && profile.value?.is_seamless) return launched;
  const held = (profile.value?.wallets ?? []).map(({ currency }) => currency);
  return taken.filter((one) => launched.includes(one) || held.includes(one));
}

/** A seamless player is offered only the games that take the currency of their launch. */
export function onlyCurrency() {
  return (profile.value?.is_seamless && launch?.currency) || null;
}

/** @param {string} currency */
export function isOffered(currency) {
  return currency === (onlyCurrency() ?? currency);
}

/**
 * Those in which the player has a wager on the deal that is running.
 * @param {Api.Table | Api.LobbyTable} table
 */
export function stakedAt({ currency, state }) {
  const wagers = state && "wagers" in state ? state.wagers : [];
  return [...new Set(wagers.map((wager) => wager.currency ?? currency))];
}

/**
 * A wager that stands is never out of sight, so its currency comes before any other.
 * @param {Api.Table | Api.LobbyTable} table
 */
export function currencyAt(table) {
  const staked = stakedAt(table);
  const open = staked.length ? staked : choicesAt(table);
  const funded = (profile.value?.wallets ?? []).filter(({ balance }) => balance > 0);
  const wished = [
    lastCurrencyAt(table.id),
    launch?.currency,
    ...[
      ...funded.filter(({ currency }) => currency === table.currency),
      ...funded.filter(holdsMoney),
      ...funded,
    ].map(({ currency }) => currency),
  ];
  return wished.find((one) => one && open.includes(one)) ?? open[0] ?? table.currency;
}

/**
 * @param {string} tableId
 * @returns {string | null}
 */
export function lastCurrencyAt(tableId) {
  return recall(`currency ${tableId}`);
}

/**
 * Kept, so that a wallet which runs dry does not move the player to another.
 * @param {string} tableId
 * @param {string} currency
 */
export function keepCurrency(tableId, currency) {
  tabStorage.setItem(`currency ${tableId}`, JSON.stringify(currency));
}
