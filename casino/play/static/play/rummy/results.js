// How deals and matches came out.

import { isMe } from "../api/profile.js";
import { sure } from "../sure.js";
import { cardFace } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { named, t } from "../words.js";

/**
 * A sentence about the player has its own form, since a verb may agree with its subject.
 * @param {Said} key
 * @param {{ player: string | null, name?: string | null }} subject
 * @param {Parameters<typeof t>[1]} [figures]
 */
export function about(key, { player, name }, figures) {
  const subject = { name: name ?? t("rummy.somebody"), ...figures };
  return t(`${key}.${isMe(player) ? "you" : "other"}`, subject);
}

/** @param {Api.GroupLabel} label */
export function groupLabel(label) {
  return h("small", { class: ["label", label] }, t(`rummy.group.${label}`));
}

/** @param {{ result: Api.RummyDealResult | null, status?: Api.DealStatus }} deal */
export function dealOutcome({ result, status }) {
  if (!result?.winner) return status === "void" ? t("rummy.deal_void") : t("rummy.under_way");
  const { name } = sure(result.scores.find((score) => score.player === result.winner));
  const key = result.tiebreaker ? "rummy.won_tiebreaker" : "rummy.won_deal";
  return about(key, { player: result.winner, name }, { number: result.number });
}

/** @param {Api.RummyMatchSummary} match */
export function matchOutcome(match) {
  if (match.winner)
    return about("rummy.won_match", { player: match.winner, name: match.winner_name });
  if (match.status === "void")
    return t("rummy.called_off", { cause: callOff(sure(match.void_cause), match.void_reason) });
  return match.status === "waiting" ? t("rummy.waiting_for_players") : t("rummy.under_way");
}

/**
 * @param {Api.CallOffCause} cause
 * @param {string | null} reason
 */
function callOff(cause, reason) {
  const words = t(`rummy.call_off.${cause}`);
  return reason ? `${words} (${reason})` : words;
}

/**
 * How the player's own deal ended, if they lost it.
 * @param {Api.RummyDeal} deal
 */
export function ownPart({ result }) {
  const score = result?.scores.find(({ player }) => isMe(player));
  if (!score || score.reason === "won") return null;
  return t("rummy.own_loss", {
    how: about(`rummy.lost.${score.reason}`, score),
    count: score.points,
  });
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
    const how = reason === "won" ? "" : about(`rummy.lost.${reason}`, { player, name });
    const where = deal.tiebreaker
      ? t("common.tiebreaker")
      : t("common.deal_number", { number: deal.number });
    return t("rummy.exit", { where, how, count: points });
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
        ? named("rummy.win", result?.ending ?? "declared")
        : reason && t("rummy.score", { reason: t(`rummy.reason.${reason}`), count: points });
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
