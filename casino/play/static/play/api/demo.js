// What only `casino demo` offers: guests, and a bot that waits for them.

import { get, post, randomHex } from "./http.js";

const BOT_TABLE = "Play a bot";

let answer = null;

export async function isDemo() {
  answer ??= await get("demo").catch((error) => {
    if (error.status !== 404) throw error;
    return { demo: false };
  });
  return answer.demo;
}

/** Takes the seat opposite a bot, or goes back to one. Resolves to the address to show. */
export async function sitWithBot() {
  const { results } = await get("tables?game=rummy&status=open&limit=200");
  const tables = results.filter((table) => table.name.startsWith(BOT_TABLE));
  const me = await get("me");
  const mine = tables.find((table) => table.state.seats.some((seat) => seat.player === me.id));
  if (mine) return `#/tables/${mine.id}`;
  const free = tables.filter((table) => table.legal_actions.includes("join"));
  const [table] = free.sort((one, other) => one.free_seats - other.free_seats);
  if (!table) return null;
  await post(`tables/${table.id}/join`, { client_seed: randomHex() });
  return `#/tables/${table.id}`;
}
