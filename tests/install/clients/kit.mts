// Plays both games through the kit, at a demo with the seed 43, and prints what came of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Casino, checkReceipt, isRefusal, type LiveTable } from "casino-kit";
import type * as Api from "casino-kit/api";

type Login = { username: string; password: string; token: string };
const demo: {
  url: string;
  players: Login[];
  staff: Record<string, Login>;
  tables: Record<string, string>;
} = JSON.parse(readFileSync(process.argv[2], "utf8"));

const manager = new Casino({ url: demo.url, token: demo.staff.manager.token });
const dealer = new Casino({ url: demo.url, token: demo.staff.dealer.token });
const [asha, ravi] = await Promise.all(
  demo.players.map(async ({ username, password }) => {
    const casino = new Casino({ url: demo.url });
    await casino.signIn({ username, password });
    return casino;
  }),
);
const money = await asha.money();
const trust = { money: money.write.bind(money) };

/** Never called: each line must be refused by the compiler. */
export function mistakes(table: LiveTable<Api.RummyTable>) {
  // @ts-expect-error
  asha.get("me/walets");
  // @ts-expect-error
  table.act("draw", { source: "sleeve" });
  // @ts-expect-error
  table.value.state.scoreboards;
  // @ts-expect-error
  money.write("10", "INR");
}

/** What the frames have left is what a fresh read gives. */
async function agrees(casino: Casino, table: LiveTable) {
  for (;;) {
    const fresh = await casino.get(`tables/${table.id}`);
    const drawn = await table.until(({ version }) => version >= fresh.version);
    if (drawn.version === fresh.version)
      return assert.deepEqual({ ...drawn, server_time: "" }, { ...fresh, server_time: "" });
  }
}

async function playBaccarat() {
  const rules = { dealing: "dealer", betting_seconds: 600 } as const;
  const made = { name: "Baccarat", currency: "INR", rules };
  const { id } = await manager.post("tables", { game: "baccarat", ...made });
  const [table, own] = await Promise.all([asha.table(id, { game: "baccarat" }), asha.player()]);
  const funds = own.value.wallets[0].balance;
  await manager.post(`tables/${id}/open`, {});
  await dealer.post(`tables/${id}/open-betting`, {});
  const deal_id = (await table.until(() => table.may("wagers"))).deal_id!;
  const stake = (amount: number) => table.act("wagers", { deal_id, wagers: [{ spot: "tie", amount }] });
  await assert.rejects(stake(1050), (error) => isRefusal(error, "stake_off_step"));
  await table.shows(await stake(money.read("Rs 10", "INR")));
  await agrees(asha, table);
  await dealer.post(`tables/${id}/close-betting`, {});
  await dealer.post(`tables/${id}/cards`, { deal_id, cards: ["8S", "8H", "KD", "QC"] });
  await agrees(asha, table);
  const { wallets } = await own.until(({ wallets }) => wallets[0].balance > funds);
  table.close();
  own.close();

  const receipt = await asha.receipt(deal_id);
  assert.deepEqual((await checkReceipt(receipt, trust)).faults, []);
  const forged = await checkReceipt(receipt, { ...trust, key: "ab".repeat(32) });
  return [money.write(wallets[0].balance - funds, "INR"), forged.faults];
}

async function playRummy() {
  const id = demo.tables["Play a friend"];
  const [hers, his] = await Promise.all([asha, ravi].map((one) => one.table(id, { game: "rummy" })));
  const bothAgree = () => Promise.all([agrees(asha, hers), agrees(ravi, his)]);
  await hers.act("join");
  await his.act("join");
  await bothAgree();
  const first = hers.value.deal_id!;
  await hers.act("draw", { source: "closed" });
  await hers.act("declare", { card: "8S" });
  const { state } = await his.until(({ last_deal_id }) => last_deal_id === first);

  await hers.until(({ deal_id }) => deal_id && deal_id !== first);
  for (let turn = 0; turn < 8; turn++) {
    await bothAgree();
    const mover = hers.may("draw") ? hers : his;
    const source = turn % 3 === 2 && mover.value.state.can_draw_open ? "open" : "closed";
    await mover.shows(await mover.act("draw", { source }));
    await mover.act("discard", { card: mover.value.state.hand[0] });
  }
  await bothAgree();
  assert.ok(his.value.state.open_deck.length > 6);
  assert.deepEqual((await checkReceipt(await ravi.receipt(first), trust)).faults, []);

  his.close();
  await asha.signOut();
  await assert.rejects(hers.until(() => false), { status: 401 });
  return state.last_deal!.ending;
}

console.log(JSON.stringify([await playBaccarat(), await playRummy()]));
