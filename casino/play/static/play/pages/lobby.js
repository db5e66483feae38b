// The player's own tables, Rummy's tiers, then the fixed tables, filtered.

import { msUntil } from "../api/clock.js";
import { isDemo } from "../api/demo.js";
import { get } from "../api/http.js";
import { minorUnits } from "../api/money.js";
import { ownTables, readOwnTables } from "../api/own-tables.js";
import { keepReading } from "../api/polling.js";
import { profile, refreshProfile } from "../api/profile.js";
import {
  choicesAt,
  currenciesOf,
  currencyAt,
  keepCurrency,
  onlyCurrency,
} from "../api/table-currency.js";
import { GAMES } from "../games.js";
import { ownDrops, ownEnding } from "../rummy/results.js";
import { sure } from "../sure.js";
import { choice, field, fieldsOf, inputOf } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { pagedList } from "../ui/lists.js";
import { here } from "../ui/place.js";
import { listed, named, t } from "../words.js";
import { botInvitation } from "./bot-invitation.js";
import { answerNotice } from "./complaints.js";
import { breakNotice } from "./exclusion.js";
import { playMoneyOffer } from "./play-money.js";
import { shownHere, turnClock } from "./reminders.js";
import { tiersSection } from "./tiers.js";
import { unpaidNotice } from "./withdrawals.js";

const PAGE_SIZE = 48;
const REFRESH_MS = 10_000;
const RECENT_MS = 24 * 3600 * 1000;

/**
 * @param {HTMLElement} view
 * @param {string} _
 * @param {AbortSignal} signal
 */
export async function lobbyPage(view, _, signal) {
  shownHere(() => true, signal);
  const [demo] = await Promise.all([isDemo(), refreshProfile()]);
  const title = h("div", { role: "status" });
  const [mine, last] = [h("section"), h("section")];
  const all = h("section", { "aria-label": t("lobby.tables") });
  const filters = filterForm(async () => {
    path = queryOf(filters);
    here().filters = fieldsOf(filters);
    await drawAll();
  });
  for (const [name, value] of Object.entries(here().filters)) {
    const input = inputOf(filters, name);
    if (input) input.value = value;
  }
  let path = queryOf(filters);
  /** @type {string | null} */
  let playingAt = null;
  let drawing = new AbortController();

  function drawAll() {
    drawing.abort();
    drawing = new AbortController();
    /** @param {(Api.Table | Api.LobbyTable)[]} tables */
    const present = (tables) => tiles(tables, fieldsOf(filters).currency);
    const options = { present, empty: t("lobby.none") };
    return pagedList(all, path, { ...options, signal: AbortSignal.any([signal, drawing.signal]) });
  }

  async function drawMine() {
    const results = ownTables.value;
    render(mine, results.length > 0 && [h("h2", {}, t("lobby.own_tables")), tiles(results)]);
    const onTurn = results.some((table) => standingAt(table).onTurn);
    render(title, heading(onTurn ? t("lobby.your_turn") : t("nav.lobby")));
    const ids = results.map(({ id }) => id).join();
    const changed = ids !== playingAt;
    playingAt = ids;
    if (changed) await drawLastMatch();
  }

  async function drawLastMatch() {
    const { results } = await get("me/matches?limit=1", { signal });
    render(last, results.filter(needsExplaining).map(lastMatch));
  }

  const notices = Promise.all(
    [breakNotice, answerNotice, unpaidNotice, playMoneyOffer].map((notice) => notice(signal)),
  );
  const own = readOwnTables(signal).then(drawMine);
  const [news, tiers] = await Promise.all([notices, tiersSection(signal), drawAll(), own]);
  const fixed = [h("h2", {}, t("lobby.tables")), filters, all];
  render(view, title, news, mine, last, tiers, demo && botInvitation(), fixed);

  // Reading again starts from the first page, so a longer list is left as it is.
  const firstPageOnly = () => all.querySelectorAll(".tile").length <= PAGE_SIZE;
  // The browser sends the last ETag, so an unchanged list costs a 304.
  keepReading(() => firstPageOnly() && drawAll(), REFRESH_MS, signal);
  ownTables.watch(drawMine, signal);
  await drawMine();
}

/**
 * @param {Api.Table} table
 * @returns {SeatNews}
 */
function standingAt(table) {
  return GAMES[table.game]?.standing?.(table) ?? {};
}

