// The right values are the worked example of docs/evidence.md.

import assert from "node:assert/strict";
import { test } from "node:test";

import "../../casino/play/static/play/words/english.js";
import { DECK } from "../../casino/play/static/play/cards.js";
import {
  canonical,
  fromHex,
  sha256,
  toHex,
  utf8,
} from "../../casino/play/static/play/fairness/bytes.js";
import { below, commitmentTo, shuffled } from "../../casino/play/static/play/fairness/dice.js";
import { compare } from "../../casino/play/static/play/fairness/findings.js";
import { rummyLayout } from "../../casino/play/static/play/fairness/rummy-layout.js";

const PROOF = {
  secret: "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
  seeds: ["lucky", "7"],
};

test("a secret hashes to its commitment", async () => {
  assert.equal(
    await commitmentTo(PROOF.secret),
    "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
  );
});

test("the secret and the seeds fix the deck and the toss", async () => {
  const deck = await shuffled(PROOF, "cards", DECK);
  assert.equal(deck.slice(0, 8).join(" "), "9D 7D QH 9C 5D TS 2H KD");
  assert.deepEqual(deck.toSorted(), DECK.toSorted());
  assert.equal(await below(PROOF, "toss", 6), 5);
});

test("a word that would favour low numbers is passed over", async () => {
  // 2^32 holds this bound only once, so the fair words are those below it.
  const bound = 2 ** 31 + 1;
  const draws = await Promise.all(
    Array.from({ length: 20 }, (_, at) => below(PROOF, `draw ${at}`, bound)),
  );
  const firstWords = await Promise.all(draws.map((_, at) => below(PROOF, `draw ${at}`, 2 ** 32)));
  assert.ok(firstWords.some((word) => word >= bound));
  firstWords.forEach((word, at) => assert.equal(draws[at] === word % bound, word < bound));
});

test("seeds count in their order, and cannot be run together", async () => {
  const deck = await shuffled(PROOF, "cards", DECK);
  for (const seeds of [["7", "lucky"], ["lucky7"], []]) {
    assert.notDeepEqual(await shuffled({ ...PROOF, seeds }, "cards", DECK), deck);
  }
});

test("Rummy takes one pack for two players and two for more, and loses no card", async () => {
  for (const [players, packs] of [
    [["a", "b"], 1],
    [["a", "b", "c"], 2],
  ]) {
    const { hands, cut, firstOpen, closed } = await rummyLayout(PROOF, players);
    const cards = [...hands.flatMap((hand) => hand.cards), cut, firstOpen, ...closed];
    assert.deepEqual(
      cards.sort(),
      Array(packs)
        .fill([...DECK, "JK"])
        .flat()
        .sort(),
    );
    assert.ok(hands.every((hand) => hand.cards.length === 13));
  }
});

test("canonical JSON sorts keys and leaves accents alone", async () => {
  const payload = canonical({ type: "table_opened", reason: "Café shift" });
  const digest = await sha256(fromHex("00112233445566778899aabbccddeeff"), utf8(payload));
  assert.equal(toHex(digest), "d5bf1f7f7fffa484592e8f52e284a17501532e292558ebe4d9abc37fb306b6cf");
});

test("text that is not hexadecimal is refused", () => {
  for (const text of ["0", "0g", "AB"]) assert.throws(() => fromHex(text), /Not hexadecimal/);
});

test("a card too many, too few or out of place is a fault", () => {
  const fault = (played) => compare("", ["9D", "7D"], played).fault;
  assert.equal(fault(["9D", "7D"]), null);
  assert.match(fault(["7D", "9D"]), /gives 9D where the record has 7D/);
  assert.match(fault(["9D"]), /gives 7D where the record has nothing/);
  assert.match(fault(["9D", "7D", "QH"]), /gives nothing where the record has QH/);
});
