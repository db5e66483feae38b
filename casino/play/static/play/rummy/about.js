// A Rummy table in a few words, and its rules in a few more.

import { shortMoney } from "../api/money.js";
import { isMe } from "../api/profile.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { t } from "../words.js";
import { ownDrops } from "./results.js";
import { avatar } from "./seats.js";
import { checkSent } from "./seeding.js";

const KEYS = [
  [t("rummy.keys.draw"), "C, O"],
  [t("rummy.keys.move"), "← →"],
  [t("rummy.keys.select"), t("rummy.keys.space")],
  [t("rummy.keys.carry"), "Shift ← →"],
  [t("rummy.keys.arrange"), "G, S, A"],
  [t("rummy.keys.finish"), "D, F"],
  [t("rummy.discards.title"), "V"],
];

/** @param {{ currency: string, state: { rules: Api.RummyRules } }} table */
export function terms({ currency, state: { rules } }) {
  const fee = rules.entry_fee
    ? t("rummy.entry", { fee: shortMoney(rules.entry_fee, currency) })
    : t("rummy.free");
  return [
    fee,
    t("count.players", { count: rules.seats }),
    t("count.deals", { count: rules.deals }),
  ].join(" · ");
}

/** @param {Api.RummyTable | Api.RummyLobbyTable} table */
export function activity({ state, free_seats }) {
  return state.phase === "waiting"
    ? t("rummy.seats_free", { count: free_seats ?? 0 })
    : t("rummy.match_under_way");
}

/**
 * What a player who is elsewhere should know of their seat.
 * @param {Api.RummyTable} table
 */
export function standing({ state, status, deal_id }) {
  const seat = state.seats.find(({ player }) => isMe(player));
  const drops = seat && state.match ? ownDrops(state.match.deals) : [];
  if (seat?.out_because === "auto_dropped") drops.push(t("rummy.you_were_dropped"));
  else if (seat?.missed_turns) drops.push(t("rummy.you_missed", { count: seat.missed_turns }));
  const onTurn = status !== "paused" && isMe(state.turn);
  return { onTurn, turn: onTurn && `${deal_id} ${state.turn_number}`, warnings: drops };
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
  const titled = (commitments, deals) =>
    commitments
      .slice(0, deals + 1)
      .map((hash, index) => [
        index < deals ? t("common.deal_number", { number: index + 1 }) : t("common.tiebreaker"),
        hash,
      ]);
  const started = state.phase !== "waiting";
  return {
    unit: "match",
    inUse: titled(state.commitments, state.rules.deals),
    // At the lobby's tables, the next match is other people's.
    next: tier_id && started ? [] : titled(next_commitments, (started ? rules : state.rules).deals),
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
    h("p", {}, t("rummy.help.aim")),
    h("p", {}, t("rummy.help.scoring", { count: rules.deals, percent: rules.rake_bp / 100 })),
    h("p", {}, t("rummy.help.grouping")),
    grid(
      { label: t("rummy.keys.title"), columns: [t("rummy.keys.purpose"), t("rummy.keys.press")] },
      KEYS.map(([purpose, keys]) => [purpose, h("kbd", {}, keys)]),
    ),
  ];
}
