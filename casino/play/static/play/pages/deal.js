// One deal: its cards, the player's money, their receipt and the check of its shuffle.

import { get } from "../api/http.js";
import { isMe } from "../api/profile.js";
import { shuffleCheck } from "../fairness/panel.js";
import { receiptPanel } from "../fairness/receipt/panel.js";
import { GAMES } from "../games.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { payoutBreakdown } from "../ui/payouts.js";
import { backButton } from "../ui/place.js";
import { named, t, when } from "../words.js";

/**
 * @param {HTMLElement} view
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function dealPage(view, id, signal) {
  const deal = await get(`deals/${id}`, { signal });
  const game = GAMES[deal.game];
  const played =
    deal.wagers.length > 0 ||
    (deal.game === "rummy" && deal.cards?.hands.some(({ player }) => isMe(player)));
  render(
    view,
    backButton(),
    heading(t("record.deal_title", { game: named("game", deal.game), number: deal.number })),
    h(
      "p",
      { class: "row quiet" },
      `${game?.dealOutcome(deal) ?? named("status", deal.status)} · ${when(deal.started_at)}`,
      deal.match_id && h("a", { href: `#/matches/${deal.match_id}` }, t("record.the_match")),
      h("a", { href: `#/tables/${deal.table}` }, t("common.the_table")),
      h("a", { href: `#/complaints/${deal.id}` }, t("record.complain")),
    ),
    game?.dealCards(deal),
    payoutBreakdown(deal.wagers, t("payouts.commission")),
    played && deal.status !== "running" && receiptPanel(deal, signal),
    game && shuffleCheck(deal, game, signal),
  );
}
