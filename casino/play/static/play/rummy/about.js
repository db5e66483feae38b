// A Rummy table in a few words, and its rules in a few more.

import { shortMoney } from "../api/money.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { count } from "../ui/words.js";
import { avatar } from "./seats.js";

const KEYS = [
  ["Draw from the closed or open deck", "C, O"],
  ["Move along your hand", "← →"],
  ["Select a card", "Space"],
  ["Move the selected cards to the next group", "Shift ← →"],
  ["Group, sort, auto-group", "G, S, A"],
  ["Discard, declare", "D, F"],
];

export function terms({ currency, state: { rules } }) {
  const fee = rules.entry_fee ? `${shortMoney(rules.entry_fee, currency)} entry` : "Free";
  return `${fee} · ${rules.seats} players · ${count(rules.deals, "deal")}`;
}

export function activity({ state, free_seats }) {
  return state.phase === "waiting" ? `${count(free_seats, "seat")} free` : "Match under way";
}

export function glimpse({ state }) {
  const places = Array.from({ length: state.rules.seats }, (_, index) =>
    avatar(state.seats[index]?.name),
  );
  return h("div", { class: "row" }, places);
}

export function help({ state: { rules } }) {
  return [
    h(
      "p",
      {},
      "On your turn, draw a card and discard one. To win the deal, put all 13 cards in sequences and sets, then declare with the 14th. You need two sequences, and one must be pure: no joker standing in. Starred cards are jokers.",
    ),
    h(
      "p",
      {},
      `Losers pay their points to the winner in chips: 10 for an ace or a face, and 80 at most. A wrong declaration costs 80. Three missed turns in a row drop you from the deal. The most chips after ${count(rules.deals, "deal")} wins the entry fees, less a ${rules.rake_bp / 100}% rake.`,
    ),
    h("p", {}, "Select cards and press Group, or drag them, or let Auto-group do it."),
    grid(
      { label: "Keys", columns: ["To", "Press"] },
      KEYS.map(([purpose, keys]) => [purpose, h("kbd", {}, keys)]),
    ),
  ];
}
