// A house can sign whatever it likes, so these judge events as if their proofs had passed. The right
// values are worked by hand from docs/baccarat.md and docs/rummy.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import "../../casino/play/static/play/words/english.js";
import { judgeBaccarat, layOut } from "../../casino/play/static/play/fairness/receipt/baccarat.js";
import { Reading, basisPoints } from "../../casino/play/static/play/fairness/receipt/reading.js";
import { judgeRummy } from "../../casino/play/static/play/fairness/receipt/rummy.js";
import { money, stored } from "./stored-receipts.js";

/** The faults of a stored receipt, once `edit` has had its events by type. */
async function faultsOf(kind, edit) {
  const receipt = stored(kind);
  const events = receipt.items.map(({ payload, parts }) =>
    parts
      ? Object.assign({}, ...parts.map(({ text }) => JSON.parse(text).fields))
      : JSON.parse(payload),
  );
  edit(Object.fromEntries(events.map((event) => [event.type, event])));
  const reading = new Reading(receipt, events, money);
  await (kind.startsWith("match") ? judgeRummy : judgeBaccarat)(reading);
  return reading.faults.join();
}

const PLAYER_WINS = "9S 2H KD 3C";
const BANKER_WINS = "2H 9S 3C KD";
const TIE = "9S 9H KD QC";
const PLAYER_PAIR = "4S 2H 4D 3C";

for (const [cards, spot, status, win, commission, paid] of [
  [PLAYER_WINS, "player", "won", 1000, 0, 2000],
  [PLAYER_WINS, "banker", "lost", 0, 0, 0],
  [BANKER_WINS, "banker", "won", 1000, 50, 1950],
  [BANKER_WINS, "tie", "lost", 0, 0, 0],
  [TIE, "tie", "won", 8000, 0, 9000],
  [TIE, "banker", "pushed", 0, 0, 1000],
  [TIE, "player", "pushed", 0, 0, 1000],
  [TIE, "banker_pair", "lost", 0, 0, 0],
  [PLAYER_PAIR, "player_pair", "won", 11000, 0, 12000],
  [PLAYER_PAIR, "banker_pair", "lost", 0, 0, 0],
]) {
  test(`on ${cards}, 1000 on ${spot} is paid ${paid} and no less`, async () => {
    const paying =
      (amount) =>
      ({ betting_opened, wagers_placed, deal_settled }) => {
        const bet = { ...wagers_placed.wagers[0], spot, amount: 1000 };
        betting_opened.rules.dealing = "dealer";
        wagers_placed.wagers = [bet];
        deal_settled.result = { ...layOut("standard", cards.split(" ")), place: {} };
        deal_settled.payouts = [{ ...bet, status, win, commission, paid: amount }];
      };
    assert.equal(await faultsOf("automatic", paying(paid)), "");
    assert.match(await faultsOf("automatic", paying(paid - 1)), /^Not true: You were paid/);
  });
}

/** An edit that makes the receipt's one wager 1000 on `spot`, at a table with every option. */
function withEveryOption(spot, cards, paid) {
  return ({ betting_opened, wagers_placed, deal_settled }) => {
    const bet = { ...wagers_placed.wagers[0], spot, amount: 1000 };
    const options = { dealing: "dealer", banker_six_pays_half: true, side_bets: [spot] };
    const status = paid > 1000 ? "won" : paid ? "pushed" : "lost";
    Object.assign(betting_opened.rules, options);
    wagers_placed.wagers = [bet];
    deal_settled.result = { ...layOut("standard", cards.split(" ")), place: {} };
    deal_settled.payouts = [{ ...bet, status, win: Math.max(0, paid - 1000), commission: 0, paid }];
  };
}

const CASES = new URL("../cases/baccarat_payouts.json", import.meta.url);
for (const [spot, cards, paid] of JSON.parse(readFileSync(CASES))) {
  test(`with every option, on ${cards}, 1000 on ${spot} is paid ${paid}`, async () => {
    assert.equal(await faultsOf("automatic", withEveryOption(spot, cards, paid)), "");
    const wrong = withEveryOption(spot, cards, paid ? paid - 500 : 1000);
    assert.match(await faultsOf("automatic", wrong), /^Not true: You were paid/);
  });
}

test("a spot that the checker does not know is not taken on trust", async () => {
  await assert.rejects(faultsOf("automatic", withEveryOption("dragon", TIE, 0)), /does not know/);
});

for (const [kind, cheat, edit, fault] of [
  ["automatic", "another winner", (of) => (of.deal_settled.result.winner = "tie"), /by the rules/],
  [
    "automatic",
    "another card",
    (of) => (of.deal_settled.result.cards[0] = "KC"),
    /the shuffle gives/,
  ],
  [
    "automatic",
    "another secret",
    (of) => (of.shuffle_retired.secret = "00".repeat(32)),
    /The secret is/,
  ],
  ["automatic", "a seed left out", (of) => (of.seed_added.seed += "!"), /Your seed went/],
  ["void", "a refund kept", (of) => of.deal_voided.refunds.pop(), /was returned/],
  [
    "corrected",
    "another past",
    (of) => of.deal_corrected.previous_payouts.pop(),
    /A correction replaced/,
  ],
  ["match-won", "a short prize", (of) => of.match_finished.prize--, /You won the match/],
  ["match-won", "a higher fee", (of) => of.seat_taken.fee++, /entry fee/],
  [
    "match-lost",
    "another cut card",
    (of) => (of.hands_dealt.cut_card = of.hands_dealt.open_card),
    /came from the shuffle/,
  ],
  ["match-void", "a short refund", (of) => of.fee_refunded.fee--, /was returned/],
]) {
  test(`${kind}: ${cheat} is found, though the house signed it`, async () => {
    assert.equal(await faultsOf(kind, () => {}), "");
    assert.match(await faultsOf(kind, edit), fault);
  });
}

test("Banker draws by the tableau", () => {
  // By Banker's total, from 0: the third cards of Player's that make Banker draw.
  const any = "TA23456789";
  const tableaus = {
    standard: [any, any, any, "TA2345679", "234567", "4567", "67", ""],
    inverted: [any, any, any, "TA2345679", "TA789", "TA2389", "TA234589", ""],
  };
  for (const [tableau, rows] of Object.entries(tableaus)) {
    const draws = (total, third) =>
      layOut(tableau, ["KS", `${any[total]}H`, "KD", "KH", `${third}C`, "2S"]).cards.length === 6;
    assert.deepEqual(
      rows.map((_, total) => [...any].filter((third) => draws(total, third)).join("")),
      rows,
    );
  }
});

test("a deal that lacks a card that it needs is not laid out", () => {
  for (const cards of ["KS KH KD", "KS KH KD KC", "KS KH KD KC 2S", "6S KH KD KC"]) {
    assert.equal(layOut("standard", cards.split(" ")), null, cards);
  }
});

test("basis points round down, even where a double would round up", () => {
  assert.equal(basisPoints(199, 500), 9);
  assert.equal(basisPoints(1_000_000_010_001, 9999), 999_900_009_999);
});
