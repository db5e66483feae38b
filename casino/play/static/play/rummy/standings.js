import { isMe } from "../api/profile.js";
import { h } from "../ui/dom.js";
import { grid } from "../ui/lists.js";

/** Each player's rank, their points in every scored deal, and their chips. */
export function standings(match) {
  const deals = match.deals.filter((deal) => deal.winner);
  const points = (deal, player) =>
    deal.winner === player
      ? h("span", { class: "good" }, "Won")
      : (deal.scores.find((score) => score.player === player)?.points ?? "–");
  return grid(
    {
      label: "Standings",
      columns: [
        "Player",
        ...deals.map((deal) => (deal.tiebreaker ? "Tiebreak" : `Deal ${deal.number}`)),
        "Chips",
      ],
    },
    match.standings.map(({ player, name, rank, chips }) => [
      `${rank && deals.length ? `${rank}. ` : ""}${name}${isMe(player) ? " (you)" : ""}`,
      ...deals.map((deal) => points(deal, player)),
      h("b", {}, chips),
    ]),
  );
}
