// The player's deals and matches, newest first.

import { money } from "../api/money.js";
import { GAMES } from "../games.js";
import { matchOutcome, ownDrops } from "../rummy/results.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { gain, grid, pagedList } from "../ui/lists.js";
import { netOf, stakeOf } from "../ui/payouts.js";
import { named, t, when } from "../words.js";

const KINDS = ["deals", "matches"];

/**
 * @param {HTMLElement} view
 * @param {string | undefined} tab
 * @param {AbortSignal} signal
 */
export async function historyPage(view, tab, signal) {
  const kind = tab ?? "deals";
  const list = h("section", { class: "panel" });
  const options = { empty: named("history.none", kind), signal };
  if (kind === "deals") await pagedList(list, "me/deals", { present: deals, ...options });
  else await pagedList(list, "me/matches", { present: matches, ...options });
  /** @param {string} name */
  const link = (name) =>
    h(
      "a",
      { href: `#/history/${name}`, "aria-current": name === kind ? "page" : null },
      named("history.tab", name),
    );
  render(
    view,
    heading(t("nav.history")),
    h("nav", { class: "tabs", "aria-label": t("nav.history") }, KINDS.map(link)),
    list,
  );
}

/** @param {Api.Deal[]} items */
function deals(items) {
  const rows = items.map((deal) => {
    const game = GAMES[deal.game];
    return row(deal, `#/deals/${deal.id}`, game?.dealOutcome(deal), [game?.ownPart?.(deal)]);
  });
  return grid(
    {
      label: t("history.tab.deals"),
      columns: [t("history.deal"), t("history.staked"), t("common.net")],
    },
    rows,
  );
}

/** @param {Api.RummyMatch[]} items */
function matches(items) {
  const rows = items.map((match) =>
    row(match, `#/matches/${match.id}`, matchOutcome(match), ownDrops(match.deals)),
  );
  return grid(
    {
      label: t("history.tab.matches"),
      columns: [t("history.match"), t("history.staked"), t("common.net")],
    },
    rows,
  );
}

/**
 * @param {Api.Deal | Api.RummyMatch} record
 * @param {string} href
 * @param {string | null} outcome
 * @param {Child[]} notes
 */
function row({ game, status, started_at, wagers, currency }, href, outcome, notes) {
  const settled = wagers.length > 0 && wagers.every((wager) => wager.status !== "open");
  return [
    [
      h("a", { href }, outcome ?? named("status", status)),
      notes.map((note) => note && h("small", { class: "own-part" }, note)),
      h("small", {}, `${named("game", game)} · ${when(started_at)}`),
    ],
    wagers.length ? money(stakeOf(wagers), currency) : "–",
    settled ? gain(netOf(wagers), currency) : "–",
  ];
}
