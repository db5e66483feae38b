// What a player staked, and what came back.

import { byCurrency, money } from "../api/money.js";
import { named, t } from "../words.js";
import { h } from "./dom.js";
import { gain, grid } from "./lists.js";

const RETURNED_UNPLAYED = ["cancelled", "void"];

/** @param {Api.Wager[]} wagers */
export function played(wagers) {
  return wagers.filter((wager) => !RETURNED_UNPLAYED.includes(wager.status));
}

/** @param {Api.Wager[]} wagers */
export function stakeOf(wagers) {
  return played(wagers).reduce((sum, wager) => sum + wager.amount, 0);
}

/**
 * A wager's `payout` is all that reached the wallet: the stake and the win, less commission.
 * @param {Paid[]} wagers
 */
export function netOf(wagers) {
  return wagers.reduce((sum, wager) => sum + (wager.payout ?? wager.amount) - wager.amount, 0);
}

/**
 * @param {Api.Wager[]} wagers
 * @param {string} deduction
 */
export function payoutBreakdown(wagers, deduction) {
  if (!wagers.length) return null;
  /** @param {Api.Wager} wager */
  const row = (wager) => [
    [named("spot", wager.spot), h("small", {}, named("status", wager.status))],
    ...[wager.amount, wager.commission || null, wager.payout].map((amount) =>
      amount === null ? "–" : money(amount, wager.currency),
    ),
  ];
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("payouts.title")),
    grid(
      {
        label: t("payouts.title"),
        columns: [t("payouts.wager"), t("payouts.stake"), deduction, t("payouts.paid")],
      },
      wagers.map(row),
    ),
    h(
      "p",
      { class: "row end" },
      t("common.net"),
      " ",
      byCurrency(wagers).map(([currency, some]) => h("b", {}, gain(netOf(some), currency))),
    ),
  );
}
