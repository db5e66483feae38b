import assert from "node:assert/strict";
import { test } from "node:test";

import "../../casino/play/static/play/words/english.js";
import { checkReceipt } from "../../casino/play/static/play/fairness/receipt/check.js";
import { FIRST_KEY, KINDS, money, stored } from "./stored-receipts.js";

const check = (receipt, trust) => checkReceipt(receipt, { money, key: FIRST_KEY, ...trust });
const flipped = (text, at) =>
  text.slice(0, at) + (text[at] === "0" ? "1" : "0") + text.slice(at + 1);

const ITEM_EDITS = {
  leaf: (item) => (item.leaf = flipped(item.leaf, 5)),
  time: (item) => (item.link.at = flipped(item.link.at, 3)),
  index: (item) =>
    (item.proof = item.proof.replace(/index (\d+)/, (_, index) => `index ${index ^ 1}`)),
  salt: (item) => {
    const salted = item.parts?.at(-1) ?? item;
    salted.salt = flipped(salted.salt, 0);
  },
  text: (item) => (item.parts ? (item.parts.at(-1).text += " ") : (item.payload += " ")),
};

test("every kind of receipt is stored", () => assert.equal(KINDS.length, 12));

for (const kind of KINDS) {
  test(`${kind}: checks out from the house's first key, and tells of the restore`, async () => {
    const { faults, keys, warnings } = await check(stored(kind));
    assert.deepEqual([faults, keys.length, warnings.length], [[], 2, 1]);
    assert.match(warnings[0], /restored its records/);
  });

  test(`${kind}: an edit to any item is found, and the item named`, async () => {
    for (const at of stored(kind).items.keys()) {
      for (const [name, edit] of Object.entries(ITEM_EDITS)) {
        const receipt = stored(kind);
        edit(receipt.items[at]);
        assert.match((await check(receipt)).faults.join(), new RegExp(`^Item ${at + 1} `), name);
      }
    }
  });

  test(`${kind}: is of no other deal or player`, async () => {
    for (const name of ["deal", "player"]) {
      const receipt = stored(kind);
      receipt[name] = flipped(receipt[name], 0);
      assert.notDeepEqual((await check(receipt)).faults, [], name);
    }
  });
}

test("the winner of two fees of 1000, at a rake of 11.5%, is paid 1770", async () => {
  assert.match(
    (await check(stored("match-won"))).proved.join(),
    /won the match and were paid 1770 INR/,
  );
});

test("a Rummy receipt with no moves says that it proves no draw, score or ranking", async () => {
  const { proved, unproved } = await check(stored("match-won"));
  assert.match(unproved.join(), /leaves the moves out.*ranking follows/);
  assert.match(proved.join(), /The house recorded that you won/);
  assert.doesNotMatch(proved.join(), /Every draw|Each score|The ranking/);
});

test("a secret that is not out yet proves no cards", async () => {
  const { proved, unproved } = await check(stored("secret-due"));
  assert.match(unproved.join(), /Its secret is not out yet/);
  assert.doesNotMatch(proved.join(), /The cards are those/);
});

for (const [name, edit, fault] of [
  ["items out of order", ({ items }) => items.reverse(), /out of order/],
  ["an item twice", ({ items }) => items.push(items.at(-1)), /out of order/],
  ["no items", ({ items }) => items.splice(0), /missing or damaged/],
  ["no wagers", ({ items }) => items.splice(6, 1), /Not true: Before the deal ended/],
  ["no payouts", ({ items }) => items[7].parts.pop(), /Not true: You were paid 0 INR/],
  [
    "an item of another receipt",
    ({ items }) => items.push(stored("match-won").items.at(-1)),
    /^Item 10 is not in the log/,
  ],
  ["another format", (receipt) => (receipt.format = "casino-receipt-2"), /not a receipt/],
  [
    "a forged change of key",
    ({
      log: {
        successions: [one],
      },
    }) => (one.old_signature = one.new_signature),
    /does not match the house's key/,
  ],
  [
    "a change of key that the old key did not sign",
    ({ log }) => (log.successions[0].old_signature = ""),
    /lost its key/,
  ],
]) {
  test(`a receipt with ${name} is refused`, async () => {
    const receipt = stored("automatic");
    edit(receipt);
    assert.match((await check(receipt)).faults.join(), fault);
  });
}

test("another house's key, or a witness that did not sign, refuses it", async () => {
  const key = "ea4a6c63e29c520abef5507b132ec5f9954776aebebe7b92421eea691446d22c";
  assert.match(
    (await check(stored("dealer"), { key })).faults.join(),
    /does not match the house's key/,
  );
  const witnesses = [{ name: "watcher", type: 4, publicKey: key }];
  assert.deepEqual((await check(stored("dealer"), { witnesses })).faults, [
    "The witness watcher has not cosigned it.",
  ]);
});

test("what is no receipt gets a fault, not an error", async () => {
  for (const value of [null, 7, [], {}, { format: "casino-receipt-1" }]) {
    assert.equal((await check(value)).faults.length, 1);
  }
});
