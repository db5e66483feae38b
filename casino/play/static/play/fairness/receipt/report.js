// What the check of a receipt found, in words.

import { h } from "../../ui/dom.js";
import { t } from "../../words.js";

/** @import { Verdict } from "./check.js" */

/**
 * With a fault, nothing counts as proved.
 * @param {Verdict} verdict
 */
export function receiptReport({ proved, unproved, warnings, faults }, title = t("receipt.sound")) {
  /**
   * @param {string} look
   * @param {string[]} sentences
   */
  const list = (look, sentences) =>
    sentences.length > 0 &&
    h(
      "ul",
      { class: "findings" },
      sentences.map((sentence) => h("li", { class: look }, sentence)),
    );
  if (faults.length) {
    return [h("h3", { class: "bad" }, t("receipt.unsound")), list("bad", faults)];
  }
  return [
    h(
      "h3",
      { class: warnings.length ? "warn" : "good" },
      warnings.length ? t("receipt.with_warning", { verdict: title }) : title,
    ),
    list("warn", warnings),
    list("good", proved),
    unproved.length > 0 && h("h4", {}, t("receipt.unproved")),
    list("quiet", unproved),
  ];
}
