// A Rummy table in a few words, and its rules in a few more.

import { shortMoney } from "../api/money.js";
import { isMe } from "../api/profile.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { count } from "../ui/words.js";
import { ownDrops } from "./results.js";
import { avatar } from "./seats.js";
import { checkSent } from "./seeding.js";

const KEYS = [
  ["Draw from the closed or open deck", "C, O"],
  ["Move along your hand", "← →"],
  ["Select a card", "Space"],
  ["Move the selected cards to the next group", "Shift ← →"],
  ["Group, sort, auto-group", "G, S, A"],
  ["Discard, declare", "D, F"],
];

/** @param {{ currency: string, state: { rules: Api.RummyRules } }} table */
export function terms({ currency, state: { rules } }) {
  const fee = rules.entry_fee ? `${shortMoney(rules.entry_fee, currency)} entry` : "Free";
  return `${fee} · ${rules.seats} players · ${count(rules.deals, "deal")}`;
}

/** @param {Api.RummyTable | Api.RummyLobbyTable} table */
export function activity({ state, free_seats }) {
  return state.phase === "waiting" ? `${count(free_seats ?? 0, "seat")} free` : "Match under way";
}

/**
 * What a player who is elsewhere should know of their seat.
 * @param {Api.RummyTable} table
 */
export function standing({ state, status }) {
  const seat = state.seats.find(({ player }) => isMe(player));
  const drops = seat && state.match ? ownDrops(state.match.deals) : [];
  if (seat?.out_because === "auto_dropped") drops.push("You missed three turns and got dropped.");
  else if (seat?.missed_turns) drops.push(`You have missed ${count(seat.missed_turns, "turn")}.`);
  return { onTurn: status !== "paused" && isMe(state.turn), warnings: drops };
}

/**
 * The shuffles in use, and those that a seed given now would go into.
 * @param {Api.RummyTable} table
 */
export function shuffles({ state, rules, next_commitments, match_id, tier_id }) {
  /**
   * @param {string[]} commitments
   * @param {number} deals
   */
  const named = (commitments, deals) =>
    commitments
      .slice(0, deals + 1)
      .map((hash, index) => [index < deals ? `Deal ${index + 1}` : "Tiebreaker", hash]);
  const started = state.phase !== "waiting";
  return {
    unit: "match",
    inUse: named(state.commitments, state.rules.deals),
    // At the lobby's tables, the next match is other people's.
    next: tier_id && started ? [] : named(next_commitments, (started ? rules : state.rules).deals),
    findings: started ? checkSent(match_id, state) : [],
  };
}

/** @param {Api.RummyTable | Api.RummyLobbyTable} table */
export function glimpse({ state }) {
  const places = Array.from({ length: state.rules.seats }, (_, index) =>
    avatar(state.seats[index]?.name),
  );
  return h("div", { class: "row" }, places);
}

/** @param {Api.RummyTable} table */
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
