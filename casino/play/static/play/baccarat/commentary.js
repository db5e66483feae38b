// A line for each event worth telling.

import { byCurrency, money } from "../api/money.js";
import { isMe } from "../api/profile.js";
import { cardName } from "../ui/cards.js";
import { listed, t } from "../words.js";
import { outcome } from "./hands.js";
import { inWords } from "./spots.js";

/**
 * @param {Api.TableEvent} event
 * @param {Api.BaccaratTable} table
 */
export function narrate({ type, data }, table) {
  const { currency } = table;
  switch (type) {
    case "shoe_started":
      return data.burn
        ? t("baccarat.said.shoe_burn", {
            shoe: data.shoe,
            card: cardName(data.burn.shown),
            more: data.burn.unseen,
          })
        : t("baccarat.said.shoe", { shoe: data.shoe });
    case "betting_opened":
      return t("baccarat.said.betting", { number: data.number });
    case "wagers_placed":
      return (
        isMe(data.wagers[0].player) &&
        t("baccarat.said.placed", {
          stakes: inWords(data.wagers, data.wagers[0].currency ?? currency),
        })
      );
    case "wager_cancelled":
      return (
        isMe(data.wager.player) &&
        t("baccarat.said.taken_back", {
          stakes: inWords([data.wager], data.wager.currency ?? currency),
        })
      );
    case "deal_settled":
      return settlement(data, currency);
    case "deal_corrected":
      return correction(data, table);
    case "deal_voided":
      return t("baccarat.said.void", { reason: data.reason });
  }
}

/**
 * @param {Api.Data<"deal_corrected">} data
 * @param {Api.BaccaratTable} table
 */
export function correction(
  { deal_id, reason, result, previous_payouts, payouts, shortfalls, repayments = [] },
  { currency, state },
) {
  const isLast = deal_id === state.last_result_deal_id;
  const said = t(isLast ? "baccarat.said.last_corrected" : "baccarat.said.earlier_corrected", {
    reason,
    result: called(result),
  });
  if (!payouts.length) return said;
  const [now, before] = [payouts, previous_payouts].map((some) => paidIn(some, currency));
  return [
    said,
    t("baccarat.said.repaid", { now, before }),
    ...shortfalls.map((one) =>
      t("baccarat.said.owing", { amount: money(one.amount, one.currency ?? currency) }),
    ),
    ...repayments.map((one) =>
      t("baccarat.said.debt", { amount: money(one.amount, one.currency ?? currency) }),
    ),
  ].join(" ");
}

/** @param {Api.Result} result */
function called({ winner, player, banker }) {
  return t("baccarat.said.result", { outcome: outcome(winner, player.total, banker.total) });
}

/**
 * @param {{ paid: number, currency?: string | null }[]} payouts
 * @param {string} own The table's currency.
 */
function paidIn(payouts, own) {
  return listed(
    byCurrency(payouts, own).map(([currency, some]) =>
      money(
        some.reduce((sum, { paid }) => sum + paid, 0),
        currency,
      ),
    ),
  );
}

/**
 * @param {Api.Data<"deal_settled">} data
 * @param {string} currency
 */
function settlement({ result, payouts }, currency) {
  const [said, paid] = [called(result), payouts.filter((one) => one.paid)];
  if (!payouts.length) return said;
  return `${said} ${paid.length ? t("baccarat.said.paid", { amount: paidIn(paid, currency) }) : t("baccarat.said.lost")}`;
}
