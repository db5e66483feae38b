// What only `casino demo` offers: guests, and a bot that waits for them.

import { ApiError, get, post } from "./http.js";
import { session } from "./session.js";
import { takeTicket } from "./tickets.js";

const BOT_TIER = "Heads up";

/** @type {{ demo: boolean } | null} */
let answer = null;

export async function isDemo() {
  answer ??= await get("demo").catch((error) => {
    if (error.status !== 404) throw error;
    return { demo: false };
  });
  return answer.demo;
}

/**
 * A guest chose no password, so the browser keeps theirs, which guards only made-up money.
 * @returns {{ username: string, password: string } | null}
 */
export function lastGuest() {
  return JSON.parse(localStorage.getItem("guest") ?? "null");
}

export function forgetGuest() {
  localStorage.removeItem("guest");
}

export async function enterAsNewGuest() {
  const { username, password, token } = await post("demo/guest");
  localStorage.setItem("guest", JSON.stringify({ username, password }));
  session.set({ token, guestPassword: password });
}

/** Resolves to false if the demo no longer knows them. */
export async function enterAsLastGuest() {
  const guest = lastGuest();
  if (!guest) return false;
  try {
    const { token } = await post("auth/login", guest);
    session.set({ token, guestPassword: guest.password });
    return true;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    forgetGuest();
    return false;
  }
}

/** The address of the table where the player has a seat, if they have one. */
export async function ownSeat() {
  const { results } = await get("me/tables");
  const table = results.find(({ game }) => game === "rummy");
  return table && `#/tables/${table.id}`;
}

/** Resolves to the address of a seat that they have, or else queues where a bot is waiting. */
export async function queueForBot() {
  const seat = await ownSeat();
  if (seat) return seat;
  const { results } = await get("rummy/tiers?is_open=true");
  const tier = results.find(({ name }) => name === BOT_TIER);
  if (tier) await takeTicket({ tier_id: tier.id });
  return null;
}
