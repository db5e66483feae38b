// A line for each event worth telling.

import { money } from "../api/money.js";
import { isMe } from "../api/profile.js";
import { cardName } from "../ui/cards.js";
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
      return `Shoe ${data.shoe} begins.${data.burn ? ` The ${cardName(data.burn.shown)} burns ${data.burn.unseen} more.` : ""}`;
    case "betting_opened":
      return `Deal ${data.number}: place your bets.`;
    case "wagers_placed":
      return isMe(data.wagers[0].player) && `You put ${inWords(data.wagers, currency)}.`;
    case "wager_cancelled":
      return isMe(data.wager.player) && `You took back ${inWords([data.wager], currency)}.`;
    case "deal_settled":
      return settlement(data, currency);
    case "deal_corrected":
      return correction(data, table);
    case "deal_voided":
      return `The deal is void (${data.reason}), and every stake is returned.`;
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
  const which = deal_id === state.last_result_deal_id ? "The last deal" : "An earlier deal";
  const said = `${which} was corrected (${reason}): ${called(result)}`;
  if (!payouts.length) return said;
  const [now, before] = [payouts, previous_payouts].map((some) => money(paidIn(some), currency));
  return [
    `${said} It pays you ${now}, in place of ${before}.`,
    ...shortfalls.map(
      ({ amount }) => `You now owe the ${money(amount, currency)} that your wallet lacked.`,
    ),
    ...repayments.map(({ amount }) => `${money(amount, currency)} of it repays your debt.`),
  ].join(" ");
}

/** @param {Api.Result} result */
function called({ winner, player, banker }) {
  return `${outcome(winner, player.total, banker.total)}.`;
}

/** @param {{ paid: number }[]} payouts */
function paidIn(payouts) {
  return payouts.reduce((sum, { paid }) => sum + paid, 0);
}

/**
 * @param {Api.Data<"deal_settled">} data
 * @param {string} currency
 */
function settlement({ result, payouts }, currency) {
  const [said, paid] = [called(result), paidIn(payouts)];
  if (!payouts.length) return said;
  return `${said} ${paid ? `You are paid ${money(paid, currency)}.` : "Your wagers lose."}`;
}
