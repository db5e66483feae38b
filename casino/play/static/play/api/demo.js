// What only `casino demo` offers: guests, and a bot that waits for them.

import { get, post, randomHex, sleep } from "./http.js";
import { session } from "./session.js";

const BOT_TABLE = "Play a bot";
const BOT = "bot-host";
const LOOKS_FOR_A_BOT = 8;

let answer = null;

export async function isDemo() {
  answer ??= await get("demo").catch((error) => {
    if (error.status !== 404) throw error;
    return { demo: false };
  });
  return answer.demo;
}

/** A guest chose no password, so the browser keeps theirs, which guards only play money. */
export function lastGuest() {
  return JSON.parse(localStorage.getItem("guest"));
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
  try {
    const { token } = await post("auth/login", guest);
    session.set({ token, guestPassword: guest.password });
    return true;
  } catch (error) {
    if (error.status !== 401) throw error;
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

/** Takes the seat opposite a bot, or goes back to one. Resolves to the address to show. */
export async function sitWithBot() {
  const hosted = ({ name, state }) =>
    name.startsWith(BOT_TABLE) && state.seats.some((seat) => seat.name === BOT);
  const mine = (await get("me/tables")).results.find(hosted);
  if (mine) return `#/tables/${mine.id}`;
  // The bot opens another table within moments of its last being taken.
  for (let look = 0; look < LOOKS_FOR_A_BOT; look++) {
    const { results } = await get("tables?game=rummy&status=open&free_seats=1&limit=200");
    const table = results.find(hosted);
    if (table && (await join(table))) return `#/tables/${table.id}`;
    await sleep(1000);
  }
  return null;
}

async function join({ id }) {
  try {
    return await post(`tables/${id}/join`, { client_seed: randomHex() });
  } catch (error) {
    if (error.code !== "table_full") throw error;
    return null;
  }
}
