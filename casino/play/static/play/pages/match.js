// One match: its standings, its deals and the player's money.

import { get } from "../api/http.js";
import { money } from "../api/money.js";
import { dealOutcome, matchOutcome } from "../rummy/results.js";
import { standings } from "../rummy/standings.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { payoutBreakdown } from "../ui/payouts.js";
import { backButton } from "../ui/place.js";
import { t, when } from "../words.js";

/**
 * @param {HTMLElement} view
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function matchPage(view, id, signal) {
  const match = await get(`matches/${id}`, { signal });
  const { currency } = match;
  /** @param {Api.RummyDealResult} result */
  const dealLink = (result) =>
    h("li", {}, h("a", { href: `#/deals/${result.id}` }, dealOutcome({ ...result, result })));
  render(
    view,
    backButton(),
    heading(t("record.match_title")),
    h(
      "p",
      { class: "row quiet" },
      `${matchOutcome(match)} · ${when(match.started_at)}`,
      h("a", { href: `#/tables/${match.table}` }, t("common.the_table")),
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, t("common.standings")),
      standings(match),
      match.winner &&
        h(
          "p",
          {},
          t("record.prize", {
            prize: money(match.prize, currency),
            rake: money(match.rake, currency),
          }),
        ),
    ),
    payoutBreakdown(match.wagers ?? [], t("payouts.rake")),
    match.deals.length > 0 &&
      h(
        "section",
        { class: "panel" },
        h("h2", {}, t("record.deals")),
        h("ol", {}, match.deals.map(dealLink)),
      ),
  );
}
