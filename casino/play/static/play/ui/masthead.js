// The bar at the top: where to go, and what is in the wallet.

import { launch } from "../api/launch.js";
import { holdsMoney, money } from "../api/money.js";
import { profile, walletIn } from "../api/profile.js";
import { session } from "../api/session.js";
import { t } from "../words.js";
import { brand, logo } from "./brand.js";
import { h, part, render } from "./dom.js";
import { wayBack } from "./way-back.js";

const PLACES = [
  ["#/lobby", t("nav.lobby")],
  ["#/history", t("nav.history")],
  ["#/wallet", t("nav.wallet")],
  ["#/account", t("nav.account")],
];

/** @type {string | null} */
let preferredCurrency = null;

/**
 * A table has the bar show the wallet that it plays from.
 * @param {string} currency
 */
export function showWalletIn(currency) {
  preferredCurrency = currency;
  drawMasthead();
}

export function drawMasthead() {
  const here = location.hash || "#/lobby";
  /** @param {string[]} place */
  const link = ([href, text]) =>
    h("a", { href, "aria-current": here.startsWith(href) ? "page" : null }, text);
  render(
    part("masthead"),
    h(
      "a",
      { class: "brand", href: "#/lobby", "aria-label": brand.name },
      logo(),
      h("span", {}, brand.name),
    ),
    profile.value && [
      h("nav", { "aria-label": t("nav.main") }, PLACES.map(link), wayBack(t("nav.exit"))),
      balance(),
    ],
  );
}

function balance() {
  const wallets = profile.value?.wallets ?? [];
  const currency =
    preferredCurrency ?? launch?.currency ?? (wallets.find(holdsMoney) ?? wallets[0])?.currency;
  if (!currency) return null;
  const amount = money(walletIn(currency).balance, currency);
  return h(
    "p",
    { class: "balance" },
    h("small", {}, t("common.balance"), " "),
    h("b", { "data-key": amount }, amount),
  );
}

profile.watch(drawMasthead);
session.watch(() => (preferredCurrency = null));
