// Balances, and every entry behind them.

import { money } from "../api/money.js";
import { profile, refreshProfile } from "../api/profile.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { gain, grid, pagedList } from "../ui/lists.js";
import { titled, when } from "../ui/words.js";

export async function walletPage(view, _, signal) {
  const entries = h("div");
  const options = { present: statement, empty: "No money has moved yet.", signal };
  await Promise.all([refreshProfile(), pagedList(entries, "me/statement", options)]);
  const { wallets } = profile.value;
  render(
    view,
    heading("Wallet"),
    h("div", { class: "tiles" }, wallets.map(purse)),
    h("p", { class: "quiet" }, "Deposits and withdrawals are made by the cashier."),
    h("section", { class: "panel" }, h("h2", {}, "Statement"), entries),
  );
}

function purse({ currency, balance, in_play, owed }) {
  return h(
    "section",
    { class: "panel purse", "aria-label": currency },
    h("small", {}, `${currency} balance`),
    h("b", {}, money(balance, currency)),
    h("span", { class: "quiet" }, `${money(in_play, currency)} in play`),
    owed > 0 && h("span", { class: "bad" }, `${money(owed, currency)} owed after a corrected deal`),
  );
}

function statement(lines) {
  return grid(
    { label: "Statement", columns: ["Entry", "Amount", "Balance"] },
    lines.map((line) => [
      [titled(line.kind), h("small", {}, when(line.at))],
      gain(line.amount, line.currency),
      money(line.balance_after, line.currency),
    ]),
  );
}
