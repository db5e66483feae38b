// How deals and matches came out.

import { isMe } from "../api/profile.js";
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

export const CALL_OFFS = {
  left: "the seat was given up",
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

export function groupLabel(label) {
  return h("small", { class: ["label", label] }, GROUP_LABELS[label]);
}

export function dealOutcome({ result, status }) {
  if (!result?.winner) return status === "void" ? "Void" : "Under way";
  const { name } = result.scores.find((score) => score.player === result.winner);
  return `${isMe(result.winner) ? "You" : name} won ${result.tiebreaker ? "the tiebreaker" : `deal ${result.number}`}`;
}

export function matchOutcome(match) {
  if (match.winner) return `${isMe(match.winner) ? "You" : match.winner_name} won the match`;
  return match.status === "void" ? `Called off: ${CALL_OFFS[match.void_cause]}` : "Under way";
}

export function dealCards({ result, cards }) {
  return (cards || result?.winner) && h("div", { class: "felt rummy" }, showdown(result, cards));
}

/** Every score, with the hands if the viewer may see them. */
export function showdown(result, cards) {
  const players = result?.winner ? result.scores : (cards?.hands ?? []);
  const row = ({ player, name, reason, points }) => {
    const hand = cards?.hands.find((one) => one.player === player);
    const score =
      reason === "won"
        ? SCORE_REASONS.won
        : reason && `${SCORE_REASONS[reason]}: ${count(points, "point")}`;
    return h(
      "li",
      { class: reason === "won" && "won" },
      h("p", {}, h("b", {}, name), " ", score),
      hand && shownHand(hand, cards.wild_rank),
    );
  };
  return h("ul", { class: "showdown" }, players.map(row));
}

function shownHand({ groups, labels, ungrouped }, wildRank) {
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
