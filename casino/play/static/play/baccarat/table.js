// The Baccarat table.

import { money, shortMoney } from "../api/money.js";
import { afterCards } from "../ui/cards.js";
import { button, keyHint } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { h, render } from "../ui/dom.js";
import { gain } from "../ui/lists.js";
import { toast } from "../ui/notices.js";
import { netOf } from "../ui/payouts.js";
import { named, rich, t } from "../words.js";
import { isResting } from "./about.js";
import { denominations, rack, stack } from "./chips.js";
import { correction } from "./commentary.js";
import { inCurrency } from "./currency.js";
import { hands, outcome } from "./hands.js";
import { LastDeal } from "./last-deal.js";
import { STRIP, scoreboards } from "./scoreboards.js";
import { Slip } from "./slip.js";
import { isStopped, odds, spotsOf, sumOn, wins } from "./spots.js";

/** @import { LiveTable } from "../api/live-table.js" */

/**
 * @param {HTMLElement} element
 * @param {LiveTable<Api.BaccaratTable>} live
 */
export function mount(element, live) {
  const slip = new Slip(live, draw);
  const lastDeal = new LastDeal(live, (wagers) => {
    slip.previous = wagers;
    draw();
  });
  let chip = 0;
  // What the player may know. It follows the table once the cards have been dealt on the screen.
  let seen = live.value.state;

  function draw() {
    const table = inCurrency(live.value, live.currency);
    const { state } = table;
    if (!denominations(table).includes(chip)) [chip] = denominations(table);
    const isDealing = state.last_result_deal_id !== seen.last_result_deal_id;
    const paid = isDealing ? [] : lastDeal.wagers;
    // With no pause between deals, the last cards stay on the cloth while the next bets go down.
    const last = state.void_reason ? null : state.last_result;
    const ended = table.deal_id ? null : last;
    const result = isDealing ? null : ended;
    const staked = ended ? lastDeal.wagers : slip.wagers;
    const lingers = state.phase === "betting" && state.rules.pause_seconds === 0;
    const cards = lingers ? last : ended;
    const betting = live.may("wagers");
    /** @param {SpotTerms} one */
    const spot = (one) =>
      spotButton(one, table, {
        result,
        own: result ? sumOn(one.spot, paid, "payout") : sumOn(one.spot, staked),
        enabled: betting && !isStopped(one, table),
        onclick: () => slip.place([{ spot: one.spot, amount: chip }]),
        otherwise: () =>
          toast(t(betting ? "baccarat.not_placed_stopped" : "baccarat.not_placed_closed"), "bad"),
      });
    const spots = spotsOf(state.rules);
    const sideBets = spots.filter((one) => one.is_side_bet).map(spot);
    render(
      element,
      h(
        "section",
        { class: "felt", "aria-label": t("common.table") },
        hands(cards && isDealing ? { ...cards, winner: null } : cards, state.last_result_deal_id),
        call(table, result, lastDeal.isCorrected, isDealing),
        h(
          "div",
          { class: "spots", role: "group", "aria-label": t("baccarat.spots") },
          sideBets.length > 0 && h("div", { class: "side-bets" }, sideBets),
          spots.filter((one) => !one.is_side_bet).map(spot),
        ),
        h("div", { class: "tray" }, rack(table, chip, choose), slipButtons(live, slip)),
        state.void_reason ? voidNote(table, paid) : lastPayout(table, paid, lastDeal.isCorrected),
      ),
      h(
        "section",
        { class: "panel boards" },
        h("h2", {}, t("baccarat.scoreboards")),
        shoeLine(seen.shoe),
        scoreboards(seen.scoreboards),
      ),
    );
  }

  /** @param {number} amount */
  function choose(amount) {
    chip = amount;
    draw();
  }

  live.watch(draw);
  STRIP.addEventListener("change", draw, { signal: live.signal });
  live.watch(async () => {
    await afterCards(element);
    const before = seen;
    seen = live.value.state;
    const isSame = before.scoreboards === seen.scoreboards && before.shoe === seen.shoe;
    if (!isSame || before.last_result_deal_id !== seen.last_result_deal_id) draw();
  });
  live.events.watch((event) => {
    if (event?.type === "deal_corrected" && event.data.payouts.length)
      toast(correction(event.data, live.value));
  });
  draw();
}

/**
 * What a croupier would be saying.
 * @param {Api.BaccaratTable} table
 * @param {Api.Result | null} result
 * @param {boolean} isCorrected
 * @param {boolean} isDealing
 */
function call(table, result, isCorrected, isDealing) {
  const { state, status, deadline } = table;
  const betting = state.phase === "betting";
  let words = status === "closed" ? t("common.table_closed") : t("baccarat.call.waiting");
  if (result) words = outcome(result.winner, result.player.total, result.banker.total);
  else if (status === "paused") words = t("common.paused");
  else if (state.void_reason && !table.deal_id)
    words = t("baccarat.call.void", { number: state.deal_number });
  else if (isResting(table)) words = t("baccarat.call.resting");
  else if (betting) words = t("baccarat.call.betting");
  else if (state.phase === "dealing" || isDealing) words = t("baccarat.call.closed");
  if (result && isCorrected) words = t("baccarat.call.corrected", { outcome: words });
  return h(
    "div",
    { class: "call" },
    h("p", { class: result && "result", "data-key": words }, words),
    countdown(deadline, betting ? state.rules.betting_seconds : state.rules.pause_seconds, {
      warn: betting,
    }),
  );
}

