import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Casino, Money, isRefusal } from "../../casino/play/static/play/kit/index.js";

const KIT = new URL("../../casino/play/static/play/kit/index.js", import.meta.url);
const url = "https://casino.example";

const refusal = (status, code) => Response.json({ errors: [{ code, detail: code }] }, { status });
const frames = (...all) =>
  new Response(all.map((one) => `data: ${JSON.stringify(one)}\n\n`).join(""));

/** The site gives these answers in turn. Returns the requests, as they come. */
function site(t, ...answers) {
  const asked = [];
  t.mock.method(globalThis, "fetch", async (address, { headers }) => {
    asked.push({ address, headers: new Headers(headers) });
    const answer = answers.shift();
    return typeof answer === "function" ? answer() : answer;
  });
  return asked;
}

test("the kit imports nothing of the client's pages, state or catalogues", () => {
  const reached = new Set([KIT.href]);
  for (const file of reached) {
    for (const [, path] of readFileSync(new URL(file), "utf8").matchAll(/ from "(.+)";$/gm))
      reached.add(new URL(path, file).href);
  }
  const folders = [...reached].map((file) =>
    file.split("/static/play/")[1].split("/").slice(0, -1),
  );
  assert.deepEqual(
    new Set(folders.map((folder) => folder[0] ?? ".")),
    new Set(["kit", "fairness", "baccarat", "rummy", "."]),
  );
});

test("a site's address is asked for plainly", () => {
  for (const wrong of [undefined, "casino.example", `${url}/api/v1`])
    assert.throws(() => new Casino({ url: wrong }), /url must be like/);
});

test("a retry has the first attempt's key, and a refusal is not retried", async (t) => {
  const lost = () => Promise.reject(new TypeError("fetch failed"));
  const asked = site(t, lost, refusal(503, "overloaded"), refusal(409, "insufficient_funds"));
  const casino = new Casino({ url: `${url}/`, token: "asha" });
  const heldUp = [];
  casino.heldUpBy.watch((cause) => heldUp.push(cause));
  await assert.rejects(casino.post("rummy/queue"), (one) => isRefusal(one, "insufficient_funds"));
  assert.equal(asked.length, 3);
  assert.equal(new Set(asked.map(({ headers }) => headers.get("idempotency-key"))).size, 1);
  assert.equal(asked[2].address, `${url}/api/v1/rummy/queue`);
  assert.deepEqual(heldUp, ["lost", "busy", null]);
});

test("a retry is never sent as the next person to sign in", async (t) => {
  const casino = new Casino({ url, token: "asha" });
  const asked = site(t, () => (casino.session.set({ token: "ravi" }), refusal(503, "overloaded")));
  await assert.rejects(casino.post("rummy/queue"), { code: "overloaded" });
  assert.equal(asked.length, 1);
});

test("a rejected token ends its own sign-in and no other", async (t) => {
  site(t, refusal(401, "token_expired"));
  const [asha, ravi] = ["asha", "ravi"].map((token) => new Casino({ url, token }));
  await assert.rejects(asha.get("me"), { code: "token_expired" });
  assert.deepEqual([asha.session.value, ravi.session.value], [null, { token: "ravi" }]);
});

test("a table outlives its connection, and tells what it missed", async (t) => {
  const table = (version, state) => ({ table: { version, game: "rummy" }, state, events: [] });
  site(
    t,
    frames(table(1, { turn: "a", open_deck: ["2S"] }), table(2, { turn: "b" })),
    frames(table(3, { turn: "a", open_deck: ["2S", "KD"] })),
    Response.json({ results: [{ version: 3, type: "card_discarded" }] }),
    refusal(401, "invalid_token"),
  );
  const live = await new Casino({ url, token: "asha" }).table("one");
  const second = await live.until(({ version }) => version === 2);
  assert.deepEqual(second.state, { turn: "b", open_deck: ["2S"] });
  await live.until(({ state }) => state.open_deck.length === 2);
  assert.equal(live.events.value.type, "card_discarded");
  await assert.rejects(
    live.until(({ version }) => version === 4),
    { code: "invalid_token" },
  );
});

test("a table that cannot be had is refused, and a closed one keeps nobody waiting", async (t) => {
  const rummy = () => frames({ table: { version: 1, game: "rummy" }, state: {}, events: [] });
  site(t, refusal(404, "not_found"), rummy, rummy);
  const casino = new Casino({ url, token: "asha" });
  await assert.rejects(casino.table("none"), { code: "not_found" });
  await assert.rejects(casino.table("one", { game: "baccarat" }), /plays rummy, not baccarat/);
  const live = await casino.table("one");
  const never = live.until(() => false);
  live.close();
  await assert.rejects(never, { name: "AbortError" });
});

test("a table's balance stays in the currency that was asked for", async (t) => {
  const table = { version: 1, game: "baccarat", currency: "INR" };
  const placed = (version, balance, currency) => {
    const events = [{ type: "wagers_placed", data: { wagers: [{ currency }] } }];
    return Response.json({ version, balance, events });
  };
  const asked = site(
    t,
    frames({ table, state: {}, events: [], balance: 900 }),
    placed(2, 70_000),
    placed(3, 400, "USD"),
  );
  const live = await new Casino({ url, token: "asha" }).table("one", { currency: "usd" });
  live.close();
  assert.match(asked[0].address, /view=live&currency=usd$/);
  await live.act("wagers", {});
  assert.deepEqual([live.currency, live.balance], ["USD", 900]);
  await live.act("wagers", {});
  assert.equal(live.balance, 400);
});

test("an unreadable amount says why by a code", () => {
  const money = new Money({ INR: 2, USD: 2 });
  assert.equal(money.read("₹1,250.50", "INR"), 125050);
  assert.throws(() => money.read("$5", "INR"), { code: "wrong_currency" });
  assert.throws(() => money.read("1.234", "INR"), { code: "unclear_amount" });
  assert.throws(() => money.write(5, "constructor"), { code: "unknown_currency" });
});
