// What a receipt proves of a deal of Rummy, and of the money of its match.

import { JOKER } from "../../cards.js";
import { sure } from "../../sure.js";
import { rummyLayout } from "../rummy-layout.js";
import { t } from "../../words.js";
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
    throw new Flaw(t("receipt.no_seat"));
  }
  const replay = await judgeCards(reading, opened.rules, seat, started, dealt);
  reading.claim(
    seat.fee === opened.rules.entry_fee && reading.inOrder(opened, seat, started, dealt),
    t("receipt.fee_paid", { fee: reading.money(seat.fee) }),
  );
  const wild = dealt.wild_rank.replace("T", "10");
  reading.proved.push(t("receipt.dealt", { cards: spelled(hand.cards), wild }));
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
    reading.claim(false, t("receipt.own_shuffle", { number: dealt.number }));
  }
  const isTiebreaker = dealt.number > sure(rules.deals);
  const seated = started.stacks.map(({ player }) => player);
  const due = isTiebreaker ? seated.filter((one) => dealt.players.includes(one)) : seated;
  if (!equal([dealt.tiebreaker, dealt.players], [isTiebreaker, due])) {
    reading.claim(false, t("receipt.own_players", { number: dealt.number }));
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
  reading.claim(follows, t("receipt.layout_follows"));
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
  if (dealt.full_receipts) {
    reading.one("shuffle_retired", { commitment: dealt.commitment });
    if (!moves) throw new Flaw(t("receipt.moves_incomplete"));
  }
  if (!moves) {
    reading.unproved.push(t("receipt.no_moves"));
  }
  if (!moves || !replay) return false;
  for (const { event, version } of [
    ...moves,
    { event: ended, version: reading.versionOf(ended) },
  ]) {
    if (await replay.follows(/** @type {Move | typeof ended} */ (event))) continue;
    const what = event.type.replaceAll("_", " ");
    reading.claim(false, t("receipt.event_follows", { version, what }));
    return false;
  }
  reading.proved.push(t("receipt.moves_follow"));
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
    return reading.claim(reading.inOrder(dealt, abandoned), t("receipt.abandoned"));
  }
  const scored = reading.one("deal_scored", { deal_id: reading.deal });
  const isProved = await judgeMoves(reading, dealt, scored, replay);
  /**
   * @template {{ player: string }} Item
   * @param {Item[]} items
   */
  const own = (items) => items.filter((one) => one.player === reading.player);
  const points = total(own(scored.scores), "points");
  const held = spelled(own(scored.hands).flatMap((one) => one.cards));
  const won = scored.winner === reading.player;
  const outcome = t(won ? "receipt.won_holding" : "receipt.lost_holding", { points, held });
  const sentence = t(isProved ? "receipt.score_proved" : "receipt.score_recorded", { outcome });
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
      t("receipt.match_void", { amount: reading.money(fee) }),
    );
    reading.unproved.push(t("receipt.match_void_reason"));
  } else if (!end) {
    reading.unproved.push(t("receipt.payout_later"));
  } else if (end.winner !== player) {
    const firsts = end.standings.filter((one) => one.rank === 1).map((one) => one.player);
    reading.claim(equal(firsts, [end.winner]), t("receipt.match_lost"));
  } else {
    const fees = fee * started.stacks.length;
    const rake = basisPoints(fees, opened.rules.rake_bp);
    reading.claim(
      equal([end.wager_id, end.prize, end.rake], [wager_id, fees - rake, rake]),
      t("receipt.match_won", { prize: reading.money(end.prize ?? 0) }),
    );
  }
}