/**
 * Whether it has lately ended in a way that the player did not choose, and may not have seen.
 * @param {Api.RummyMatch} match
 */
function needsExplaining(match) {
  const calledOff = match.status === "void" && match.void_cause !== "left";
  const recent = match.ended_at && -msUntil(match.ended_at) < RECENT_MS;
  const stayed = match.wagers.some(({ status }) => status !== "cancelled");
  return recent && stayed && (calledOff || ownDrops(match.deals).length > 0);
}

/** @param {Api.RummyMatch} match */
function lastMatch(match) {
  return h("div", { class: "panel" }, h("h2", {}, t("lobby.last_match")), ownEnding(match));
}

/** @param {() => void} onchange */
function filterForm(onchange) {
  const games = Object.keys(GAMES).map((name) => [name, named("game", name)]);
  const held = sure(profile.value).wallets.map(({ currency }) => [currency, currency]);
  const only = onlyCurrency();
  const currencies = only ? [[only, only]] : [["", t("common.all")], ...held];
  /** @param {string} name */
  const stake = (name) => ({
    name,
    inputmode: "decimal",
    autocomplete: "off",
    placeholder: t("common.any"),
  });
  return h(
    "form",
    {
      class: "filters",
      "aria-label": t("lobby.filters"),
      onchange,
      onsubmit: (event) => event.preventDefault(),
    },
    choice(t("common.game"), { name: "game" }, [["", t("common.all")], ...games]),
    choice(t("lobby.seats"), { name: "free_seats" }, [
      ["", t("common.any")],
      ["1", t("lobby.free_seats")],
    ]),
    (only || held.length > 0) && [
      choice(t("common.currency"), { name: "currency" }, currencies),
      field(t("lobby.stake_from"), stake("min_stake")),
      field(t("lobby.stake_to"), stake("max_stake")),
    ],
  );
}

/**
 * @param {HTMLFormElement} filters
 * @returns {`tables?${string}`}
 */
function queryOf(filters) {
  const query = new URLSearchParams({ view: "lobby", status: "open", limit: String(PAGE_SIZE) });
  const stakes = ["min_stake", "max_stake"].filter((name) => inputOf(filters, name)?.value);
  // A stake means nothing without a currency.
  if (stakes.length)
    sure(inputOf(filters, "currency")).value ||= sure(profile.value).wallets[0].currency;
  const fields = fieldsOf(filters);
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  for (const name of stakes) query.set(name, String(minorUnits(fields[name], fields.currency)));
  return `tables?${query}`;
}

/**
 * Only the player's own tables come whole, and say whose turn it is.
 * @param {(Api.Table | Api.LobbyTable)[]} tables
 * @param {string} [sought] The currency that they were filtered by.
 */
function tiles(tables, sought) {
  const items = tables.filter((table) => GAMES[table.game]).map((table) => tile(table, sought));
  return h("ul", { class: "tiles" }, items);
}

/**
 * @param {Api.Table | Api.LobbyTable} table
 * @param {string} [sought]
 */
function tile(table, sought) {
  const currency = currenciesOf(table).find((one) => one === sought) ?? currencyAt(table);
  const others = choicesAt(table).filter((one) => one !== currency);
  const own = "legal_actions" in table ? table : null;
  const { onTurn = false, warnings = [] } = own ? standingAt(own) : {};
  const game = GAMES[table.game];
  return h(
    "li",
    { "data-key": table.id },
    h(
      "a",
      {
        class: ["tile", table.game, onTurn && "on-turn"],
        href: `#/tables/${table.id}`,
        onclick: () => sought && keepCurrency(table.id, currency),
      },
      h(
        "div",
        { class: "cloth" },
        h("small", {}, named("game", table.game)),
        h("h3", {}, table.name),
        game.glimpse(table),
      ),
      h("p", {}, game.terms(table, currency)),
      others.length > 0 &&
        h("p", { class: "quiet" }, t("lobby.also_in", { currencies: listed(others) })),
      onTurn
        ? h("p", { class: "row your-turn" }, t("common.your_turn"), turnClock(sure(own)))
        : h(
            "p",
            { class: "quiet" },
            table.status === "open" ? game.activity(table) : named("status", table.status),
          ),
      warnings.map((text) => h("p", { class: "bad" }, text)),
    ),
  );
}
