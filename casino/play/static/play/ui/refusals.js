// Whatever has gone wrong, in a player's words.
//
// A refusal's `detail` is also read by staff and by programmers. Most are fit for a player once
// their money is rewritten. Those that are not are told here, by their code.

import { ApiError } from "../api/http.js";
import { withOwnMoney } from "../api/money.js";
import { count, inSymbols, titled } from "./words.js";

/** @import { Problem } from "../api/http.js" */

const OUR_FAULT = "Something went wrong on our side. Check the result before you try again.";
const BUSY = "The server is busy, so nothing was done. Try again in a moment.";
const SIGNED_OUT = "Your sign-in has ended. Sign in again to carry on.";

/** @type {Record<string, string | ((problem: Problem, error: ApiError) => string | Nothing)>} */
const SAYINGS = {
  betting_closed: "Betting is closed until the next deal.",
  card_not_held: ({ detail }) => inSymbols(detail),
  database_unavailable: OUR_FAULT,
  exclusion_cannot_be_shortened: "You are on a longer break already, which cannot be shortened.",
  invalid_token: SIGNED_OUT,
  lobby_full: "The lobby is full just now, so no fee was taken. Try again in a minute.",
  max_value: ({ attr }) => attr === "amount" && "That amount is too large.",
  min_value: ({ attr }) => attr === "amount" && "Enter an amount above zero.",
  not_authenticated: SIGNED_OUT,
  not_found: "That could not be found. It may have ended, or the link may be wrong.",
  overloaded: BUSY,
  // With a field, it is about registering, and must not say why.
  player_excluded: ({ attr }) =>
    !attr && "You are on a break, so you cannot play. Account shows how long it lasts.",
  side_bets_stopped: "Pairs and side bets have stopped until the next shoe.",
  spot_not_offered: "This table does not offer that spot in this shoe.",
  stake_above_maximum: namingSpots,
  stake_below_minimum: namingSpots,
  stake_off_step: namingSpots,
  table_closed: "This table is closed.",
  table_closing: "This table is closing.",
  table_limit_reached: namingSpots,
  table_paused: "This table is paused. Try again when play resumes.",
  throttled: (_, { retryAfterMs }) =>
    `Too many tries. Try again in ${count(Math.ceil(retryAfterMs / 60_000) || 1, "minute")}.`,
  token_expired: SIGNED_OUT,
  unknown_wager: "That wager is not on the table.",
  verification_required: ({ detail }) => detail.replace("A player's", "Your"),
  wrong_commitment: "Your seed was for another shuffle, so it was not used.",
  wrong_status: "It is too late to cancel this withdrawal.",
};

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) return "Something went wrong on this page. Reload it.";
  const otherwise = error.status >= 500 ? () => OUR_FAULT : namingField;
  /** @param {Problem} problem */
  const say = (problem) => {
    const saying = SAYINGS[problem.code];
    return (typeof saying === "function" ? saying(problem, error) : saying) || otherwise(problem);
  };
  return withOwnMoney(error.problems.map(say).join(" "));
}

/** @param {Problem} problem */
function namingSpots({ detail }) {
  return detail.replace(/(?<= on )[a-z_]+/g, titled);
}

/**
 * "display_name must have…" is "Display name must have…".
 * @param {Problem} problem
 */
function namingField({ detail, attr }) {
  return attr && detail.startsWith(`${attr} `) ? detail.replace(attr, titled) : detail;
}