/**
 * @param {SpotTerms} terms
 * @param {Api.BaccaratTable} table
 * @param {Parameters<typeof button>[0] & { result: Api.Result | null, own: number }} options
 */
function spotButton(terms, table, { result, own, ...press }) {
  const { spot, key: shortcut } = terms;
  const stopped = !result && isStopped(terms, table);
  const { state, currency } = table;
  const everyones = state.totals[spot];
  const spoken = [
    named("spot", spot),
    t("baccarat.spot_pays", { odds: odds(spot, state.rules) }),
    stopped && t("baccarat.spot_stopped"),
    own > 0 &&
      (result
        ? t("baccarat.spot_paid", { amount: money(own, currency) })
        : t("baccarat.spot_stake", { amount: money(own, currency) })),
  ];
  return button(
    {
      class: ["spot", spot, result && wins(spot, state.rules, result) && "won"],
      shortcut,
      "data-spends": spot,
      "aria-label": spoken.filter(Boolean).join(", "),
      ...press,
    },
    keyHint(shortcut),
    h("b", {}, named("spot", spot)),
    h("small", {}, stopped ? t("baccarat.next_shoe") : odds(spot, state.rules)),
    h(
      "span",
      { class: "own" },
      own > 0 && [stack(own, table), h("span", { class: "amount" }, shortMoney(own, currency))],
    ),
    h(
      "small",
      { class: "everyone" },
      !result &&
        everyones > 0 &&
        t("baccarat.everyone", { amount: shortMoney(everyones, currency) }),
    ),
  );
}

/**
 * @param {LiveTable<Api.BaccaratTable>} live
 * @param {Slip} slip
 */
function slipButtons(live, slip) {
  /**
   * @param {string} text
   * @param {string} shortcut
   * @param {boolean} enabled
   * @param {() => void} onclick
   * @param {string} [spends]
   */
  const control = (text, shortcut, enabled, onclick, spends) =>
    button({ shortcut, enabled, onclick, "data-spends": spends }, text, keyHint(shortcut));
  const mayRepeat = live.may("wagers") && slip.toRepeat.length > 0;
  return h(
    "div",
    { class: "row" },
    control(t("baccarat.undo"), "U", slip.mayTakeBack, () => slip.undo()),
    control(t("baccarat.clear"), "C", slip.mayTakeBack, () => slip.clear()),
    control(t("baccarat.repeat"), "R", mayRepeat, () => slip.repeat(), "wagers"),
    control(
      t("baccarat.double"),
      "D",
      live.may("wagers") && slip.mayTakeBack,
      () => slip.double(),
      "double",
    ),
  );
}

/**
 * @param {Api.BaccaratTable} table
 * @param {Paid[]} wagers
 */
function voidNote({ state, currency, last_deal_id }, wagers) {
  const staked = wagers.reduce((sum, { amount }) => sum + amount, 0);
  return h(
    "p",
    { class: "last-payout" },
    rich("baccarat.voided", {
      link: h("a", { href: `#/deals/${last_deal_id}` }, t("baccarat.the_last_deal")),
      reason: state.void_reason,
    }),
    " ",
    staked ? t("baccarat.own_back", { amount: money(staked, currency) }) : t("baccarat.all_back"),
  );
}

/**
 * @param {Api.BaccaratTable} table
 * @param {Paid[]} wagers
 * @param {boolean} isCorrected
 */
function lastPayout({ state, currency }, wagers, isCorrected) {
  /** @param {"amount" | "payout" | "commission"} figure */
  const sum = (figure) => wagers.reduce((total, wager) => total + (wager[figure] ?? 0), 0);
  const figures = {
    staked: money(sum("amount"), currency),
    paid: money(sum("payout"), currency),
    commission: money(sum("commission"), currency),
  };
  const isInFull = sum("commission") > 0 && !STRIP.matches; // an upright phone has one line for it
  const wording = isInFull ? "baccarat.payout_less_commission" : "baccarat.payout";
  return h(
    "p",
    { class: "last-payout" },
    isCorrected && [t("baccarat.last_corrected"), " "],
    wagers.length > 0 &&
      h(
        "span",
        {},
        h("b", {}, gain(netOf(wagers), currency)),
        h("span", { class: "figures" }, ` ${t(wording, figures)} `),
        h("a", { href: `#/deals/${state.last_result_deal_id}` }, t("baccarat.last_deal")),
      ),
  );
}

/** @param {Api.ShoeView | null} shoe */
function shoeLine(shoe) {
  if (!shoe) return null;
  const parts = [
    t("common.shoe_number", { number: shoe.number }),
    t("count.deals", { count: shoe.deals }),
    t("baccarat.cards_left", { count: shoe.cards_left }),
  ];
  if (!shoe.in_use) parts.push(t("baccarat.shoe_ended"));
  else if (shoe.cut_card_out) parts.push(t("baccarat.cut_card"));
  return h("p", { class: "quiet" }, parts.join(" · "));
}
