// A Rummy deal, played again from its shuffle by the rules of docs/rummy.md.

import { isJoker } from "../../cards.js";
import { declarationFault, labelOf } from "../../rummy/groups.js";
import { MAX_POINTS, bestArrangement, cardPoints, without } from "../../rummy/scorer.js";
import { shuffled } from "../dice.js";
import { equal } from "./reading.js";

/**
 * One player's part in the deal. `out` is fixed when they go out.
 * @typedef {object} Hand
 * @property {string} player
 * @property {string[]} cards
 * @property {number} missedTurns
 * @property {boolean} [hasEverDrawn]
 * @property {{ points: number, reason: string }} [out]
 */

/** @typedef {Api.Data<(typeof MOVES)[number]>} Move */

export const MOVES = /** @type {const} */ ([
  "card_drawn",
  "card_discarded",
  "hand_declared",
  "turn_missed",
  "player_dropped",
  "deck_reshuffled",
]);
const FIRST_DROP_POINTS = 20;
const MIDDLE_DROP_POINTS = 40;
const MISSED_TURNS_TO_DROP = 3;

/** Each method that takes an event says whether it could happen, and if so makes it happen. */
export class Replay {
  #turnsTaken = 0;
  #reshuffles = 0;
  #anythingDiscarded = false;
  /** @type {string | null} */
  #drawn = null;
  /** @type {Hand | null} */
  #declarer = null;

  /**
   * @param {Api.Data<"hands_dealt">} dealt known to follow from the shuffle
   * @param {{ shuffle: Shuffle, closed: string[], maxTurns: number }} deal
   */
  constructor(dealt, { shuffle, closed, maxTurns }) {
    const first = dealt.players.indexOf(dealt.toss_winner);
    const hands = dealt.hands.map((hand) => ({ ...hand, missedTurns: 0 }));
    /** @type {Hand[]} In order of play. */
    this.hands = [...hands.slice(first), ...hands.slice(0, first)];
    this.onTurn = this.hands[0];
    this.dealt = dealt;
    this.shuffle = shuffle;
    this.maxTurns = maxTurns;
    this.closed = closed; // top first
    this.open = [dealt.open_card]; // bottom first
  }

