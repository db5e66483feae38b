// Balances, and every entry behind them.

import { get } from "../api/http.js";
import { launch } from "../api/launch.js";
import { holdsMoney, money } from "../api/money.js";
import { profile, refreshProfile } from "../api/profile.js";
import { askForCashier, isFramed } from "../embedding.js";
import { sure } from "../sure.js";
import { button } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { entryName } from "../ui/entries.js";
import { heading } from "../ui/heading.js";
import { gain, grid, pagedList } from "../ui/lists.js";
import { t, when } from "../words.js";
import { playMoneyPanel } from "./play-money.js";
import { withdrawalsPanel } from "./withdrawals.js";

const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const ON_THEIR_SITE = t("wallet.on_their_site");

/**
 * @param {HTMLElement} view
 * @param {string} _
 * @param {AbortSignal} signal
 */
export async function walletPage(view, _, signal) {
  const { is_seamless: isSeamless } = sure(profile.value);
  const entries = h("div");
  async function drawStatement() {
    const { results: complaints } = await get("me/complaints?limit=200", { signal });
    /** @param {Api.StatementLine[]} lines */
    const present = (lines) => statement(lines, complaints);
    await pagedList(entries, "me/statement", { present, empty: t("wallet.empty"), signal });
  }
  const [withdrawals, playMoney] = await Promise.all([
    !isSeamless && withdrawalsPanel(signal),
    playMoneyPanel(signal),
    refreshProfile(),
    drawStatement(),
  ]);
  const purses = h("div", { class: "tiles" }, sure(profile.value).wallets.map(purse));
  let shown = JSON.stringify(sure(profile.value).wallets);
  profile.watch((now) => {
    if (!now || JSON.stringify(now.wallets) === shown) return;
    shown = JSON.stringify(now.wallets);
    render(purses, now.wallets.map(purse));
    drawStatement();
  }, signal);
  const forMoney = !playMoney || sure(profile.value).wallets.some(holdsMoney);
  render(
    view,
    heading(t("nav.wallet")),
    purses,
    playMoney,
    forMoney &&
      h("p", { class: "quiet" }, launch || isSeamless ? ON_THEIR_SITE : t("wallet.cashier")),
    forMoney &&
      isFramed &&
      h(
        "p",
        {},
        button({ class: "button primary", onclick: askForCashier }, t("embedding.cashier")),
      ),
    forMoney && withdrawals,
    h("section", { class: "panel" }, h("h2", {}, t("wallet.statement")), entries),
  );
}

/** @param {Api.Wallet} wallet */
function purse({ currency, balance, in_play, held, owed }) {
  return h(
    "section",
    { class: "panel purse", "aria-label": currency },
    h("small", {}, t("wallet.balance", { currency })),
    h("b", {}, money(balance, currency)),
    h("span", { class: "quiet" }, t("wallet.in_play", { amount: money(in_play, currency) })),
    held > 0 && h("span", { class: "quiet" }, t("wallet.held", { amount: money(held, currency) })),
    owed > 0 && h("span", { class: "bad" }, t("wallet.owed", { amount: money(owed, currency) })),
  );
}

/**
 * @param {Api.StatementLine[]} lines
 * @param {Api.Complaint[]} complaints
 */
function statement(lines, complaints) {
  // What an operator keeps has no balance here, line by line.
  const hasBalances = lines.some((line) => line.balance_after !== null);
  return grid(
    {
      label: t("wallet.statement"),
      columns: [
        t("wallet.entry"),
        t("common.amount"),
        ...(hasBalances ? [t("common.balance")] : []),
      ],
    },
    lines.map((line) => [
      [entryName(line, complaints), h("small", {}, when(line.at)), reference(line)],
      amountOf(line),
      ...(hasBalances ? [balanceAfter(line)] : []),
    ]),
  );
}

/** @param {Api.StatementLine} line */
function balanceAfter({ balance_after, currency }) {
  return balance_after === null ? "–" : money(balance_after, currency);
}

/**
 * A shortfall lifts the balance only so that the next entry can take it, and is no gain.
 * @param {Api.StatementLine} line
 */
function amountOf({ kind, amount, currency }) {
  if (kind !== "shortfall") return gain(amount, currency);
  return [money(amount, currency), h("br"), h("small", { class: "bad" }, t("wallet.owed_mark"))];
}

/**
 * An id is cut to the ending that staff see, and can search for.
 * @param {Api.StatementLine} line
 */
function reference({ reference: whole }) {
  if (!whole) return null;
  return h(
    "small",
    { title: whole },
    t("wallet.reference", { ref: ID.test(whole) ? `…${whole.slice(-8)}` : whole }),
  );
}
