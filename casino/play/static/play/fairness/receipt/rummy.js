// What a receipt proves of a deal of Rummy, and of the money of its match.

import { JOKER } from "../../cards.js";
import { sure } from "../../sure.js";
import { rummyLayout } from "../rummy-layout.js";
import { Flaw } from "./notes.js";
import { basisPoints, equal, spelled, total } from "./reading.js";
import { MOVES, Replay } from "./rummy-moves.js";
import { judgeRanking } from "./rummy-ranking.js";

/** @import { Reading } from "./reading.js" */
/** @import { Move } from "./rummy-moves.js" */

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
  const replay = await judgeCards(reading, opened.rules, seat, started, dealt);
  reading.claim(
    seat.fee === opened.rules.entry_fee && reading.inOrder(opened, seat, started, dealt),
    `Before the match began, you paid the entry fee of ${reading.money(seat.fee)}.`,
  );
  const wild = dealt.wild_rank.replace("T", "10");
  reading.proved.push(`You were dealt ${spelled(hand.cards)}, with ${wild} wild.`);
  await judgeResult(reading, dealt, replay);
  judgePayout(reading, opened, started, seat);
}

/**
 * Gives the deal as it began, if it did so from the shuffle.
 * @param {Reading} reading
 * @param {Api.Data<"match_opened">["rules"]} rules
 * @param {Api.Data<"seat_taken">} seat
 * @param {Api.Data<"match_started">} started
 * @param {Api.Data<"hands_dealt">} dealt
 */
async function judgeCards(reading, rules, seat, started, dealt) {
  const seeded = reading.all("seat_seeded", { match_id: dealt.match_id, player: reading.player });
  /** @type {[Api.Data, string][]} */
  const ownSeeds = [...seeded, seat].flatMap((one) =>
    one.client_seed ? [[one, one.client_seed]] : [],
  );
  if (started.commitments[dealt.number - 1] !== dealt.commitment) {
    reading.claim(false, `Deal ${dealt.number} used the shuffle that was set aside for it.`);
  }
  const isTiebreaker = dealt.number > sure(rules.deals);
  const seated = started.stacks.map(({ player }) => player);
  const due = isTiebreaker ? seated.filter((one) => dealt.players.includes(one)) : seated;
  if (!equal([dealt.tiebreaker, dealt.players], [isTiebreaker, due])) {
    reading.claim(false, `Deal ${dealt.number} was dealt to the match's players.`);
  }
  const among = started.commitments;
  const shuffle = await reading.shuffle(dealt.commitment, { began: started, among, ownSeeds });
  if (!shuffle) return null;
  const { hands, cut, firstOpen, closed, toss } = await rummyLayout(shuffle, dealt.players);
  const follows =
    closed.length === dealt.closed_count &&
    equal(
      [hands, cut, cut === JOKER ? "A" : cut[0], firstOpen, toss],
      [dealt.hands, dealt.cut_card, dealt.wild_rank, dealt.open_card, dealt.toss_winner],
    );
  reading.claim(
    follows,
    "Every hand, the wild joker, the first open card and the toss came from the shuffle.",
  );
  return follows ? new Replay(dealt, { shuffle, closed, maxTurns: sure(rules.max_turns) }) : null;
}

/**
 * Whether every move, and the deal's end, is proved.
 * @param {Reading} reading
 * @param {Api.Data<"hands_dealt">} dealt
 * @param {Api.Data<"deal_scored" | "deal_abandoned">} ended
 * @param {Replay | null} replay
 */
async function judgeMoves(reading, dealt, ended, replay) {
  const moves = reading.movesBetween(dealt, ended, MOVES);
  if (!moves) {
    reading.unproved.push(
      "That the cards drawn later came from the shuffle, or that the hands were scored by the " +
        "rules: this receipt leaves the moves out. Get it again to have them.",
    );
  }
  if (!moves || !replay) return false;
  for (const { event, version } of [
    ...moves,
    { event: ended, version: reading.versionOf(ended) },
  ]) {
    if (await replay.follows(/** @type {Move | typeof ended} */ (event))) continue;
    const what = event.type.replaceAll("_", " ");
    reading.claim(false, `Event ${version} (${what}) follows from the shuffle and the rules.`);
    return false;
  }
  reading.proved.push(
    "Every draw and reshuffle followed from the shuffle, and every move kept to the rules.",
  );
  return true;
}

/**
 * @param {Reading} reading
 * @param {Api.Data<"hands_dealt">} dealt
 * @param {Replay | null} replay
 */
async function judgeResult(reading, dealt, replay) {
  const [abandoned] = reading.all("deal_abandoned", { deal_id: reading.deal });
  if (abandoned) {
    await judgeMoves(reading, dealt, abandoned, replay);
    return reading.claim(reading.inOrder(dealt, abandoned), "The deal was abandoned unscored.");
  }
  const scored = reading.one("deal_scored", { deal_id: reading.deal });
  const isProved = await judgeMoves(reading, dealt, scored, replay);
  /**
   * @template {{ player: string }} Item
   * @param {Item[]} items
   */
  const own = (items) => items.filter((one) => one.player === reading.player);
  const points = total(own(scored.scores), "points");
  const outcome = scored.winner === reading.player ? "won the deal" : `lost by ${points} points`;
  const held = spelled(own(scored.hands).flatMap((one) => one.cards));
  const basis = isProved ? "Each score follows from the rules:" : "The house recorded that";
  const sentence = `${basis} you ${outcome}, holding ${held}.`;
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
  if (end) judgeRanking(reading, sure(opened.rules.deals), started, end);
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
