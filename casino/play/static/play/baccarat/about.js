// A Baccarat table in a few words, and its rules in a few more.

import { shortMoney } from "../api/money.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { count, titled } from "../ui/words.js";
import { linesOf } from "./payouts.js";
import { bigRoad } from "./scoreboards.js";
import { odds, price, spotsOf } from "./spots.js";

const ACTIVITIES = {
  betting: "Taking wagers",
  dealing: "Dealing",
  interval: "Dealing",
  idle: "Waiting for the dealer",
};

/** @param {Api.BaccaratTable | Api.BaccaratLobbyTable} table */
export function terms({ stake, currency, state: { rules } }) {
  const dealing = rules.dealing === "dealer" ? "live dealer" : count(rules.decks, "deck");
  return `${shortMoney(stake, currency)} to ${shortMoney(rules.max_stake, currency)} · ${dealing}`;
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
  const now = resting ? "Resting until somebody bets" : ACTIVITIES[table.state.phase];
  return deals === null ? now : `${now} · ${count(deals, "deal")}`;
}

/**
 * The shuffle in use, and the one that a seed given now would go into.
 * @param {Api.BaccaratTable} table
 */
export function shuffles({ state: { shoe }, next_commitment }) {
  return {
    unit: "shoe",
    inUse: shoe?.in_use && shoe.commitment ? [[`Shoe ${shoe.number}`, shoe.commitment]] : [],
    next: [[`Shoe ${(shoe?.number ?? 0) + 1}`, next_commitment]],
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

/** @param {Api.BaccaratTable} table */
export function help({ currency, state: { rules } }) {
  /** @param {SpotTerms} terms */
  const row = ({ spot, key }) => [titled(spot), odds(spot, rules), h("kbd", {}, key)];
  /** @param {SpotTerms} terms */
  const inFull = ({ spot }) => {
    const lines = linesOf(spot, rules).map((line) => [line.words, price(line)]);
    return grid({ label: titled(spot), columns: [titled(spot), "Pays"] }, lines);
  };
  const spots = spotsOf(rules);
  return [
    h(
      "p",
      {},
      "Back the hand that ends nearer nine. An ace is 1, tens and faces are 0, and a total drops its tens digit. Third cards are drawn by fixed rules.",
    ),
    h(
      "p",
      {},
      "Pick a chip, then press a spot. On a tie, stakes on Player and Banker come back. A pair is a hand's first two cards.",
    ),
    rules.tableau === "inverted" &&
      h(
        "p",
        {},
        "This table uses the inverted tableau: on 4, 5 and 6, Banker's third card follows other rules than usual.",
      ),
    grid({ label: "Spots", columns: ["Spot", "Pays", "Key"] }, spots.map(row)),
    spots
      .filter(
        ({ spot, is_side_bet }) =>
          is_side_bet || linesOf(spot, rules).some((line) => line.on_cloth),
      )
      .map(inFull),
    rules.side_bets_until_deal !== null &&
      h(
        "p",
        {},
        `Pairs and side bets are taken on the first ${count(rules.side_bets_until_deal, "deal")} of a shoe.`,
      ),
    rules.max_exposure !== null &&
      h(
        "p",
        {},
        `One deal pays at most ${shortMoney(rules.max_exposure, currency)} in wins, to all players together. A wager that could pass that is refused; one that is taken is paid in full.`,
      ),
    h(
      "p",
      {},
      `Each spot but Player and Banker takes up to ${shortMoney(rules.max_side_stake, currency)}. Keys 1 to 5 pick a chip; U undoes the last press, C clears, and R brings each spot up to your last stake on it.`,
    ),
  ];
}
