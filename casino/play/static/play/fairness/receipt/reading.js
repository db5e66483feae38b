// A receipt's events, once they are known to be in the log. docs/receipts.md lists the checks.

import { canonical } from "../bytes.js";
import { commitmentTo } from "../dice.js";
import { Flaw } from "./notes.js";

const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export class Reading {
  proved = [];
  faults = [];
  unproved = [];

  /** `events` are one table's, in the log's order, less whatever belongs to another player. */
  constructor({ deal, player, items }, events, writeMoney) {
    Object.assign(this, { deal, player, items, events, writeMoney });
  }

  claim(holds, sentence) {
    if (holds) this.proved.push(sentence);
    else this.faults.push(`Not true: ${sentence}`);
  }

  all(type, having = {}) {
    const wanted = Object.entries({ type, ...having });
    return this.events.filter((event) => wanted.every(([name, value]) => event[name] === value));
  }

  one(type, having) {
    const found = this.all(type, having);
    if (found.length !== 1) throw new Flaw(`It needs one ${type} event, and has ${found.length}.`);
    return found[0];
  }

  inOrder(...happened) {
    const positions = happened.map((event) => this.events.indexOf(event));
    return positions.every((position, step) => !step || position >= positions[step - 1]);
  }

  versionOf(event) {
    return this.items[this.events.indexOf(event)].link.version;
  }

  money(amount) {
    return this.writeMoney(amount, this.one("table_created").currency);
  }

  /** Judges one `among` the shuffles that `began` put in use. Null if it has no secret. */
  async shuffle(commitment, { began, among, ownSeeds = [] }) {
    const [committed, taken] = [this.one("shuffles_committed"), this.one("shuffles_taken")];
    const { seeds } = taken;
    this.claim(
      among.includes(commitment) &&
        equal([committed.commitments, taken.commitments, seeds], [among, among, began.seeds]) &&
        this.inOrder(committed, taken, began),
      "The house committed to the shuffle before play began.",
    );
    const added = this.all("seed_added", { player: this.player }).slice(-1);
    const own = [...added.map((event) => [event, event.seed]), ...ownSeeds];
    if (own.length) {
      this.claim(
        own.every(([sent, seed]) => seeds.includes(seed) && this.inOrder(committed, sent, taken)),
        "Your seed went into the shuffle after that, so the house could not fix the order in advance.",
      );
    } else this.unproved.push("That the house did not pick the order: it has no seed of yours.");

    const [retired] = this.all("shuffle_retired", { commitment });
    if (!retired?.secret) {
      this.unproved.push(
        retired
          ? "That the cards came from that shuffle: the house lost its secret."
          : "That the cards came from that shuffle. Its secret is not out yet: " +
              "get the receipt again when the shoe has ended.",
      );
      return null;
    }
    const fits = (await commitmentTo(retired.secret)) === commitment;
    this.claim(fits, "The secret is the one committed to.");
    return { secret: retired.secret, seeds };
  }
}

export function equal(one, other) {
  return canonical(one) === canonical(other);
}

export function total(items, name) {
  return items.reduce((sum, item) => sum + item[name], 0);
}

/** Rounded down, with no step that a double cannot hold. */
export function basisPoints(amount, points) {
  return Number((BigInt(amount) * BigInt(points)) / 10_000n);
}

export function spelled(cards) {
  const spell = ([rank, suit]) =>
    SUIT_SIGNS[suit] ? rank.replace("T", "10") + SUIT_SIGNS[suit] : "joker";
  return cards.map(spell).join(" ");
}
