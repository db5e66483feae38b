// A statement's lines, in a player's words. The API names them as the ledger does.

import { named, t } from "../words.js";

/**
 * A correction undoes each line of the old result, then writes those of the new.
 * @param {Api.StatementLine} line
 * @param {Api.Complaint[]} complaints
 */
export function entryName({ kind, transaction_kind, amount, reference }, complaints) {
  if (kind === "adjustment") {
    const forComplaint = complaints.some(({ remedy }) => remedy === reference);
    if (forComplaint) return t(amount > 0 ? "entry.credit_complaint" : "entry.debit_complaint");
    return t(amount > 0 ? "entry.credit_staff" : "entry.debit_staff");
  }
  const name = named("entry", kind);
  if (transaction_kind === "payment_amended")
    return t("entry.payment_corrected", { what: name.toLowerCase() });
  if (transaction_kind !== "correction") return name;
  const undone = /** @type {Partial<Record<Api.EntryKind, string | false>>} */ ({
    win: amount < 0 && t("entry.win_undone"),
    stake_returned: amount < 0 && t("entry.stake_returned_undone"),
    commission: amount > 0 && t("entry.commission_undone"),
  })[kind];
  return t("entry.deal_corrected", { what: (undone || name).toLowerCase() });
}
