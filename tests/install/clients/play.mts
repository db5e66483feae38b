// Plays a deal of each game through openapi-fetch, and prints what came of it.

import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

const [baseUrl, ...tokens] = process.argv.slice(2);
const [dealer, ...players] = tokens.map((token) =>
  createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } }),
);

async function accepted<T>(request: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

const lobby = await accepted(players[0].GET("/api/v1/tables"));

function at(game: string) {
  const id = lobby.results.find((table) => table.game === game)!.id;
  return { path: { id }, header: { "Idempotency-Key": randomUUID() } };
}

function dealOf(id: string) {
  return accepted(players[0].GET("/api/v1/deals/{id}", { params: { path: { id } } }));
}

async function playBaccarat() {
  const opened = await accepted(
    dealer.POST("/api/v1/tables/{id}/open-betting", { params: at("baccarat"), body: {} }),
  );
  const deal_id = opened.deal_id!;
  await accepted(
    players[0].POST("/api/v1/tables/{id}/wagers", {
      params: at("baccarat"),
      body: { deal_id, wagers: [{ spot: "player", amount: 1000 }] },
    }),
  );
  await accepted(
    dealer.POST("/api/v1/tables/{id}/close-betting", { params: at("baccarat"), body: {} }),
  );
  await accepted(
    dealer.POST("/api/v1/tables/{id}/cards", {
      params: at("baccarat"),
      body: { deal_id, cards: ["9S", "2H", "KD", "3C"] },
    }),
  );
  const deal = await dealOf(deal_id);
  if (deal.game !== "baccarat") throw new Error(deal.game);
  return deal;
}

async function draw(player: typeof dealer) {
  const table = await accepted(
    player.POST("/api/v1/tables/{id}/draw", { params: at("rummy"), body: { source: "closed" } }),
  );
  if (table.game !== "rummy") throw new Error(table.game);
  return table.state.hand!;
}

async function playRummy() {
  const join = (player: typeof dealer) =>
    accepted(player.POST("/api/v1/tables/{id}/join", { params: at("rummy"), body: {} }));
  await join(players[0]);
  const table = await join(players[1]);
  const [first, second] = table.legal_actions.includes("draw") ? [...players].reverse() : players;
  const [card] = await draw(first);
  await accepted(first.POST("/api/v1/tables/{id}/discard", { params: at("rummy"), body: { card } }));
  const [finish, ...kept] = await draw(second);
  await accepted(
    second.POST("/api/v1/tables/{id}/declare", {
      params: at("rummy"),
      body: { card: finish, groups: [kept] },
    }),
  );
  return dealOf(table.deal_id!);
}

const baccarat = await playBaccarat();
const rummy = await playRummy();
console.log(JSON.stringify([baccarat.result?.winner, baccarat.wagers[0].payout, rummy.status]));
