// The player's Rummy tickets that wait, each followed by its own stream whatever page is shown.

import { Watched } from "../kit/index.js";
import { Stream } from "../kit/stream.js";
import { msUntil, setServerTime } from "./clock.js";
import { get, post } from "./http.js";
import { casino, session } from "./session.js";
import { recall, tabStorage } from "./storage.js";

export const waitingTickets = new Watched(/** @type {Api.RummyTicket[]} */ ([]));
/** The latest ticket to be matched, cancelled or expired. */
export const endedTicket = new Watched(/** @type {Api.RummyTicket | null} */ (null));

let signedIn = new AbortController();
session.watch(() => {
  signedIn.abort();
  signedIn = new AbortController();
  waitingTickets.set([]);
});

/**
 * `terms` has a `tier_id` or a `code`. The seed is made later, once a table has been named.
 * @param {{ tier_id?: string, code?: string }} terms
 */
export async function takeTicket(terms) {
  const ticket = await post("rummy/queue", { ...terms, will_seed: true });
  setServerTime(ticket.created_at);
  if (terms.code) tabStorage.setItem(`code ${ticket.id}`, terms.code.trim().toUpperCase());
  follow(ticket);
}

/** @param {string} tierId */
export async function invite(tierId) {
  const { code, expires_at } = await post("rummy/invitations", { tier_id: tierId });
  await takeTicket({ code });
  keepInvitations([...invitations(), { code, expires_at, tier_id: tierId }]);
}

/** @param {string} typed */
export function findInvitation(typed) {
  /** @type {string} */
  const code = typed.replace(/[^a-z\d]/gi, "") || "-";
  return get(`rummy/invitations/${code}`);
}

/** The player's own that outlast their ticket: friends may still come with the code. */
export function unattendedInvitations() {
  const attended = waitingTickets.value.map(codeOf);
  return invitations().filter(({ code }) => !attended.includes(code));
}

/** @param {string | null} code */
export function forgetInvitation(code) {
  keepInvitations(invitations().filter((one) => one.code !== code));
}

function invitations() {
  /** @type {Api.RummyInvitation[]} */
  const kept = recall("invitations") ?? [];
  return kept.filter(({ expires_at }) => msUntil(expires_at) > 0);
}

/** @param {Api.RummyInvitation[]} list */
function keepInvitations(list) {
  tabStorage.setItem("invitations", JSON.stringify(list));
}

/** @param {Api.RummyTicket} ticket */
export function codeOf(ticket) {
  return tabStorage.getItem(`code ${ticket.id}`);
}

/** @param {string} matchId */
export async function askForRematch(matchId) {
  follow(await post(`matches/${matchId}/rematch`, { will_seed: true }));
}

/** @param {Api.RummyTicket} ticket */
export async function cancelTicket({ id }) {
  end(await post(`rummy/queue/${id}/cancel`));
}

/** For those taken before a reload, or on another device. */
export async function findTickets() {
  (await get("rummy/queue?status=waiting")).results.forEach(follow);
}

/** @param {Api.RummyTicket} ticket */
function isWaiting({ id }) {
  return waitingTickets.value.some((one) => one.id === id);
}

/** @param {Api.RummyTicket} ticket */
function end(ticket) {
  if (!isWaiting(ticket)) return;
  if (ticket.status === "matched") forgetInvitation(codeOf(ticket));
  waitingTickets.set(waitingTickets.value.filter(({ id }) => id !== ticket.id));
  endedTicket.set(ticket);
}

/** @param {Api.RummyTicket} ticket */
async function follow(ticket) {
  if (isWaiting(ticket)) return;
  const ended = new AbortController();
  const signal = AbortSignal.any([signedIn.signal, ended.signal]);
  waitingTickets.set([...waitingTickets.value, ticket]);
  waitingTickets.watch(() => isWaiting(ticket) || ended.abort(), signal);
  /** @type {Stream<Api.RummyTicket>} */
  const stream = new Stream(casino, `rummy/queue/${ticket.id}/stream`, signal);
  for await (const { frame } of stream) {
    if (frame.status !== "waiting") return end(frame);
  }
}
