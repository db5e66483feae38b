// What a receipt proves of a deal of Baccarat. docs/baccarat.md has the rules.

import { lineFor, termsOf } from "../../baccarat/payouts.js";
import { sure } from "../../sure.js";
import { DECK, RANKS } from "../../cards.js";
import { canonical } from "../bytes.js";
import { shuffled } from "../dice.js";
import { listed, named, t } from "../../words.js";
import { Flaw } from "./notes.js";
import { basisPoints, equal, spelled, total } from "./reading.js";

/** @import { Reading } from "./reading.js" */

// By Banker's total, from 3: the values of Player's third card against which Banker draws.
const BANKER_DRAWS_AGAINST = {
  standard: ["012345679", "234567", "4567", "67", ""],
  inverted: ["012345679", "01789", "012389", "01234589", ""],
};

/** @param {Reading} reading */
export async function judgeBaccarat(reading) {
  const ofDeal = { deal_id: reading.deal };
  const opened = reading.one("betting_opened", ofDeal);
  const endings = [...reading.all("deal_settled", ofDeal), ...reading.all("deal_voided", ofDeal)];
  if (endings.length !== 1) throw new Flaw(t("receipt.needs_ending"));
  const [ended] = endings;
  const shuffle = await judgeShuffle(reading, opened);
  const stakes = judgeStakes(reading, opened, ended);
  if (ended.type === "deal_settled") return judgeOutcome(reading, opened, ended, stakes, shuffle);
  reading.claim(
    sameItems(ended.refunds, stakes),
    t("receipt.deal_void", { amount: inAll(reading, stakes, "amount") }),
  );
  reading.unproved.push(t("receipt.deal_void_reason"));
}

/**
 * @param {Reading} reading
 * @param {Api.Data<"betting_opened">} opened
 */
function judgeShuffle(reading, opened) {
  if (opened.rules.dealing !== "automatic") {
    reading.unproved.push(t("receipt.physical_shoe"), t("receipt.not_corrected"));
    return null;
  }
  const shoe = reading.one("shoe_started", { shoe: opened.shoe });
  /** @param {Api.BaccaratRules} rules */
  const play = ({ decks, tableau }) => [decks, tableau];
  if (!reading.inOrder(shoe, opened) || !equal(play(shoe.rules), play(opened.rules))) {
    throw new Flaw(t("receipt.not_in_shoe"));
  }
  const commitment = sure(shoe.commitment);
  return reading.shuffle(commitment, { began: shoe, among: [commitment] });
}

/**
 * @param {Reading} reading
 * @param {Api.Data<"betting_opened">} opened
 * @param {Api.Data} ended
 */
function judgeStakes(reading, opened, ended) {
  const placed = reading.all("wagers_placed", { deal_id: reading.deal });
  const cancelled = reading.all("wager_cancelled", { deal_id: reading.deal });
  const bets = placed.flatMap((event) => event.wagers);
  const takenBack = new Set(cancelled.map(({ wager }) => canonical(wager)));
  const standing = bets.filter((bet) => !takenBack.has(canonical(bet)));
  const words = [...new Set(standing.map((bet) => bet.spot))].map((spot) => {
    const onSpot = standing.filter((bet) => bet.spot === spot);
    const amount = inAll(reading, onSpot, "amount");
    return t("receipt.stake", { amount, spot: named("spot", spot).toLowerCase() });
  });
  reading.claim(
    bets.length > 0 &&
      bets.every((bet) => bet.player === reading.player) &&
      [...placed, ...cancelled].every((event) => reading.inOrder(opened, event, ended)),
    words.length ? t("receipt.staked", { stakes: listed(words) }) : t("receipt.staked_nothing"),
  );
  return standing;
}

/**
 * @param {Reading} reading
 * @param {Api.Data<"betting_opened">} opened
 * @param {Api.Data<"deal_settled">} settled
 * @param {Api.Bet[]} stakes
 * @param {Shuffle | null} shuffle
 */
async function judgeOutcome(reading, opened, settled, stakes, shuffle) {
  const corrections = reading.all("deal_corrected", { deal_id: reading.deal });
  /** @type {Api.Data<"deal_settled" | "deal_corrected">} */
  let last = settled;
  for (const correction of corrections) {
    const { previous_result, previous_payouts } = correction;
    reading.claim(
      equal([previous_result, previous_payouts], [last.result, last.payouts]) &&
        reading.inOrder(last, correction),
      t("receipt.corrected", {
        cards: spelled(last.result.cards),
        amount: inAll(reading, last.payouts, "paid"),
      }),
    );
    last = correction;
  }
  const [{ result, payouts }, { rules }] = [last, opened];
  if (shuffle) {
    const number = numberInShoe(reading, opened);
    reading.claim(
      equal(await dealtAgain(rules, number, shuffle), [result.place.position, result.cards]),
      t("receipt.cards_follow", { number }),
    );
  }
  reading.claim(
    equal({ ...layOut(rules.tableau, result.cards), place: result.place }, result),
    told(result),
  );
  const due = stakes.map((bet) => payout(rules, result, bet));
  reading.claim(
    sameItems(payouts, due),
    t("receipt.paid", { amount: inAll(reading, payouts, "paid") }),
  );
  for (const { shortfalls, repayments = [] } of corrections) {
    /** @param {Api.Shortfall | Api.Repayment} one */
    const figures = (one) => ({ amount: reading.money(one.amount, one.currency) });
    reading.proved.push(
      ...shortfalls.map((one) => t("receipt.left_owing", figures(one))),
      ...repayments.map((one) => t("receipt.repaid", figures(one))),
    );
  }
}

