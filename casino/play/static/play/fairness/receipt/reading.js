// A receipt's events, once they are known to be in the log. docs/receipts.md lists the checks.

import { cardSign, t } from "../../words.js";
import { canonical } from "../bytes.js";
import { commitmentTo } from "../dice.js";
import { Flaw } from "./notes.js";

/**
 * @typedef {object} Use
 * @property {Api.Data<"shoe_started" | "match_started">} began
 * @property {string[]} among
 * @property {[Api.Data, string][]} [ownSeeds]
 */

export class Reading {
  /** @type {string[]} */
  proved = [];
  /** @type {string[]} */
  faults = [];
  /** @type {string[]} */
  unproved = [];

  /**
   * `events` are one table's, in the log's order, less whatever belongs to another player.
   * `moves` are those of the receipt's moves, each with only its type if it was not opened.
   * @param {Api.DealReceipt} receipt
   * @param {Api.Data[]} events
   * @param {(amount: number, currency: string) => string} writeMoney
   * @param {Api.Data[]} [moves]
   */
  constructor({ deal, player, items, moves: chained = [] }, events, writeMoney, moves = []) {
    this.deal = deal;
    this.player = player;
    this.items = items;
    this.events = events;
    this.moves = moves.map((event, at) => ({ event, version: chained[at].link.version }));
    this.writeMoney = writeMoney;
  }

  /**
   * @param {boolean} holds
   * @param {string} sentence
   */
  claim(holds, sentence) {
    if (holds) this.proved.push(sentence);
    else this.faults.push(t("receipt.untrue", { claim: sentence }));
  }

  /**
   * @template {Api.EventType} Type
   * @param {Type} type
   * @param {Partial<Api.Data<Type>>} [having]
   */
  all(type, having = {}) {
    const wanted = Object.entries({ type, ...having });
    /** @param {Record<string, unknown>} event */
    const fits = (event) => wanted.every(([name, value]) => event[name] === value);
    return /** @type {Api.Data<Type>[]} */ (this.events.filter(fits));
  }

  /**
   * @template {Api.EventType} Type
   * @param {Type} type
   * @param {Partial<Api.Data<Type>>} [having]
   */
  one(type, having) {
    const found = this.all(type, having);
    if (found.length !== 1) throw new Flaw(t("receipt.needs_one", { type, found: found.length }));
    return found[0];
  }

  /** @param {...Api.Data} happened */
  inOrder(...happened) {
    const positions = happened.map((event) => this.events.indexOf(event));
    return positions.every((position, step) => !step || position >= positions[step - 1]);
  }

  /** @param {Api.Data} event */
  versionOf(event) {
    return this.items[this.events.indexOf(event)].link.version;
  }

  /**
   * The moves of these types, of all that happened in between. Null if they were left out.
   * @param {Api.Data} first
   * @param {Api.Data} last
   * @param {readonly string[]} types
   */
  movesBetween(first, last, types) {
    const [{ moves }, after, before] = [this, this.versionOf(first), this.versionOf(last)];
    if (!moves.length) return before === after + 1 ? [] : null;
    if (moves[0].version !== after + 1 || moves.length !== before - after - 1)
      throw new Flaw(t("receipt.other_moves"));
    const wanted = moves.filter(({ event }) => types.includes(event.type));
    if (wanted.some(({ event }) => Object.keys(event).length === 1))
      throw new Flaw(t("receipt.move_withheld"));
    return wanted;
  }

  /**
   * @param {number} amount
   * @param {string | null} [currency] if not the table's own
   */
  money(amount, currency) {
    return this.writeMoney(amount, currency ?? this.one("table_created").currency);
  }

  /**
   * Judges one `among` the shuffles that `began` put in use. Null if it has no secret.
   * @param {string} commitment
   * @param {Use} use
   * @returns {Promise<Shuffle | null>}
   */
  async shuffle(commitment, { began, among, ownSeeds = [] }) {
    const [committed, taken] = [this.one("shuffles_committed"), this.one("shuffles_taken")];
    const { seeds } = taken;
    this.claim(
      among.includes(commitment) &&
        equal([committed.commitments, taken.commitments, seeds], [among, among, began.seeds]) &&
        this.inOrder(committed, taken, began),
      t("receipt.committed"),
    );
    const added = this.all("seed_added", { player: this.player }).slice(-1);
    const own = [...added.map((event) => /** @type {const} */ ([event, event.seed])), ...ownSeeds];
    if (own.length) {
      this.claim(
        own.every(([sent, seed]) => seeds.includes(seed) && this.inOrder(committed, sent, taken)),
        t("receipt.seed_used"),
      );
    } else this.unproved.push(t("receipt.no_seed"));

    const [retired] = this.all("shuffle_retired", { commitment });
    if (!retired?.secret) {
      this.unproved.push(retired ? t("receipt.secret_lost") : t("receipt.secret_not_out"));
      return null;
    }
    const fits = (await commitmentTo(retired.secret)) === commitment;
    this.claim(fits, t("receipt.secret_fits"));
    return { secret: retired.secret, seeds };
  }
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function equal(one, other) {
  return canonical(one) === canonical(other);
}

/**
 * @template {string} Name
 * @param {Record<Name, number>[]} items
 * @param {Name} name
 */
export function total(items, name) {
  return items.reduce((sum, item) => sum + item[name], 0);
}

/**
 * Rounded down, with no step that a double cannot hold.
 * @param {number} amount
 * @param {number} points
 */
export function basisPoints(amount, points) {
  return Number((BigInt(amount) * BigInt(points)) / 10_000n);
}

/** @param {string[]} cards */
export function spelled(cards) {
  return cards.map(cardSign).join(" ");
}
