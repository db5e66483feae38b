// Picking a currency, at a table that takes several of the player's.

import { money } from "../api/money.js";
import { walletIn } from "../api/profile.js";
import { choicesAt, currencyChange, keepCurrency, stakedAt } from "../api/table-currency.js";
import { button } from "../ui/controls.js";
import { tell } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { t } from "../words.js";

/** @import { LiveTable } from "../api/live-table.js" */

/**
 * @param {LiveTable} live
 * @param {Game} game
 */
export function currencyButton(live, game) {
  if (choicesAt(live.value).length < 2) return null;
  return button(
    {
      class: "button small",
      "data-key": "currency",
      "aria-label": t("table.currency_is", { currency: live.currency }),
      onclick: () => offer(live, game),
    },
    live.currency,
  );
}

/**
 * @param {LiveTable} live
 * @param {Game} game
 */
function offer(live, game) {
  const staked = stakedAt(live.value);
  if (staked.join() === live.currency) return toast(t("table.currency_staked"));
  /** @param {string} currency */
  const option = (currency) =>
    button(
      {
        class: ["button", currency === live.currency && "primary"],
        "aria-pressed": currency === live.currency,
        onclick: ({ currentTarget }) => {
          /** @type {HTMLElement} */ (currentTarget).closest("dialog")?.close();
          keepCurrency(live.id, currency);
          if (currency !== live.currency) currencyChange.set(currency);
        },
      },
      h("b", {}, `${currency} · ${money(walletIn(currency).balance, currency)}`),
      h("small", {}, game.terms(live.value, currency)),
    );
  const options = (staked.length ? staked : choicesAt(live.value)).map(option);
  tell(t("common.currency"), h("div", { class: "currencies" }, options));
}