/**
 * The total in each currency. One that an item does not name is the table's own.
 * @template {string} Field
 * @param {Reading} reading
 * @param {(Record<Field, number> & { currency?: string | null })[]} items
 * @param {Field} field
 */
function inAll(reading, items, field) {
  const own = reading.one("table_created").currency;
  const currencies = [...new Set(items.map((one) => one.currency ?? own))].sort();
  const totals = currencies.map((currency) => {
    const theirs = items.filter((one) => (one.currency ?? own) === currency);
    return reading.money(total(theirs, field), currency);
  });
  return totals.length ? listed(totals, {}) : reading.money(0);
}

/**
 * Counted from events that came before any wager, so the house cannot choose it after.
 * @param {Reading} reading
 * @param {Api.Data<"betting_opened">} opened
 */
function numberInShoe(reading, { shoe, number }) {
  if (shoe === 1) return number;
  const [first] = reading.all("betting_opened", { shoe });
  const started = reading.one("shoe_started", { shoe });
  // Only the next shoe's commitment lies between the two, which leaves no room for a deal.
  if (reading.versionOf(first) - reading.versionOf(started) > 2 || first.number > number) {
    throw new Flaw(t("receipt.needs_first_deal"));
  }
  return number - first.number + 1;
}

/**
 * The rules leave no choice, so the shuffle fixes where each deal of a shoe begins.
 * @param {Api.BaccaratRules} rules
 * @param {number} number
 * @param {Shuffle} shuffle
 */
async function dealtAgain(rules, number, shuffle) {
  if (!(rules.decks <= 8)) throw new Flaw(t("receipt.too_many_decks"));
  const order = await shuffled(shuffle, "cards", Array(rules.decks).fill(DECK).flat());
  let position = 1 + (value(order[0]) || 10);
  const next = () => layOut(rules.tableau, order.slice(position, position + 6))?.cards;
  for (let earlier = 1; earlier < number && next(); earlier++) position += sure(next()).length;
  return [position, next()];
}

/**
 * Null if the cards run out.
 * @param {Api.Tableau} tableau
 * @param {string[]} cards
 */
export function layOut(tableau, cards) {
  if (cards.length < 4) return null;
  const [player, banker, rest] = [[cards[0], cards[2]], [cards[1], cards[3]], cards.slice(4)];
  if (!hand(player).natural && !hand(banker).natural) {
    if (hand(player).total <= 5) {
      if (!rest.length) return null;
      player.push(...rest.splice(0, 1));
    }
    const banked = hand(banker).total;
    const draws = player[2]
      ? banked <= 2 || BANKER_DRAWS_AGAINST[tableau][banked - 3].includes(`${value(player[2])}`)
      : banked <= 5;
    if (draws && !rest.length) return null;
    if (draws) banker.push(rest[0]);
  }
  const lead = hand(player).total - hand(banker).total;
  return {
    winner: lead > 0 ? "player" : lead < 0 ? "banker" : "tie",
    player: hand(player),
    banker: hand(banker),
    cards: cards.slice(0, player.length + banker.length),
  };
}

/** @param {string[]} cards */
function hand(cards) {
  const points = cards.reduce((sum, card) => sum + value(card), 0) % 10;
  const natural = cards.length === 2 && points >= 8;
  return { cards, total: points, pair: cards[0][0] === cards[1][0], natural };
}

/** @param {string} card */
function value(card) {
  return Math.min(RANKS.indexOf(card[0]) + 1, 10) % 10;
}

/**
 * @param {Api.BaccaratRules} rules
 * @param {Api.Result} result
 * @param {Api.Bet} bet
 */
function payout(rules, result, bet) {
  const { spot, amount } = bet;
  if (!termsOf(spot)) throw new Flaw(t("receipt.unknown_spot"));
  const line = lineFor(spot, rules, result);
  if (!line) return { ...bet, status: "lost", win: 0, commission: 0, paid: 0 };
  const win = Math.floor((amount * line.pays) / line.per);
  const commission = basisPoints(win, line.commission_bp);
  const status = line.pays ? "won" : "pushed";
  return { ...bet, status, win, commission, paid: amount + win - commission };
}

/**
 * @param {object[]} some
 * @param {object[]} others
 */
function sameItems(some, others) {
  return equal(some.map(canonical).sort(), others.map(canonical).sort());
}

/** @param {Api.Result} result */
function told({ player, banker, winner }) {
  /** @param {Api.BaccaratHand} one */
  const shown = (one) => `${spelled(one.cards)} (${one.total})`;
  return t(`receipt.result.${winner}`, { player: shown(player), banker: shown(banker) });
}
