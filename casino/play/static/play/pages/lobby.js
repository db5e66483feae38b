// The tables: those the player is at, then all of them, filtered.

import { isDemo } from "../api/demo.js";
import { get } from "../api/http.js";
import { minorUnits } from "../api/money.js";
import { profile, refreshProfile } from "../api/profile.js";
import { GAMES } from "../games.js";
import { choice, field } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { pagedList } from "../ui/lists.js";
import { titled } from "../ui/words.js";
import { botInvitation } from "./bot-invitation.js";

const PAGE_SIZE = 48;
const REFRESH_MS = 10_000;

export async function lobbyPage(view, _, signal) {
  const [demo] = await Promise.all([isDemo(), refreshProfile()]);
  const mine = h("section");
  const all = h("section", { "aria-label": "Tables" });
  const filters = filterForm(async () => {
    path = queryOf(filters);
    await drawAll();
  });
  let path = queryOf(filters);
  let drawing = new AbortController();

  function drawAll() {
    drawing.abort();
    drawing = new AbortController();
    const options = { present: tiles, empty: "No open table fits these filters." };
    return pagedList(all, path, { ...options, signal: AbortSignal.any([signal, drawing.signal]) });
  }

  async function drawMine() {
    const { results } = await get("me/tables", { signal });
    render(mine, results.length > 0 && [h("h2", {}, "Your tables"), tiles(results)]);
  }

  await Promise.all([drawAll(), drawMine()]);
  render(view, heading("Lobby"), demo && botInvitation(), mine, filters, all);

  // Reading again starts from the first page, so a longer list is left as it is.
  const firstPageOnly = () => all.querySelectorAll(".tile").length <= PAGE_SIZE;
  const refresh = () => !document.hidden && firstPageOnly() && Promise.all([drawAll(), drawMine()]);
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function filterForm(onchange) {
  const games = Object.keys(GAMES).map((name) => [name, titled(name)]);
  const currencies = profile.value.wallets.map(({ currency }) => [currency, currency]);
  const stake = (name) => ({ name, inputmode: "decimal", autocomplete: "off", placeholder: "Any" });
  return h(
    "form",
    {
      class: "filters",
      "aria-label": "Filters",
      onchange,
      onsubmit: (event) => event.preventDefault(),
    },
    choice("Game", { name: "game" }, [["", "All"], ...games]),
    choice("Seats", { name: "free_seats" }, [
      ["", "Any"],
      ["1", "Free"],
    ]),
    currencies.length > 0 && [
      choice("Currency", { name: "currency" }, [["", "All"], ...currencies]),
      field("Stake from", stake("min_stake")),
      field("Stake up to", stake("max_stake")),
    ],
  );
}

function queryOf(filters) {
  const query = new URLSearchParams({ status: "open", limit: PAGE_SIZE });
  const stakes = [filters.elements.min_stake, filters.elements.max_stake].filter(
    (input) => input?.value,
  );
  // A stake means nothing without a currency.
  if (stakes.length) filters.elements.currency.value ||= profile.value.wallets[0].currency;
  for (const [name, value] of new FormData(filters)) if (value) query.set(name, value);
  for (const { name, value } of stakes) query.set(name, minorUnits(value, query.get("currency")));
  return `tables?${query}`;
}

function tiles(tables) {
  return h("ul", { class: "tiles" }, tables.filter((table) => GAMES[table.game]).map(tile));
}

function tile(table) {
  const game = GAMES[table.game];
  return h(
    "li",
    { "data-key": table.id },
    h(
      "a",
      { class: ["tile", table.game], href: `#/tables/${table.id}` },
      h(
        "div",
        { class: "cloth" },
        h("small", {}, titled(table.game)),
        h("h3", {}, table.name),
        game.glimpse(table),
      ),
      h("p", {}, game.terms(table)),
      h(
        "p",
        { class: "quiet" },
        table.status === "open" ? game.activity(table) : titled(table.status),
      ),
    ),
  );
}
