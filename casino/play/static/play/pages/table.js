// What every table has: its name, a live connection, a commentary, its rules and its shuffles.

import { launch } from "../api/launch.js";
import { LiveTable } from "../api/live-table.js";
import { isMe, setBalance } from "../api/profile.js";
import { leaveToPage, noteRound } from "../api/rounds.js";
import { countResult, readSitting, sitting } from "../api/sitting.js";
import {
  choicesAt,
  currenciesOf,
  currencyAt,
  currencyChange,
  keepCurrency,
  lastCurrencyAt,
} from "../api/table-currency.js";
import { showCommitment } from "../fairness/commitment.js";
import { GAMES } from "../games.js";
import { helpLinks } from "../ui/brand.js";
import { afterCards } from "../ui/cards.js";
import { button, listenForShortcuts } from "../ui/controls.js";
import { tell } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { showWalletIn } from "../ui/masthead.js";
import { toast } from "../ui/notices.js";
import { sittingLine } from "../ui/sitting.js";
import { turnAlertSwitch } from "../ui/turn-alert.js";
import { t } from "../words.js";
import { currencyButton } from "./currency-choice.js";

const COMMENTARY_LINES = 30;

/** @type {Partial<Record<Api.Status, string>>} */
const STATUS_NOTES = {
  paused: t("table.paused"),
  closing: t("table.closing"),
  closed: t("table.closed"),
};

/**
 * @param {HTMLElement} view
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function tablePage(view, id, signal) {
  const live = await openInOwnCurrency(id, signal);
  const game = GAMES[live.value.game];
  if (!game) return render(view, heading(live.value.name), h("p", {}, t("table.unknown_game")));

  const top = h("div", { class: "table-top" });
  const play = h("div", { class: ["play", live.value.game] });
  const commentary = h("div", {
    role: "log",
    "aria-label": t("table.commentary"),
    "data-empty": t("table.commentary_empty"),
    tabindex: 0,
  });
  view.replaceChildren(
    top,
    play,
    h("section", { class: "panel commentary" }, h("h2", {}, t("table.commentary")), commentary),
  );
  view.classList.add("at-table");
  listenForShortcuts(view);
  showWalletIn(live.currency);

  async function drawTop() {
    render(top, tableTop(live, game, drawTop));
    await afterCards(play);
    if (signal.aborted) return;
    setBalance(live.currency, live.balance);
    noteRound(live.value, hasPartIn(live.value));
  }
  leaveToPage(id, signal);
  live.watch(drawTop, signal);
  live.watch((table) => {
    if (currenciesOf(table).includes(live.currency)) return;
    toast(t("table.currency_gone", { currency: live.currency }), "bad");
    currencyChange.set(currencyAt(table));
  }, signal);
  sitting.watch(drawTop, signal);
  readSitting();
  drawTop();
  game.mount(play, live);

  live.events.watch(async (event) => {
    await afterCards(play);
    if (event) await countResult(event, live.value.currency);
  }, signal);
  live.events.watch(async (event) => {
    const line = event && game.narrate(event, live.value);
    if (!line) return;
    await afterCards(play);
    commentary.append(h("p", {}, line));
    if (commentary.children.length > COMMENTARY_LINES) commentary.firstChild?.remove();
    commentary.scrollTop = commentary.scrollHeight;
  }, signal);
}

/**
 * A stream brings the balance of one currency, and only the table can say which ones it takes.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function openInOwnCurrency(id, signal) {
  let live = new LiveTable(id, signal, lastCurrencyAt(id) ?? launch?.currency);
  await live.open();
  const currency = currencyAt(live.value);
  if (currency !== live.currency) {
    live.close();
    live = new LiveTable(id, signal, currency);
    await live.open();
  }
  if (choicesAt(live.value).length > 0) keepCurrency(id, currency);
  return live;
}

/**
 * @param {LiveTable} live
 * @param {Game} game
 * @param {() => void} redraw
 */
function tableTop(live, game, redraw) {
  const table = live.value;
  const terms = game.terms(table, live.currency); // in the rules too, since a phone cuts them short
  const note = STATUS_NOTES[table.status];
  return [
    h("div", { class: "name" }, heading(table.name), h("p", { class: "quiet" }, terms)),
    sittingLine(live.currency),
    currencyButton(live, game),
    game.standing && turnAlertSwitch(redraw),
    button(
      {
        class: "button small",
        onclick: () =>
          tell(
            t("table.how_to_play"),
            h("p", { class: "quiet" }, terms),
            game.help(table, live.currency),
            helpLinks(),
          ),
      },
      t("table.rules"),
    ),
    button(
      { class: "button small", onclick: () => showCommitment(live, game) },
      t("common.fair_play"),
    ),
    h("div", { class: "table-status", role: "status" }, note && h("p", {}, note)),
  ];
}

/** @param {Api.Table} table */
function hasPartIn({ state }) {
  return "seats" in state
    ? state.seats.some(({ player }) => isMe(player))
    : state.wagers.length > 0;
}
