// Amounts as this client writes and reads them.

import { sure } from "../sure.js";
import { casino } from "./session.js";

/** @import { Money } from "../kit/index.js" */

export const PLAY_MONEY = "FUN";

/** @type {Money | null} */
let loaded = null;

export async function loadCurrencies() {
  loaded = await casino.money();
}

/**
 * @param {number} amount
 * @param {string} currency
 */
export function majorUnits(amount, currency) {
  return sure(loaded).majorUnits(amount, currency);
}

/**
 * @param {string} text
 * @param {string} currency
 */
export function minorUnits(text, currency) {
  return sure(loaded).read(text, currency);
}

/**
 * @param {number} amount
 * @param {string} currency
 * @param {Intl.NumberFormatOptions} [options]
 */
export function money(amount, currency, options) {
  return sure(loaded).write(amount, currency, options);
}

/**
 * @param {number} amount
 * @param {string} currency
 */
export function signedMoney(amount, currency) {
  return money(amount, currency, { signDisplay: "exceptZero" });
}

/**
 * Without the decimals, when they are all zero.
 * @param {number} amount
 * @param {string} currency
 */
export function shortMoney(amount, currency) {
  return money(amount, currency, { trailingZeroDisplay: "stripIfInteger" });
}

/**
 * The server's sentences have "1,250.50 INR", which a player reads as "₹1,250.50".
 * @param {string} text
 */
export function withOwnMoney(text) {
  return text.replace(
    /\b(\d[\d,]*)(?:\.(\d+))? ([A-Z]{3})\b/g,
    (all, whole, cents = "", currency) =>
      loaded?.decimals[currency] === cents.length
        ? money(Number(whole.replaceAll(",", "") + cents), currency)
        : all,
  );
}

/**
 * Amounts of different currencies are never added, so they are parted first.
 * @template {{ currency?: string | null }} Item
 * @param {Item[]} items
 * @param {string} [own] That of an item which names none.
 * @returns {[string, Item[]][]}
 */
export function byCurrency(items, own) {
  /** @param {Item} item */
  const of = (item) => sure(item.currency ?? own);
  const codes = [...new Set(items.map(of))].sort();
  return codes.map((code) => [code, items.filter((item) => of(item) === code)]);
}

/** Every currency of money that the server knows. */
export function currencies() {
  return Object.keys(sure(loaded).decimals).filter((currency) => currency !== PLAY_MONEY);
}

/** @param {Api.Wallet} wallet */
export function holdsMoney({ currency }) {
  return currency !== PLAY_MONEY;
}
