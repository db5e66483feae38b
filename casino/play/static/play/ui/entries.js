// A statement's lines, in a player's words. The API names them as the ledger does.

import { titled } from "./words.js";

/** @type {Partial<Record<Api.EntryKind, string>>} */
const NAMES = {
  chargeback: "Deposit reversed by your bank",
  chargeback_reversed: "Reversed deposit restored",
  repayment: "Debt repaid",
  shortfall: "Added to what you owe",
};

/**
 * A correction undoes each line of the old result, then writes those of the new.
 * @param {Api.StatementLine} line
 * @param {Api.Complaint[]} complaints
 */
export function entryName({ kind, transaction_kind, amount, reference }, complaints) {
  if (kind === "adjustment") {
    const forComplaint = complaints.some(({ remedy }) => remedy === reference);
    return `${amount > 0 ? "Credit" : "Debit"} ${forComplaint ? "for your complaint" : "by our staff"}`;
  }
  const name = NAMES[kind] ?? titled(kind);
  if (transaction_kind === "payment_amended") return `Payment corrected: ${name.toLowerCase()}`;
  if (transaction_kind !== "correction") return name;
  const undone = /** @type {typeof NAMES} */ ({
    win: amount < 0 && "Win taken back",
    stake_returned: amount < 0 && "Returned stake taken back",
    commission: amount > 0 && "Commission given back",
  })[kind];
  return `Deal corrected: ${(undone || name).toLowerCase()}`;
}
