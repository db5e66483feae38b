// Chips: the rack to pick from, and the stacks on the spots.

import { majorUnits, shortMoney } from "../api/money.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../words.js";

const MULTIPLES = [1, 5, 25, 100, 500];
const TALLEST_STACK = 6;
const compact = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/**
 * Multiples of the table's least stake, so that any one chip is a stake it accepts.
 * @param {Api.BaccaratTable} table
 */
export function denominations({ stake, state }) {
  return MULTIPLES.map((multiple) => multiple * stake).filter(
    (amount) => amount <= state.rules.max_stake,
  );
}

/**
 * @param {Api.BaccaratTable} table
 * @param {number} chosen
 * @param {(amount: number) => void} choose
 */
export function rack(table, chosen, choose) {
  /**
   * @param {number} amount
   * @param {number} index
   */
  const chip = (amount, index) =>
    button(
      {
        class: ["chip", `chip-${index}`],
        shortcut: String(index + 1),
        "aria-label": t("baccarat.chip", { amount: shortMoney(amount, table.currency) }),
        "aria-pressed": amount === chosen,
        onclick: () => choose(amount),
      },
      compact.format(majorUnits(amount, table.currency)),
    );
  return h(
    "div",
    { class: "rack", role: "group", "aria-label": t("common.chips") },
    denominations(table).map(chip),
  );
}

/**
 * @param {number} amount
 * @param {Api.BaccaratTable} table
 */
export function stack(amount, table) {
  const chips = [];
  let left = amount;
  for (const [index, value] of [...denominations(table).entries()].reverse()) {
    for (; left >= value && chips.length < TALLEST_STACK; left -= value) chips.push(index);
  }
  return h(
    "span",
    { class: "stack" },
    chips.map((index, height) =>
      h("i", { class: ["chip", `chip-${index}`], style: `--height: ${height}` }),
    ),
  );
}
