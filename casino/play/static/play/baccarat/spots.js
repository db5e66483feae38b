// A table's spots, and what its rules say of each.

import { money } from "../api/money.js";
import { has, listed, named, number, t } from "../words.js";
import { PAY_TABLE } from "./pay-table.js";
import { lineFor, linesOf } from "./payouts.js";

/**
 * In the order of the cloth.
 * @param {Api.BaccaratRules} rules
 */
export function spotsOf({ side_bets }) {
  return PAY_TABLE.filter(
    ({ spot, is_side_bet }) => !is_side_bet || side_bets.some((offered) => offered === spot),
  );
}

/**
 * Until the next shoe.
 * @param {SpotTerms} terms
 * @param {Api.BaccaratTable} table
 */
export function isStopped({ countable }, { state: { rules, shoe } }) {
  const dealt = shoe?.in_use ? shoe.deals : 0;
  return countable && dealt >= (rules.side_bets_until_deal ?? Infinity);
}

/** @param {ReturnType<typeof linesOf>[number]} line */
export function price({ pays, per, commission_bp }) {
  if (!pays) return t("odds.push");
  return t(commission_bp ? "odds.less_commission" : "odds.plain", {
    pays,
    per,
    percent: number(commission_bp / 100),
  });
}

/**
 * The pay table's own English is the key, so a line that the catalogue lacks still has words.
 * @param {string} words
 */
export function payWords(words) {
  const key = `pay_line.${words.toLowerCase().replace(/\W+/g, "_")}`;
  return has(key) ? t(key) : words;
}

/**
 * All of a spot's lines, as short as the cloth needs them.
 * @param {Api.Spot} spot
 * @param {Api.BaccaratRules} rules
 */
export function odds(spot, rules) {
  const paying = linesOf(spot, rules).filter(({ pays }) => pays);
  const usual = paying.filter(({ on_cloth }) => !on_cloth);
  const [best] = usual.sort((one, other) => other.pays / other.per - one.pays / one.per);
  const exceptions = paying.flatMap((line) =>
    line.on_cloth ? t("odds.exception", { price: price(line), when: payWords(line.on_cloth) }) : [],
  );
  return [
    usual.length > 1 ? t("odds.up_to", { price: price(best) }) : price(best),
    ...exceptions,
  ].join("; ");
}

/**
 * @param {Api.Spot} spot
 * @param {Api.BaccaratRules} rules
 * @param {Api.Result} result
 */
export function wins(spot, rules, result) {
  return Boolean(lineFor(spot, rules, result)?.pays);
}

/**
 * @param {Stake[]} wagers
 * @param {string} currency
 */
export function inWords(wagers, currency) {
  return listed(
    wagers.map(({ amount, spot }) =>
      t("baccarat.stake", { amount: money(amount, currency), spot: named("spot", spot) }),
    ),
  );
}

/**
 * @param {Api.Spot} spot
 * @param {(Pick<Paid, "spot" | "amount"> & Partial<Paid>)[]} wagers
 * @param {"amount" | "payout"} [figure]
 */
export function sumOn(spot, wagers, figure = "amount") {
  return wagers
    .filter((wager) => wager.spot === spot)
    .reduce((sum, wager) => sum + (wager[figure] ?? 0), 0);
}
