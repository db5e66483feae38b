// How deals and matches came out.

import { isMe } from "../api/profile.js";
import { sure } from "../sure.js";
import { cardFace } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";

export const SCORE_REASONS = {
  won: "Winner",
  hand: "Hand",
  dropped: "Dropped",
  auto_dropped: "Missed three turns",
  wrong_declaration: "Wrong declaration",
};

// A winning hand that is not a valid declaration needs explaining.
/** @type {Record<string, string>} */
const WINS = {
  last_player: "Winner: the last player left",
  max_turns: "Winner: fewest points when the turns ran out",
};

/** @type {Record<string, string>} */
const LOSSES = {
  hand: "lost",
  dropped: "dropped out",
  auto_dropped: "missed three turns and got dropped",
  wrong_declaration: "declared wrongly",
};

export const CALL_OFFS = {
  left: "the seat was given up",
  released: "the house released the seat",
  waited_too_long: "the table did not fill in time",
  table_closed: "the table closed",
  nobody_moved: "nobody moved",
  voided: "a manager voided it",
};

const GROUP_LABELS = {
  pure_sequence: "Pure sequence",
  impure_sequence: "Sequence",
  set: "Set",
  jokers: "Jokers",
  invalid: "No group",
};

/** @param {Api.GroupLabel} label */
export function groupLabel(label) {
  return h("small", { class: ["label", label] }, GROUP_LABELS[label]);
}

/** @param {{ result: Api.RummyDealResult | null, status?: Api.DealStatus }} deal */
export function dealOutcome({ result, status }) {
  if (!result?.winner) return status === "void" ? "Void: the match was called off" : "Under way";
  const { name } = sure(result.scores.find((score) => score.player === result.winner));
  return `${isMe(result.winner) ? "You" : name} won ${result.tiebreaker ? "the tiebreaker" : `deal ${result.number}`}`;
}

/** @param {Api.RummyMatchSummary} match */
export function matchOutcome(match) {
  if (match.winner) return `${isMe(match.winner) ? "You" : match.winner_name} won the match`;
  if (match.status === "void")
    return `Called off: ${callOff(sure(match.void_cause), match.void_reason)}`;
  return match.status === "waiting" ? "Waiting for players" : "Under way";
}

/**
 * @param {Api.CallOffCause} cause
 * @param {string | null} reason
 */
function callOff(cause, reason) {
  return reason ? `${CALL_OFFS[cause]} (${reason})` : CALL_OFFS[cause];
}

/**
 * How the player's own deal ended, if they lost it.
 * @param {Api.RummyDeal} deal
 */
export function ownPart({ result }) {
  const score = result?.scores.find(({ player }) => isMe(player));
  if (!score || score.reason === "won") return null;
  return `You ${LOSSES[score.reason]}: ${count(score.points, "point")}`;
}

/**
 * A sentence for each time that somebody went out of one of these deals before its end.
 * @param {Api.RummyDealResult[]} deals
 */
export function exits(deals) {
  /**
   * @param {Api.RummyDealResult} deal
   * @param {Api.Score} score
   */
  const sentence = (deal, { player, name, reason, points }) => {
    const subject = isMe(player) ? "You" : name;
    const where = deal.tiebreaker ? "Tiebreaker" : `Deal ${deal.number}`;
    return `${where}: ${subject} ${LOSSES[reason]}, for ${count(points, "point")}.`;
  };
  return deals.flatMap((deal) =>
    deal.scores
      .filter(({ reason }) => reason !== "won" && reason !== "hand")
      .map((score) => ({ ...score, text: sentence(deal, score) })),
  );
}

/**
 * The deals that the player was put out of, perhaps without having seen it.
 * @param {Api.RummyDealResult[]} deals
 */
export function ownDrops(deals) {
  const own = exits(deals).filter(
    ({ player, reason }) => isMe(player) && reason === "auto_dropped",
  );
  return own.map(({ text }) => text);
}

/**
 * How a match of the player's came out, for one who may not have seen it end.
 * @param {Api.RummyMatch} match
 */
export function ownEnding(match) {
  return [
    h("a", { href: `#/matches/${match.id}` }, matchOutcome(match)),
    ownDrops(match.deals).map((text) => h("p", {}, text)),
  ];
}

/** @param {Api.RummyDeal} deal */
export function dealCards({ result, cards }) {
  return (cards || result?.winner) && h("div", { class: "felt rummy" }, showdown(result, cards));
}

/**
 * Every score, with the hands if the viewer may see them.
 * @param {Api.RummyDealResult | null} result
 * @param {Pick<Api.RummyDealCards, "hands" | "wild_rank"> | null} cards
 */
export function showdown(result, cards) {
  const players = result?.winner ? result.scores : (cards?.hands ?? []);
  /** @param {Pick<Api.Score, "player" | "name" | "points"> & Partial<Api.Score>} score */
  const row = ({ player, name, reason, points }) => {
    const hand = cards?.hands.find((one) => one.player === player);
    const score =
      reason === "won"
        ? (WINS[result?.ending ?? "declared"] ?? SCORE_REASONS.won)
        : reason && `${SCORE_REASONS[reason]}: ${count(points, "point")}`;
    return h(
      "li",
      { class: reason === "won" && "won" },
      h("p", {}, h("b", {}, name), " ", score),
      cards && hand && shownHand(hand, cards.wild_rank),
    );
  };
  return h("ul", { class: "showdown" }, players.map(row));
}

/**
 * @param {Api.ShownHand} hand
 * @param {string} wildRank
 */
function shownHand({ groups, labels, ungrouped }, wildRank) {
  /**
   * @param {string[]} cards
   * @param {Api.GroupLabel} label
   */
  const meld = (cards, label) =>
    h(
      "div",
      { class: "meld" },
      h(
        "div",
        { class: "fan" },
        cards.map((card) => cardFace(card, { wildRank })),
      ),
      groupLabel(label),
    );
  return h(
    "div",
    { class: "hand" },
    groups.map((group, index) => meld(group, labels[index])),
    ungrouped.length > 0 && meld(ungrouped, "invalid"),
  );
}
