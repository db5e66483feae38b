// Deposit, wager and loss limits.

import { get, post } from "../api/http.js";
import { currencies, minorUnits, money } from "../api/money.js";
import { profile } from "../api/profile.js";
import { sure } from "../sure.js";
import { button, choice, field, form } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { titled, when } from "../ui/words.js";

const KINDS = ["deposit", "wager", "loss"];
const PERIODS = ["day", "week", "month"];

/** @param {AbortSignal} signal */
export async function limitsPanel(signal) {
  const list = h("div");
  /** @param {Api.LimitList} list */
  const show = ({ results }) =>
    render(list, results.length ? limitsGrid(results, remove) : h("p", {}, "You have no limits."));
  show(await get("me/limits", { signal }));

  /** @param {Fields} fields */
  async function submit({ amount, ...limit }) {
    show(await post("me/limits", { ...limit, amount: minorUnits(amount, limit.currency) }));
    return "Saved.";
  }

  /** @param {Api.LimitInForce} limit */
  async function remove({ kind, period, currency }) {
    const question = {
      title: `Remove your ${kind} limit?`,
      confirm: "Remove it",
      dismiss: "Keep it",
    };
    const wait = h("p", {}, "It holds for 24 more hours. To keep it after all, set it again.");
    if (await ask(question, wait))
      show(await post("me/limits", { kind, period, currency, amount: null }));
  }

  /** @param {string[]} names */
  const options = (names) => names.map((name) => [name, titled(name)]);
  const own = sure(profile.value).wallets.map(({ currency }) => currency);
  // A deposit limit can come before the first deposit.
  const offered = new Set([...(own.length ? own : [""]), ...currencies().sort()]);
  return h(
    "section",
    { class: "panel", "aria-label": "Limits" },
    h("h2", {}, "Limits"),
    h(
      "p",
      { class: "quiet" },
      "A tighter limit holds at once. Raising or removing one takes 24 hours.",
    ),
    list,
    form(
      { action: "Set limit", submit, look: "button" },
      h(
        "div",
        { class: "filters" },
        choice("Limit on", { name: "kind" }, options(KINDS)),
        choice("Each", { name: "period" }, options(PERIODS)),
        choice(
          "Currency",
          { name: "currency", required: true },
          [...offered].map((code) => [code, code || "Choose"]),
        ),
        field("Amount", {
          name: "amount",
          inputmode: "decimal",
          autocomplete: "off",
          required: true,
        }),
      ),
    ),
  );
}

/**
 * @param {Api.LimitInForce[]} limits
 * @param {(limit: Api.LimitInForce) => unknown} remove
 */
function limitsGrid(limits, remove) {
  /** @param {Api.LimitInForce} limit */
  function row(limit) {
    const { kind, period, currency, set_by, amount, remaining, pending } = limit;
    const name = `${titled(kind)}, each ${period}`;
    const change = pending?.amount == null ? "Ends" : `Rises to ${money(pending.amount, currency)}`;
    const removing = {
      class: "button small",
      "aria-label": `Remove the limit: ${name}, in ${currency}`,
      onclick: () => remove(limit),
    };
    return [
      [
        name,
        set_by === "staff" && h("small", {}, "Set by staff"),
        pending && h("small", {}, `${change} on ${when(pending.at)}`),
        set_by === "player" &&
          pending?.amount !== null &&
          h("small", {}, button(removing, "Remove")),
      ],
      money(amount, currency),
      money(remaining, currency),
    ];
  }
  return grid({ label: "Your limits", columns: ["Limit", "Amount", "Left"] }, limits.map(row));
}
