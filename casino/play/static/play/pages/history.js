// The player's deals and matches, newest first.

import { money } from "../api/money.js";
import { GAMES } from "../games.js";
import { matchOutcome, ownDrops } from "../rummy/results.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { gain, grid, pagedList } from "../ui/lists.js";
import { netOf, stakeOf } from "../ui/payouts.js";
import { titled, when } from "../ui/words.js";

const LISTS = {
  deals: {
    column: "Deal",
    describe: (deal) => GAMES[deal.game]?.dealOutcome(deal),
    notes: (deal) => [GAMES[deal.game]?.ownPart?.(deal)].filter(Boolean),
  },
  matches: { column: "Match", describe: matchOutcome, notes: (match) => ownDrops(match.deals) },
};

export async function historyPage(view, kind = "deals", signal) {
  const list = h("section", { class: "panel" });
  const present = (items) => records(kind, items);
  await pagedList(list, `me/${kind}`, {
    present,
    empty: `You have played no ${kind} yet.`,
    signal,
  });
  const tab = (name) =>
    h(
      "a",
      { href: `#/history/${name}`, "aria-current": name === kind ? "page" : null },
      titled(name),
    );
  render(
    view,
    heading("History"),
    h("nav", { class: "tabs", "aria-label": "History" }, Object.keys(LISTS).map(tab)),
    list,
  );
}

function records(kind, items) {
  const { column, describe, notes } = LISTS[kind];
  return grid(
    { label: titled(kind), columns: [column, "Staked", "Net"] },
    items.map((item) => {
      const settled =
        item.wagers.length > 0 && item.wagers.every((wager) => wager.status !== "open");
      return [
        [
          h("a", { href: `#/${kind}/${item.id}` }, describe(item) ?? titled(item.status)),
          notes(item).map((note) => h("small", { class: "own-part" }, note)),
          h("small", {}, `${titled(item.game)} · ${when(item.started_at)}`),
        ],
        item.wagers.length ? money(stakeOf(item.wagers), item.currency) : "–",
        settled ? gain(netOf(item.wagers), item.currency) : "–",
      ];
    }),
  );
}
