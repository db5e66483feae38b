import { isMe } from "../api/profile.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";
import { t } from "../words.js";
import { exits } from "./results.js";

/**
 * Each player's rank, points in every scored deal and chips, then who went out and why.
 * @param {Api.RummyMatchSummary} match
 */
export function standings(match) {
  const deals = match.deals.filter((deal) => deal.winner);
  /**
   * @param {Api.RummyDealResult} deal
   * @param {string} player
   */
  const points = (deal, player) =>
    deal.winner === player
      ? h("span", { class: "good" }, t("rummy.won"))
      : (deal.scores.find((score) => score.player === player)?.points ?? "–");
  const table = grid(
    {
      label: t("common.standings"),
      columns: [
        t("rummy.player"),
        ...deals.map((deal) =>
          deal.tiebreaker ? t("rummy.tiebreak") : t("common.deal_number", { number: deal.number }),
        ),
        t("common.chips"),
      ],
    },
    match.standings.map(({ player, name, rank, chips }) => [
      `${rank && deals.length ? `${rank}. ` : ""}${isMe(player) ? t("rummy.own_name", { name }) : name}`,
      ...deals.map((deal) => points(deal, player)),
      h("b", {}, chips),
    ]),
  );
  return [table, exits(deals).map(({ text }) => h("p", { class: "quiet exit" }, text))];
}
