// The time and the net result of this sitting, in words.

import { signedMoney } from "../api/money.js";
import { sitting } from "../api/sitting.js";
import { catalogue, listed, t } from "../words.js";
import { h } from "./dom.js";

/**
 * 75 is "1 hr 15 min".
 * @param {number} minutes
 */
export function duration(minutes) {
  /**
   * @param {number} value
   * @param {string} unit
   */
  const part = (value, unit) => value.toLocaleString(catalogue.locale, { style: "unit", unit });
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours && part(hours, "hour"), (rest || !hours) && part(rest, "minute")]
    .filter(Boolean)
    .join(" ");
}

/**
 * Each currency apart. Before any result, it is nothing of `currency`.
 * @param {Record<string, number>} net
 * @param {string} [currency]
 */
export function netResult(net, currency) {
  const sums = Object.entries(currency && !Object.keys(net).length ? { [currency]: 0 } : net);
  return listed(sums.sort().map(([code, amount]) => signedMoney(amount, code)));
}

/**
 * What every table shows.
 * @param {string} currency
 */
export function sittingLine(currency) {
  if (!sitting.value) return null;
  const { minutes, net } = sitting.value;
  const figures = { time: duration(minutes), net: netResult(net, currency) };
  return h("p", { class: "sitting" }, t("sitting.line", figures));
}
