import assert from "node:assert/strict";
import { before, mock, test } from "node:test";

import "./page.js";
import {
  loadCurrencies,
  majorUnits,
  minorUnits,
  money,
  shortMoney,
  signedMoney,
} from "../../casino/play/static/play/api/money.js";
import { netOf, stakeOf } from "../../casino/play/static/play/ui/payouts.js";

// ISO 4217's decimals. Browsers give the Iraqi dinar none.
const DECIMALS = { INR: 2, USD: 2, EUR: 2, JPY: 0, KWD: 3, IQD: 3 };

before(async () => {
  mock.method(globalThis, "fetch", async () => Response.json(DECIMALS));
  await loadCurrencies();
});

test("minor units are written with the currency's decimals", () => {
  assert.equal(majorUnits(125050, "INR"), "1250.50");
  assert.equal(majorUnits(-5, "INR"), "-0.05");
  assert.equal(majorUnits(0, "KWD"), "0.000");
  assert.equal(majorUnits(1250, "JPY"), "1250");
  assert.match(money(1500, "IQD"), /^IQD\s1\.500$/);
});

test("rupees are grouped in lakhs and crores", () => {
  assert.equal(money(1234567890, "INR"), "₹1,23,45,678.90");
  assert.equal(money(1234567890, "USD"), "$12,345,678.90");
});

test("the largest amount keeps its last paisa", () => {
  assert.equal(money(Number.MAX_SAFE_INTEGER, "INR"), "₹9,00,71,99,25,47,409.91");
});

test("a gain has a sign, and a round amount may drop its decimals", () => {
  const signed = [950, 0, -950].map((amount) => signedMoney(amount, "INR"));
  assert.deepEqual(signed, ["+₹9.50", "₹0.00", "-₹9.50"]);
  assert.deepEqual([shortMoney(50000, "INR"), shortMoney(50050, "INR")], ["₹500", "₹500.50"]);
});

for (const [text, currency, amount] of [
  ["500", "INR", 50000],
  [" ₹ 1,250.5 ", "INR", 125050],
  ["Rs. 1,00,000", "INR", 10000000],
  ["100,000.00 inr", "INR", 10000000],
  ["१२३.४५", "INR", 12345],
  ["１２", "JPY", 12],
  ["1.005", "KWD", 1005],
  // As doubles, these times 100 are not whole.
  ["19.99", "USD", 1999],
  ["0.29", "USD", 29],
  ["999999999999.99", "INR", 99999999999999],
]) {
  test(`“${text}” is ${amount} minor units of ${currency}`, () => {
    assert.equal(minorUnits(text, currency), amount);
  });
}

for (const text of ["", "-5", "1e3", "5k", "12,50", "1,2345", "1.2.3", "1.005", "1000000000000"]) {
  test(`“${text}” is refused, with an example`, () => {
    assert.throws(() => minorUnits(text, "INR"), {
      code: "unclear_amount",
      message: /like ₹1,250\.00/,
    });
  });
}

test("an amount in another currency, or in none, is refused by name", () => {
  assert.throws(() => minorUnits("$5", "INR"), {
    code: "wrong_currency",
    message: /in USD, not INR/,
  });
  assert.throws(() => minorUnits("5", "XYZ"), /“XYZ” is not a currency code/);
});

test("whatever is written reads back the same", () => {
  for (const currency of Object.keys(DECIMALS)) {
    for (const amount of [0, 1, 99, 1000, 100001, 123456789012]) {
      assert.equal(minorUnits(money(amount, currency), currency), amount);
    }
  }
});

test("a wager that came back unplayed is no stake, and an open one is no loss", () => {
  const wagers = [
    { status: "won", amount: 1000, payout: 1950 },
    { status: "lost", amount: 200, payout: 0 },
    { status: "pushed", amount: 300, payout: 300 },
    { status: "open", amount: 40, payout: null },
    { status: "cancelled", amount: 5000, payout: 5000 },
    { status: "void", amount: 7000, payout: 7000 },
  ];
  assert.deepEqual([stakeOf(wagers), netOf(wagers)], [1540, 750]);
});
