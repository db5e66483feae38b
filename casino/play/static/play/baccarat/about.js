// A Baccarat table in a few words, and its rules in a few more.

import { shortMoney } from "../api/money.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { named, t } from "../words.js";
import { inCurrency, leastStake } from "./currency.js";
import { linesOf } from "./payouts.js";
import { bigRoad } from "./scoreboards.js";
import { odds, payWords, price, spotsOf } from "./spots.js";

/**
 * @param {Api.BaccaratTable | Api.BaccaratLobbyTable} table
 * @param {string} currency
 */
export function terms({ state: { rules } }, currency) {
  const limits = rules.currencies?.[currency] ?? rules;
  const dealing =
    rules.dealing === "dealer"
      ? t("baccarat.live_dealer")
      : t("count.decks", { count: rules.decks });
  return t("baccarat.terms", {
    least: shortMoney(leastStake(limits), currency),
    most: shortMoney(limits.max_stake, currency),
    dealing,
  });
}

/**
 * Betting is open, and its clock waits for the first wager. A pause stops the clock too.
 * @param {Api.BaccaratTable} table
 */
export function isResting({ state, status, deadline }) {
  return state.phase === "betting" && status === "open" && !deadline;
}

/** @param {Api.BaccaratTable | Api.BaccaratLobbyTable} table */
export function activity(table) {
  const [resting, deals] =
    "deadline" in table
      ? [isResting(table), table.state.shoe?.deals ?? null]
      : [table.state.is_resting, table.state.deals];
  const now = named("baccarat.activity", resting ? "resting" : table.state.phase);
  return deals === null ? now : `${now} · ${t("count.deals", { count: deals })}`;
}

/**
 * The shuffle in use, and the one that a seed given now would go into.
 * @param {Api.BaccaratTable} table
 */
export function shuffles({ state: { shoe }, next_commitment }) {
  return {
    unit: "shoe",
    inUse:
      shoe?.in_use && shoe.commitment
        ? [[t("common.shoe_number", { number: shoe.number }), shoe.commitment]]
        : [],
    next: [[t("common.shoe_number", { number: (shoe?.number ?? 0) + 1 }), next_commitment]],
  };
}

/** @param {Api.BaccaratTable | Api.BaccaratLobbyTable} table */
export function glimpse({ state }) {
  if ("scoreboards" in state) return bigRoad(state.scoreboards, 24);
  // The lobby's cells lack the pairs, which are too small to see on a tile.
  const cells = state.big_road.map(([column, row, winner, ties]) => ({
    column,
    row,
    winner,
    ties,
  }));
  return bigRoad(/** @type {Api.Scoreboards} */ ({ big_road: { cells } }), 24);
}

/**
 * @param {Api.BaccaratTable} table
 * @param {string} currency
 */
export function help(table, currency) {
  const { rules } = inCurrency(table, currency).state;
  /** @param {SpotTerms} terms */
  const row = ({ spot, key }) => [named("spot", spot), odds(spot, rules), h("kbd", {}, key)];
  /** @param {SpotTerms} terms */
  const inFull = ({ spot }) => {
    const lines = linesOf(spot, rules).map((line) => [payWords(line.words), price(line)]);
    return grid(
      { label: named("spot", spot), columns: [named("spot", spot), t("baccarat.pays")] },
      lines,
    );
  };
  const spots = spotsOf(rules);
  return [
    h("p", {}, t("baccarat.help.aim")),
    h("p", {}, t("baccarat.help.betting")),
    rules.tableau === "inverted" && h("p", {}, t("baccarat.help.inverted")),
    grid(
      {
        label: t("baccarat.spots"),
        columns: [t("baccarat.spot"), t("baccarat.pays"), t("baccarat.key")],
      },
      spots.map(row),
    ),
    spots
      .filter(
        ({ spot, is_side_bet }) =>
          is_side_bet || linesOf(spot, rules).some((line) => line.on_cloth),
      )
      .map(inFull),
    rules.side_bets_until_deal !== null &&
      h("p", {}, t("baccarat.help.side_bets", { count: rules.side_bets_until_deal })),
    rules.max_exposure !== null &&
      h("p", {}, t("baccarat.help.exposure", { most: shortMoney(rules.max_exposure, currency) })),
    h("p", {}, t("baccarat.help.keys", { most: shortMoney(rules.max_side_stake, currency) })),
  ];
}
