// Asking for a withdrawal, and where each one stands.

import { get, post } from "../api/http.js";
import { launch } from "../api/launch.js";
import { holdsMoney, minorUnits, money } from "../api/money.js";
import { keepReading } from "../api/polling.js";
import { profile, refreshProfile } from "../api/profile.js";
import { sure } from "../sure.js";
import { button, choice, field, form, inputOf } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { grid, pagedList } from "../ui/lists.js";
import { toast } from "../ui/notices.js";
import { named, t, when } from "../words.js";
import { markRead, newsNotice } from "./news.js";

/** @import { Submit } from "../ui/controls.js" */

const OWN = "me/withdrawal-requests";
const EVERY_MS = 5000;

/** @param {AbortSignal} signal */
export async function unpaidNotice(signal) {
  const { results } = await get(OWN, { signal });
  return newsNotice(OWN, unpaid(results), {
    text: t("withdrawals.not_paid"),
    href: "#/wallet",
    action: t("withdrawals.see_wallet"),
  });
}

/** @param {Api.OwnWithdrawalRequest[]} requests */
function unpaid(requests) {
  return requests
    .filter((request) => ["rejected", "failed", "returned"].includes(statusOf(request)))
    .map(({ id, changed_at }) => ({ id, at: changed_at }));
}

/**
 * A payout can be corrected afterwards, so the money has the last word.
 * @param {Api.OwnWithdrawalRequest} request
 * @returns {Api.WithdrawalStatus}
 */
function statusOf({ status, paid_amount }) {
  if (paid_amount) return "paid";
  return status === "paid" ? "failed" : status;
}

/** @param {Api.OwnWithdrawalRequest} request */
function meaningOf(request) {
  const { amount, paid_amount: paid, currency } = request;
  const status = statusOf(request);
  if (!paid || paid === amount) return status !== "paid" && t(`withdrawal.meaning.${status}`);
  return t(paid < amount ? "withdrawals.paid_less" : "withdrawals.paid_more", {
    amount: money(amount, currency),
    difference: money(Math.abs(amount - paid), currency),
  });
}

/**
 * Somebody launched from an operator's site takes money out there, and so gets no form.
 * @param {AbortSignal} signal
 */
export async function withdrawalsPanel(signal) {
  const list = h("div");
  const asking = h("div");
  const panel = h("section", { class: "panel", "aria-label": t("withdrawals.title") });
  /** @type {string | null} */
  let shown = null;

  // Drawn again only when something has changed, which spares a list that was made longer.
  async function look() {
    const { results } = await get(OWN, { signal });
    if (JSON.stringify(results) === shown) return;
    shown = JSON.stringify(results);
    markRead(OWN, unpaid(results));
    if (!panel.firstChild && (results.length || !launch))
      panel.append(h("h2", {}, t("withdrawals.title")), asking, list);
    await pagedList(list, OWN, { present, empty: t("withdrawals.none"), signal });
  }
  const refresh = () => Promise.all([look(), refreshProfile()]);

  /** @param {Api.OwnWithdrawalRequest} request */
  async function cancel({ id }) {
    try {
      await post(`withdrawal-requests/${id}/cancel`);
      toast(t("withdrawals.cancelled"));
    } finally {
      await refresh();
    }
  }

  /**
   * @param {Fields} fields
   * @param {HTMLFormElement} element
   */
  async function submit({ amount, currency }, element) {
    const asked = await post(OWN, { amount: minorUnits(amount, currency), currency });
    sure(inputOf(element, "amount")).value = "";
    toast(t("withdrawals.asked", { amount: money(asked.amount, currency) }), "good");
    await refresh();
  }

  /** @param {Api.OwnWithdrawalRequest[]} requests */
  const present = (requests) => requestsGrid(requests, cancel);
  if (!launch) offerForm(asking, submit, signal);
  await look();
  keepReading(look, EVERY_MS, signal);
  return panel;
}

/**
 * @param {HTMLElement} element
 * @param {Submit} submit
 * @param {AbortSignal} signal
 */
function offerForm(element, submit, signal) {
  /** @type {string | null} */
  let offered = null;
  /** @param {Api.Profile | null} now */
  function draw(now) {
    const currencies = now?.wallets.filter(holdsMoney).map(({ currency }) => [currency, currency]);
    if (!currencies?.length || String(currencies) === offered) return;
    offered = String(currencies);
    const fields = h(
      "div",
      { class: "filters" },
      choice(t("common.currency"), { name: "currency" }, currencies),
      field(t("common.amount"), {
        name: "amount",
        inputmode: "decimal",
        autocomplete: "off",
        required: true,
      }),
    );
    render(element, form({ action: t("withdrawals.ask"), submit, look: "button" }, fields));
  }
  draw(profile.value);
  profile.watch(draw, signal);
}

/**
 * @param {Api.OwnWithdrawalRequest[]} requests
 * @param {(request: Api.OwnWithdrawalRequest) => unknown} cancel
 */
function requestsGrid(requests, cancel) {
  return grid(
    { label: t("withdrawals.yours"), columns: [t("withdrawals.status"), t("common.amount")] },
    requests.map((request) => {
      const amount = money(request.amount, request.currency);
      const meaning = meaningOf(request);
      const cancelling = {
        class: "button small",
        "data-key": request.id,
        "aria-label": t("withdrawals.cancel_named", { amount }),
        onclick: () => cancel(request),
      };
      return [
        [
          named("withdrawal", statusOf(request)),
          meaning && h("small", {}, meaning),
          h(
            "small",
            {},
            t("withdrawals.asked_at", {
              at: when(request.requested_at),
              ref: request.id.slice(-8),
            }),
          ),
        ],
        [
          request.can_cancel && [button(cancelling, t("common.cancel")), " "],
          money(request.paid_amount || request.amount, request.currency),
        ],
      ];
    }),
  );
}
