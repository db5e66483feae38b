// Deposit, wager and loss limits.

import { get, post } from "../api/http.js";
import { currencies, holdsMoney, minorUnits, money } from "../api/money.js";
import { profile } from "../api/profile.js";
import { sure } from "../sure.js";
import { button, choice, field, form } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { named, t, when } from "../words.js";

const KINDS = ["deposit", "wager", "loss"];
const PERIODS = ["day", "week", "month"];

/** @param {AbortSignal} signal */
export async function limitsPanel(signal) {
  const list = h("div");
  /** @param {Api.LimitList} list */
  const show = ({ results }) =>
    render(list, results.length ? limitsGrid(results, remove) : h("p", {}, t("limits.none")));
  show(await get("me/limits", { signal }));

  /** @param {Fields} fields */
  async function submit({ amount, ...limit }) {
    show(await post("me/limits", { ...limit, amount: minorUnits(amount, limit.currency) }));
    return t("limits.saved");
  }

  /** @param {Api.LimitInForce} limit */
  async function remove({ kind, period, currency }) {
    const question = {
      title: named("limits.remove", kind),
      confirm: t("limits.remove_it"),
      dismiss: t("limits.keep_it"),
    };
    const wait = h("p", {}, t("limits.holds"));
    if (await ask(question, wait))
      show(await post("me/limits", { kind, period, currency, amount: null }));
  }

  /**
   * @param {string} family
   * @param {string[]} names
   */
  const options = (family, names) => names.map((name) => [name, named(family, name)]);
  const { wallets, is_seamless } = sure(profile.value);
  // A seamless player's deposits are made with their operator, where no limit of ours sees them.
  const kinds = KINDS.filter((kind) => !is_seamless || kind !== "deposit");
  const own = wallets.filter(holdsMoney).map(({ currency }) => currency);
  // A deposit limit can come before the first deposit.
  const offered = new Set([...(own.length ? own : [""]), ...currencies().sort()]);
  return h(
    "section",
    { class: "panel", "aria-label": t("limits.title") },
    h("h2", {}, t("limits.title")),
    h("p", { class: "quiet" }, t("limits.about")),
    list,
    form(
      { action: t("limits.set"), submit, look: "button" },
      h(
        "div",
        { class: "filters" },
        choice(t("limits.kind"), { name: "kind" }, options("limit", kinds)),
        choice(t("limits.period"), { name: "period" }, options("period", PERIODS)),
        choice(
          t("common.currency"),
          { name: "currency", required: true },
          [...offered].map((code) => [code, code || t("limits.choose")]),
        ),
        field(t("common.amount"), {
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
    const name = t("limits.name", {
      kind: named("limit", kind),
      period: named("period", period).toLowerCase(),
    });
    const change =
      pending &&
      (pending.amount === null
        ? t("limits.ends", { at: when(pending.at) })
        : t("limits.rises", { amount: money(pending.amount, currency), at: when(pending.at) }));
    const removing = {
      class: "button small",
      "aria-label": t("limits.remove_named", { name, currency }),
      onclick: () => remove(limit),
    };
    return [
      [
        name,
        set_by === "staff" && h("small", {}, t("limits.by_staff")),
        change && h("small", {}, change),
        set_by === "player" &&
          pending?.amount !== null &&
          h("small", {}, button(removing, t("limits.remove_one"))),
      ],
      money(amount, currency),
      money(remaining, currency),
    ];
  }
  return grid(
    {
      label: t("limits.yours"),
      columns: [t("limits.limit"), t("common.amount"), t("limits.left")],
    },
    limits.map(row),
  );
}
