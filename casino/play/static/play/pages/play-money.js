// Refilling the wallet of play money, on a site that has somewhere to play it.

import { get, post } from "../api/http.js";
import { money, PLAY_MONEY } from "../api/money.js";
import { profile, refreshProfile } from "../api/profile.js";
import { isOffered } from "../api/table-currency.js";
import { sure } from "../sure.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { t } from "../words.js";

/** @param {AbortSignal} signal */
export async function playMoneyPanel(signal) {
  if (!isOffered(PLAY_MONEY)) return null;
  const [tables, tiers] = await Promise.all([
    get(`tables?view=lobby&status=open&currency=${PLAY_MONEY}&limit=1`, { signal }),
    get("rummy/tiers?is_open=true&limit=200", { signal }),
  ]);
  const hasTier = tiers.results.some(({ currency }) => currency === PLAY_MONEY);
  if (!tables.results.length && !hasTier) return null;
  return h(
    "section",
    { class: "panel invitation" },
    h("p", {}, t("wallet.play_money")),
    button({ onclick: refill }, t("wallet.refill")),
  );
}

/**
 * For the lobby, while the player has nothing at all to play with.
 * @param {AbortSignal} signal
 */
export async function playMoneyOffer(signal) {
  const hasFunds = () => sure(profile.value).wallets.some((one) => one.balance || one.in_play);
  const panel = !hasFunds() && (await playMoneyPanel(signal));
  if (panel) profile.watch((now) => now && hasFunds() && panel.remove(), signal);
  return panel;
}

async function refill() {
  const { balance } = await post("me/play-money");
  toast(t("wallet.refilled", { amount: money(balance, PLAY_MONEY) }), "good");
  await refreshProfile();
}
