// A Baccarat table in a few words, and its rules in a few more.

import { shortMoney } from "../api/money.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { count, titled } from "../ui/words.js";
import { bigRoad } from "./scoreboards.js";
import { SPOTS, odds } from "./spots.js";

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
  const boards = "big_road" in state ? { big_road: { cells: state.big_road } } : state.scoreboards;
  // The lobby's cells lack only the pairs, which are too small to see on a tile.
  return bigRoad(/** @type {Api.Scoreboards} */ (boards), 24);
}

/** @param {Api.BaccaratTable} table */
export function help({ currency, state: { rules } }) {
  /** @param {(typeof SPOTS)[number]} place */
  const row = ({ spot, shortcut }) => [titled(spot), odds(spot, rules), h("kbd", {}, shortcut)];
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
    grid({ label: "Spots", columns: ["Spot", "Pays", "Key"] }, SPOTS.map(row)),
    h(
      "p",
      {},
      `The tie and each pair take up to ${shortMoney(rules.max_side_stake, currency)}. Keys 1 to 5 pick a chip; U undoes the last press, C clears, and R brings each spot up to your last stake on it.`,
    ),
  ];
}
