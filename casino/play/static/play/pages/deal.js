// One deal: its cards, the player's money, and the check of its shuffle.

import { get } from "../api/http.js";
import { shuffleCheck } from "../fairness/panel.js";
import { GAMES } from "../games.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { payoutBreakdown } from "../ui/payouts.js";
import { titled, when } from "../ui/words.js";

export async function dealPage(view, id, signal) {
  const deal = await get(`deals/${id}`, { signal });
  const game = GAMES[deal.game];
  render(
    view,
    heading(`${titled(deal.game)} deal ${deal.number}`),
    h(
      "p",
      { class: "row quiet" },
      `${game?.dealOutcome(deal) ?? titled(deal.status)} · ${when(deal.started_at)}`,
      deal.match_id && h("a", { href: `#/matches/${deal.match_id}` }, "The match"),
      h("a", { href: `#/tables/${deal.table}` }, "The table"),
    ),
    game?.dealCards(deal),
    payoutBreakdown(deal.wagers, "Commission"),
    game && shuffleCheck(deal, game, signal),
  );
}