  /** @param {Move | Api.Data<"deal_scored" | "deal_abandoned">} event */
  async follows(event) {
    const { match_id, deal_id } = this.dealt;
    if (event.match_id !== match_id || event.deal_id !== deal_id) return false;
    if (event.type === "deal_abandoned") return this.#areShown(event.hands);
    const absent = this.#stillIn.find((hand) => hand.missedTurns >= MISSED_TURNS_TO_DROP);
    if (event.type === "player_dropped" && event.automatic) {
      if (absent?.player !== event.player || event.points !== this.#points(absent)) return false;
      return this.#putOut(absent, event.points, "auto_dropped");
    }
    if (absent) return false;
    if (event.type === "deal_scored") return this.#score(event);
    if (this.#outcome()) return false;
    if (event.type === "deck_reshuffled") return this.#reshuffle(event);
    if (event.player !== this.onTurn.player) return false;
    if (event.type === "card_drawn") return this.#draw(event);
    if (event.type === "turn_missed") return this.#miss(event);
    if (event.type === "player_dropped") return this.#drop(event);
    if (!this.#drawn || !event.card || !this.onTurn.cards.includes(event.card)) return false;
    this.#partWith(event.card);
    if (event.type === "hand_declared") return this.#declare(event);
    this.onTurn.missedTurns = 0;
    return this.#passTurn();
  }

  /** @param {Api.Data<"card_drawn">} draw */
  #draw({ source, card }) {
    const top = source === "open" ? this.open.pop() : source === "closed" && this.closed.shift();
    if (this.#drawn || !top || card !== top) return false;
    if (source === "open" && this.#anythingDiscarded && isJoker(top, this.dealt.wild_rank))
      return false;
    Object.assign(this.onTurn, { cards: [...this.onTurn.cards, top], hasEverDrawn: true });
    this.#drawn = top;
    return true;
  }

  /** @param {Api.Data<"deck_reshuffled">} reshuffle */
  async #reshuffle({ number, cards }) {
    const under = this.open.splice(0, this.open.length - 1);
    if (this.closed.length || !equal([number, cards], [++this.#reshuffles, under])) return false;
    this.closed = await shuffled(this.shuffle, `reshuffle:${number}`, under);
    return true;
  }

  /** @param {Api.Data<"turn_missed">} miss */
  #miss({ in_a_row, discarded }) {
    if (in_a_row !== ++this.onTurn.missedTurns || discarded !== this.#drawn) return false;
    if (discarded) this.#partWith(discarded);
    return this.#passTurn();
  }

  /** @param {Api.Data<"player_dropped">} drop */
  #drop({ points }) {
    const due = this.onTurn.hasEverDrawn ? MIDDLE_DROP_POINTS : FIRST_DROP_POINTS;
    if (this.hands.length <= 2 || this.#drawn || points !== due) return false;
    return this.#putOut(this.onTurn, points, "dropped");
  }

  /** @param {Api.Data<"hand_declared">} declaration */
  #declare({ groups, ungrouped, arranged_by_server, valid }) {
    const [{ cards }, { wild_rank }] = [this.onTurn, this.dealt];
    if (!areLaidOut(cards, groups ?? [], ungrouped ?? [])) return false;
    const wins = arranged_by_server
      ? bestArrangement(cards, wild_rank).valid
      : !declarationFault(groups ?? [], wild_rank, ungrouped ?? []);
    if (wins) this.#declarer = this.onTurn;
    else this.#putOut(this.onTurn, MAX_POINTS, "wrong_declaration");
    return valid === wins;
  }

  /** @param {Api.Data<"deal_scored">} scored */
  #score({ winner, ending, tiebreaker, scores, hands }) {
    /** @param {Hand} hand */
    const due = (hand) => {
      if (hand.player === winner) return { points: 0, reason: "won" };
      return hand.out ?? { points: this.#points(hand), reason: "hand" };
    };
    return (
      equal([winner, ending], this.#outcome()) &&
      tiebreaker === this.dealt.tiebreaker &&
      this.#areShown(hands) &&
      equal(
        scores.map(({ player, points, reason }) => ({ player, points, reason })),
        this.hands.map((hand) => ({ player: hand.player, ...due(hand) })),
      )
    );
  }

  /**
   * The groups are judged on their merits, so that a scorer may choose among equals.
   * @param {Api.ShownHand[]} shown
   */
  #areShown(shown) {
    const { wild_rank } = this.dealt;
    /** @param {Api.ShownHand} hand */
    const isAtItsBest = (hand) => {
      const { cards, groups, ungrouped, points } = hand;
      const labels = groups.map((group) => labelOf(group, wild_rank));
      const counted = declarationFault(groups, wild_rank) ? cards : ungrouped;
      return (
        equal(hand.labels, labels) &&
        !labels.includes("invalid") &&
        points === Math.min(cardPoints(counted, wild_rank), MAX_POINTS) &&
        points === this.#points(hand)
      );
    };
    /** @param {{ player: string, cards: string[] }[]} hands */
    const held = (hands) => hands.map(({ player, cards }) => [player, cards]);
    return (
      equal(held(shown), held(this.hands)) &&
      shown.every((one) => areLaidOut(one.cards, one.groups, one.ungrouped) && isAtItsBest(one))
    );
  }

  /** The winner and the ending, once the deal is decided. */
  #outcome() {
    const stillIn = this.#stillIn;
    if (this.#declarer) return [this.#declarer.player, "declared"];
    if (stillIn.length === 1) return [stillIn[0].player, "last_player"];
    if (this.#turnsTaken < this.maxTurns) return null;
    const points = stillIn.map((hand) => this.#points(hand));
    return [stillIn[points.indexOf(Math.min(...points))].player, "max_turns"];
  }

  get #stillIn() {
    return this.hands.filter((hand) => !hand.out);
  }

  /** @param {{ cards: string[] }} hand */
  #points({ cards }) {
    return bestArrangement(cards, this.dealt.wild_rank).points;
  }

  /** @param {string} card */
  #partWith(card) {
    this.onTurn.cards = without(this.onTurn.cards, card);
    this.open.push(card);
    [this.#drawn, this.#anythingDiscarded] = [null, true];
  }

  /**
   * An automatic drop follows a missed turn, which has already passed the turn on.
   * @param {Hand} hand
   * @param {number} points
   * @param {string} reason
   */
  #putOut(hand, points, reason) {
    hand.out = { points, reason };
    return hand !== this.onTurn || this.#passTurn();
  }

  #passTurn() {
    const later = this.hands.slice(this.hands.indexOf(this.onTurn) + 1);
    this.onTurn = later.find((hand) => !hand.out) ?? this.#stillIn[0];
    this.#turnsTaken++;
    return true;
  }
}

/**
 * @param {string[]} cards
 * @param {string[][]} groups
 * @param {string[]} ungrouped
 */
function areLaidOut(cards, groups, ungrouped) {
  return equal([...groups.flat(), ...ungrouped].sort(), cards.toSorted());
}
