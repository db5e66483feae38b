// The bar that says, on any page, what waits for the player elsewhere: a turn, a match, a ticket
// or a reality check.

import { get } from "../api/http.js";
import { money } from "../api/money.js";
import { isSeat, ownTables, readOwnTables } from "../api/own-tables.js";
import { refreshProfile } from "../api/profile.js";
import { session } from "../api/session.js";
import { sitting } from "../api/sitting.js";
import { cancelTicket, waitingTickets } from "../api/tickets.js";
import { GAMES } from "../games.js";
import { matchOutcome } from "../rummy/results.js";
import { seedUnseen } from "../rummy/seeding.js";
import { sure } from "../sure.js";
import { button } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { h, part, render } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { played } from "../ui/payouts.js";
import { rich, t } from "../words.js";
import { askRealityCheck, isCheckWaiting } from "./reality-check.js";

/** @typedef {Api.Table | Api.RummyTicket} Waiting */

export const WAITING_FOR = {
  public: t("reminders.public"),
  invitation: t("reminders.invitation"),
  rematch: t("reminders.rematch"),
};

const bar = part("reminders");
/** @type {Set<(one: Waiting) => unknown>} */
const shownByPage = new Set();

/**
 * Until the visitor leaves the page.
 * @param {AbortSignal} signal
 */
export function remind(signal) {
  ownTables.watch(draw, signal);
  waitingTickets.watch(draw, signal);
  sitting.watch(draw, signal);
  signal.addEventListener("abort", () => render(bar));
  draw();
}

/**
 * For a page that shows some tickets or tables itself: the bar leaves out those that `match`.
 * @param {(one: Waiting) => unknown} matches
 * @param {AbortSignal} signal
 */
export function shownHere(matches, signal) {
  if (signal.aborted) return;
  shownByPage.add(matches);
  signal.addEventListener("abort", () => shownByPage.delete(matches));
  draw();
}

/**
 * Takes the player to their match, unless they are in another, or says why there is none.
 * @param {Api.RummyTicket} ticket
 */
export async function announceEnd(ticket) {
  if (ticket.status === "matched") return goOrTell(sure(ticket.table_id));
  const expired = ticket.kind === "rematch" ? t("reminders.not_accepted") : t("reminders.no_match");
  const fee = ticket.fee ? ` ${feeBack(ticket.fee, ticket.currency)}` : "";
  toast(`${ticket.status === "expired" ? expired : t("reminders.cancelled")}${fee}`);
  await refreshProfile();
}

/** Says what became of each seat that is lost while the player is looking elsewhere. */
export function announceLostSeats() {
  /** @type {Api.Table[]} */
  let seats = [];
  let signIn = session.value;
  ownTables.watch((tables) => {
    const lost = seats.filter((seat) => !tables.some(({ match_id }) => match_id === seat.match_id));
    if (session.value === signIn) lost.filter((seat) => !isShown(seat)).forEach(announceLostSeat);
    [seats, signIn] = [tables.filter(isSeat), session.value];
  });
}

/** @param {Api.Table} table */
async function announceLostSeat({ name, match_id }) {
  const match = await get(`matches/${sure(match_id)}`);
  const outcome = match.ended_at ? matchOutcome(match) : t("reminders.seat_given_up");
  const wager = match.wagers.at(-1);
  const back = wager && !played([wager]).length && wager.amount > 0;
  toast(
    t("reminders.seat_lost", { name, outcome }) +
      (back ? ` ${feeBack(wager.amount, match.currency)}` : ""),
  );
}

/**
 * @param {number} fee
 * @param {string} currency
 */
function feeBack(fee, currency) {
  return t("reminders.fee_back", { fee: money(fee, currency) });
}

/** @param {Api.Table} table */
export function turnClock({ deadline, state: { rules } }) {
  return "turn_seconds" in rules && countdown(deadline, rules.turn_seconds, { warn: true });
}

/** @param {string} tableId */
async function goOrTell(tableId) {
  const tables = location.hash.startsWith("#/tables/") ? await readOwnTables() : [];
  const here = tables.find((table) => isShown(table) && table.id !== tableId);
  if (!here || here.free_seats !== 0) return void (location.hash = `#/tables/${tableId}`);
  toast(t("reminders.other_match"));
  const other = tables.find(({ id }) => id === tableId);
  if (other) await seedUnseen(other);
}

/** @param {Api.Table} table */
function isShown({ id }) {
  return location.hash === `#/tables/${id}`;
}

function draw() {
  /** @param {Waiting} one */
  const unseen = (one) => ![...shownByPage].some((matches) => matches(one));
  const seats = ownTables.value.filter((one) => isSeat(one) && !isShown(one) && unseen(one));
  render(
    bar,
    seats.toSorted((a, b) => Number(isOnTurn(b)) - Number(isOnTurn(a))).map(seatLine),
    waitingTickets.value.filter(unseen).map(ticketLine),
    isCheckWaiting() && checkLine(),
  );
}

function checkLine() {
  return h(
    "div",
    { class: "reminder", "data-key": "reality check" },
    h("p", { role: "status" }, t("refusal.reality_check_due")),
    button({ class: "button small", onclick: askRealityCheck }, t("sitting.answer")),
  );
}

/** @param {Api.Table} table */
function isOnTurn(table) {
  return GAMES[table.game]?.standing?.(table).onTurn ?? false;
}

/** @param {Api.Table} table */
function seatLine(table) {
  const onTurn = isOnTurn(table);
  const quiet = table.free_seats ? t("reminders.waiting") : t("reminders.in_match");
  return h(
    "div",
    { class: ["reminder", onTurn && "on-turn"], "data-key": table.id },
    h(
      "p",
      { role: "status" },
      rich("reminders.at_table", {
        what: h("b", {}, onTurn ? t("common.your_turn") : quiet),
        table: table.name,
      }),
    ),
    onTurn && turnClock(table),
    h(
      "a",
      { class: ["button small", onTurn && "primary"], href: `#/tables/${table.id}` },
      t("reminders.go"),
    ),
  );
}

/** @param {Api.RummyTicket} ticket */
function ticketLine(ticket) {
  const held = ticket.fee > 0 && [
    " · ",
    t("reminders.held", { fee: money(ticket.fee, ticket.currency) }),
  ];
  return h(
    "div",
    { class: "reminder", "data-key": ticket.id },
    h("p", { role: "status" }, h("b", {}, WAITING_FOR[ticket.kind]), held),
    button({ class: "button small", onclick: () => cancelTicket(ticket) }, t("common.cancel")),
  );
}
