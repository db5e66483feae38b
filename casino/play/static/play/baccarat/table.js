// The Baccarat table.

import { get } from "../api/http.js";
import { money, shortMoney } from "../api/money.js";
import { isMe } from "../api/profile.js";
import { button, keyHint } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { h, render } from "../ui/dom.js";
import { gain } from "../ui/lists.js";
import { netOf, played } from "../ui/payouts.js";
import { count, titled } from "../ui/words.js";
import { denominations, rack, stack } from "./chips.js";
import { hands, outcome } from "./hands.js";
import { scoreboards } from "./scoreboards.js";
import { Slip } from "./slip.js";
import { SPOTS, odds, sumOn, wins } from "./spots.js";

/** Whether the event may have changed the player's wallet, from this device or another. */
export function movesMoney({ type, data }) {
  if (type === "wagers_placed") return isMe(data.wagers[0].player);
  if (type === "wager_cancelled") return isMe(data.wager.player);
  return ["deal_settled", "deal_voided", "deal_corrected"].includes(type);
}

export function mount(element, live) {
  const slip = new Slip(live);
  let chip = null;
  let settled = { id: null, wagers: [] };

  function draw() {
    const table = live.value;
    const { state } = table;
    if (!denominations(table).includes(chip)) [chip] = denominations(table);
    const mine = settled.id === state.last_result_deal_id ? settled.wagers : [];
    // With no pause between deals, the last cards stay on the cloth while the next bets go down.
    const showsResult = !table.deal_id && table.last_deal_id === state.last_result_deal_id;
    const result = showsResult ? state.last_result : null;
    const lingers = state.phase === "betting" && state.rules.pause_seconds === 0;
    const betting = live.may("wagers");
    const spot = (one) =>
      spotButton(one, table, {
        result,
        mine,
        enabled: betting,
        onclick: () => slip.place([{ spot: one.spot, amount: chip }]),
      });
    render(
      element,
      h(
        "section",
        { class: "felt", "aria-label": "Table" },
        hands(lingers ? state.last_result : result, state.last_result_deal_id),
        call(table, result),
        h("div", { class: "spots", role: "group", "aria-label": "Spots" }, SPOTS.map(spot)),
        h("div", { class: "tray" }, rack(table, chip, choose), slipButtons(live, slip)),
        lastPayout(table, mine),
      ),
      h(
        "section",
        { class: "panel boards" },
        h("h2", {}, "Scoreboards"),
        shoeLine(state.shoe),
        scoreboards(state.scoreboards),
      ),
    );
  }

  function choose(amount) {
    chip = amount;
    draw();
  }

  async function readPayouts(id) {
    settled = { id, wagers: [] };
    const deal = await get(`deals/${id}`, { signal: live.signal });
    if (settled.id !== id) return;
    settled.wagers = played(deal.wagers);
    slip.remember(settled.wagers);
    draw();
  }

  function update() {
    const id = live.value.state.last_result_deal_id;
    if (id && id !== settled.id) readPayouts(id);
    draw();
  }

  live.events.watch(
    ({ type, data }) =>
      type === "deal_corrected" && data.deal_id === settled.id && readPayouts(settled.id),
  );
  live.watch(update);
  update();
}

/** What a croupier would be saying. */
function call({ state, status, deadline }, result) {
  const betting = state.phase === "betting";
  let words = status === "closed" ? "Table closed" : "Waiting for the next deal";
  if (result) words = outcome(result.winner, result.player.total, result.banker.total);
  else if (status === "paused") words = "Paused";
  else if (betting) words = "Place your bets";
  else if (state.phase === "dealing") words = "No more bets";
  return h(
    "div",
    { class: "call" },
    h("p", { class: result && "after-cards", "data-key": words }, words),
    countdown(deadline, betting ? state.rules.betting_seconds : state.rules.pause_seconds, {
      warn: betting,
    }),
  );
}

function spotButton({ spot, shortcut }, table, { result, mine, ...press }) {
  const { state, currency } = table;
  const own = result ? sumOn(spot, mine, "payout") : sumOn(spot, state.wagers);
  const everyones = state.totals[spot];
  const spoken = [
    titled(spot),
    `pays ${odds(spot, state.rules)}`,
    own > 0 && `${result ? "paid" : "your stake"} ${money(own, currency)}`,
  ];
  return button(
    {
      class: ["spot", spot, result && wins(spot, result) && "won"],
      shortcut,
      "aria-label": spoken.filter(Boolean).join(", "),
      ...press,
    },
    keyHint(shortcut),
    h("b", {}, titled(spot)),
    h("small", {}, odds(spot, state.rules)),
    h(
      "span",
      { class: ["own", result && "after-cards"] },
      own > 0 && [stack(own, table), h("span", { class: "amount" }, shortMoney(own, currency))],
    ),
    h(
      "small",
      { class: "everyone" },
      !result && everyones > 0 && `Table ${shortMoney(everyones, currency)}`,
    ),
  );
}

function slipButtons(live, slip) {
  const control = (text, shortcut, enabled, onclick) =>
    button({ shortcut, enabled, onclick }, text, keyHint(shortcut));
  return h(
    "div",
    { class: "row" },
    control("Undo", "U", live.may("cancel-wager"), () => slip.undo()),
    control("Clear", "C", live.may("cancel-wager"), () => slip.clear()),
    control("Repeat", "R", live.may("wagers") && slip.previous.length > 0, () =>
      slip.place(slip.previous),
    ),
  );
}

function lastPayout({ state, currency }, wagers) {
  const sum = (figure) => wagers.reduce((total, wager) => total + wager[figure], 0);
  const commission = sum("commission")
    ? ` after ${money(sum("commission"), currency)} commission`
    : "";
  return h(
    "p",
    { class: "last-payout" },
    wagers.length > 0 &&
      h(
        "span",
        { class: "after-cards" },
        h("b", {}, gain(netOf(wagers), currency)),
        ` Staked ${money(sum("amount"), currency)}, paid ${money(sum("payout"), currency)}${commission}. `,
        h("a", { href: `#/deals/${state.last_result_deal_id}` }, "Last deal"),
      ),
  );
}

function shoeLine(shoe) {
  if (!shoe) return null;
  const parts = [
    `Shoe ${shoe.number}`,
    count(shoe.deals, "deal"),
    `${count(shoe.cards_left, "card")} left`,
  ];
  if (!shoe.in_use) parts.push("ended");
  else if (shoe.cut_card_out) parts.push("the cut card is out");
  return h("p", { class: "quiet" }, parts.join(" · "));
}
