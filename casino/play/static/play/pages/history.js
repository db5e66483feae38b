// The player's deals and matches, newest first.

import { byCurrency, money } from "../api/money.js";
import { GAMES } from "../games.js";
import { matchOutcome, ownDrops } from "../rummy/results.js";
import { choice, field, fieldsOf } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { gain, grid, pagedList } from "../ui/lists.js";
import { netOf, stakeOf } from "../ui/payouts.js";
import { named, t, when } from "../words.js";

const KINDS = ["deals", "matches"];
const DAY = /^[1-9]\d{3}-\d\d-\d\d$/; // a year that is half typed begins with 0

/**
 * The filters are in the address, as in `#/history/deals?game=rummy&from=2026-03-17`.
 * @param {HTMLElement} view
 * @param {string | undefined} tab
 * @param {AbortSignal} signal
 */
export async function historyPage(view, tab, signal) {
  const kind = tab ?? "deals";
  const list = h("section", { class: "panel", "aria-label": named("history.tab", kind) });
  const tabs = h("nav", { class: "tabs", "aria-label": t("nav.history") });
  const chosen = new URLSearchParams(location.hash.split("?")[1]);
  const filters = filterForm(kind, chosen, draw);

  async function draw() {
    const fields = fieldsOf(filters);
    const set = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
    /** @param {string} name */
    const address = (name) => `#/history/${name}${set && `?${set}`}`;
    if (set || location.hash.includes("?")) history.replaceState(history.state, "", address(kind));
    /** @param {string} name */
    const link = (name) =>
      h(
        "a",
        { href: address(name), "aria-current": name === kind ? "page" : null },
        named("history.tab", name),
      );
    render(tabs, KINDS.map(link));
    const query = queryOf(fields);
    const options = { empty: set ? t("history.none_fit") : named("history.none", kind), signal };
    if (kind === "deals")
      await pagedList(list, `me/deals?${query}`, { present: deals, ...options });
    else await pagedList(list, `me/matches?${query}`, { present: matches, ...options });
  }

  await draw();
  render(view, heading(t("nav.history")), tabs, filters, list);
}

/**
 * @param {string} kind
 * @param {URLSearchParams} chosen
 * @param {() => unknown} onchange
 */
function filterForm(kind, chosen, onchange) {
  const games = Object.keys(GAMES).map((name) => [name, named("game", name)]);
  /** @param {string} name */
  const day = (name) => ({ name, type: "date", max: "9998-12-31", value: chosen.get(name) });
  return h(
    "form",
    {
      class: "filters dates",
      "aria-label": t("lobby.filters"),
      onchange,
      onsubmit: (event) => event.preventDefault(),
    },
    kind === "deals" &&
      choice(
        t("common.game"),
        { name: "game" },
        [["", t("common.all")], ...games],
        chosen.get("game"),
      ),
    field(t("history.from"), day("from")),
    field(t("history.to"), day("to")),
  );
}

/**
 * Days are the device's own, and both ends count.
 * @param {Fields} fields
 */
function queryOf({ game, from, to }) {
  /**
   * @param {string} day
   * @param {number} daysLater
   */
  const midnight = (day, daysLater) => {
    const time = new Date(`${day}T00:00`);
    time.setDate(time.getDate() + daysLater);
    return time.toISOString();
  };
  return String(
    new URLSearchParams({
      ...(game && { game }),
      ...(DAY.test(from) && { since: midnight(from, 0) }),
      ...(DAY.test(to) && { until: midnight(to, 1) }),
    }),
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
function row({ game, status, started_at, wagers }, href, outcome, notes) {
  const settled = wagers.length > 0 && wagers.every((wager) => wager.status !== "open");
  /** @param {(wagers: Api.Wager[], currency: string) => Child} figure */
  const each = (figure) =>
    byCurrency(wagers).map(([currency, some]) => h("div", {}, figure(some, currency)));
  return [
    [
      h("a", { href }, outcome ?? named("status", status)),
      notes.map((note) => note && h("small", { class: "own-part" }, note)),
      h("small", {}, `${named("game", game)} · ${when(started_at)}`),
    ],
    wagers.length ? each((some, currency) => money(stakeOf(some), currency)) : "–",
    settled ? each((some, currency) => gain(netOf(some), currency)) : "–",
  ];
}
