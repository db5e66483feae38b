// What a receipt proves of a deal of Rummy, and of the money of its match.

import { JOKER } from "../../cards.js";
import { rummyLayout } from "../rummy-layout.js";
import { Flaw } from "./notes.js";
import { basisPoints, equal, spelled, total } from "./reading.js";

/** @import { Reading } from "./reading.js" */

const MOST_PLAYERS = 6;

/** @param {Reading} reading */
export async function judgeRummy(reading) {
  const { player } = reading;
  const dealt = reading.one("hands_dealt", { deal_id: reading.deal });
  const { match_id } = dealt;
  const opened = reading.one("match_opened", { match_id });
  const started = reading.one("match_started", { match_id });
  const seat = reading.all("seat_taken", { match_id, player }).at(-1); // they may have come back
  const hand = dealt.hands.find((one) => one.player === player);
  if (!seat || !hand || dealt.players.length > MOST_PLAYERS) {
    throw new Flaw("It shows no seat and hand of its player.");
  }
  await judgeCards(reading, seat, started, dealt);
  reading.claim(
    seat.fee === opened.rules.entry_fee && reading.inOrder(opened, seat, started, dealt),
    `Before the match began, you paid the entry fee of ${reading.money(seat.fee)}.`,
  );
  const wild = dealt.wild_rank.replace("T", "10");
  reading.proved.push(`You were dealt ${spelled(hand.cards)}, with ${wild} wild.`);
  judgeResult(reading, dealt);
  judgePayout(reading, opened, started, seat);
}

/**
 * @param {Reading} reading
 * @param {Api.Data<"seat_taken">} seat
 * @param {Api.Data<"match_started">} started
 * @param {Api.Data<"hands_dealt">} dealt
 */
async function judgeCards(reading, seat, started, dealt) {
  const seeded = reading.all("seat_seeded", { match_id: dealt.match_id, player: reading.player });
  /** @type {[Api.Data, string][]} */
  const ownSeeds = [...seeded, seat].flatMap((one) =>
    one.client_seed ? [[one, one.client_seed]] : [],
  );
  if (started.commitments[dealt.number - 1] !== dealt.commitment) {
    reading.claim(false, `Deal ${dealt.number} used the shuffle that was set aside for it.`);
  }
  const among = started.commitments;
  const shuffle = await reading.shuffle(dealt.commitment, { began: started, among, ownSeeds });
  if (shuffle) {
    const { hands, cut, firstOpen, toss } = await rummyLayout(shuffle, dealt.players);
    reading.claim(
      equal(
        [hands, cut, cut === JOKER ? "A" : cut[0], firstOpen, toss],
        [dealt.hands, dealt.cut_card, dealt.wild_rank, dealt.open_card, dealt.toss_winner],
      ),
      "Every hand, the wild joker, the first open card and the toss came from the shuffle.",
    );
  }
  reading.unproved.push(
    "That the cards drawn later came from the shuffle, or that the hands were scored by the " +
      "rules: a receipt leaves the moves out.",
  );
}

/**
 * @param {Reading} reading
 * @param {Api.Data<"hands_dealt">} dealt
 */
function judgeResult(reading, dealt) {
  const [abandoned] = reading.all("deal_abandoned", { deal_id: reading.deal });
  if (abandoned) {
    return reading.claim(reading.inOrder(dealt, abandoned), "The deal was abandoned unscored.");
  }
  const scored = reading.one("deal_scored", { deal_id: reading.deal });
  /**
   * @template {{ player: string }} Item
   * @param {Item[]} items
   */
  const own = (items) => items.filter((one) => one.player === reading.player);
  const points = total(own(scored.scores), "points");
  const outcome = scored.winner === reading.player ? "won the deal" : `lost by ${points} points`;
  const held = spelled(own(scored.hands).flatMap((one) => one.cards));
  const sentence = `The house recorded that you ${outcome}, holding ${held}.`;
  reading.claim(reading.inOrder(dealt, scored), sentence);
}

/**
 * @param {Reading} reading
 * @param {Api.Data<"match_opened">} opened
 * @param {Api.Data<"match_started">} started
 * @param {Api.Data<"seat_taken">} seat
 */
function judgePayout(reading, opened, started, { match_id, wager_id, player, fee }) {
  const [end] = reading.all("match_finished", { match_id });
  if (end) reading.unproved.push("That the match's ranking follows from the scores of its deals.");
  if (reading.all("match_voided", { match_id }).length) {
    const refunds = reading.all("fee_refunded", { wager_id }).map((one) => [one.player, one.fee]);
    reading.claim(
      equal(refunds, [[player, fee]]),
      `The match was void, and your ${reading.money(fee)} was returned.`,
    );
    reading.unproved.push("That the house had good reason to void the match.");
  } else if (!end) {
    reading.unproved.push("Your payout: get the receipt again when the match has ended.");
  } else if (end.winner !== player) {
    const firsts = end.standings.filter((one) => one.rank === 1).map((one) => one.player);
    reading.claim(
      equal(firsts, [end.winner]),
      "Another player came first in the match, so you were paid nothing.",
    );
  } else {
    const fees = fee * started.stacks.length;
    const rake = basisPoints(fees, opened.rules.rake_bp);
    reading.claim(
      equal([end.wager_id, end.prize, end.rake], [wager_id, fees - rake, rake]),
      `You won the match and were paid ${reading.money(end.prize ?? 0)}, as the rules require.`,
    );
  }
}
