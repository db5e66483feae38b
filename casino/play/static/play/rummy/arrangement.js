// How the player has laid out their cards. The server does not keep this, so the tab does.

import { recall, tabStorage } from "../api/storage.js";
import { JOKER, RANKS, isJoker } from "../cards.js";

/** @typedef {{ id: string, card: string }} Held */

const MOST_IN_ONE_PILE = 7;
const STORAGE_KEY = "arrangement";
const PILES = ["S", "H", "C", "D", JOKER]; // black and red by turns

/** `groups` holds `{id, card}`, because two decks can put the same card in a hand twice. */
export class Arrangement {
  /** @type {Held[][]} */
  groups = [];
  /** @type {Set<Held>} */
  selected = new Set();
  /** @type {string | null} */
  #dealId = null;
  /** @type {string | null} */
  #wildRank = null;
  #lastId = 0;

  get held() {
    return this.groups.flat();
  }

  /** The selected card, if exactly one is. */
  get chosen() {
    return this.selected.size === 1 ? [...this.selected][0] : null;
  }

  /**
   * The groups as the API takes them.
   * @param {Held | null} [without]
   */
  cards(without = null) {
    const groups = this.groups.map((group) =>
      group.filter((one) => one !== without).map(({ card }) => card),
    );
    return groups.filter((group) => group.length);
  }

  /**
   * Follows the server's hand. A card just drawn lies apart, and a discard leaves its group.
   * @param {Api.RummyTable} table
   */
  follow({ deal_id, state: { hand, wild_rank } }) {
    this.#wildRank = wild_rank;
    const freshDeal = deal_id !== this.#dealId;
    if (freshDeal) this.#restore(deal_id);
    const unplaced = [...hand];
    // Of two equal cards it is the selected one that was played, so the other claims its place first.
    const byClaim = this.held.toSorted(
      (one, other) => Number(this.selected.has(one)) - Number(this.selected.has(other)),
    );
    const gone = byClaim.filter(({ card }) => !take(unplaced, (one) => one === card));
    const hadCards = byClaim.length > 0;
    for (const one of gone) this.selected.delete(one);
    const kept = this.groups.map((group) => group.filter((one) => !gone.includes(one)));
    this.#lay([...kept, unplaced.map((card) => this.#pickUp(card))]);
    if (!hadCards) this.sort();
  }

  /** @param {Held} one */
  toggle(one) {
    if (!this.selected.delete(one)) this.selected.add(one);
  }

  /**
   * Puts cards in the group at `index`. An index past either end starts a new group there.
   * @param {Held[]} moved
   * @param {number} index
   */
  move(moved, index) {
    const groups = this.groups.map((group) => group.filter((one) => !moved.includes(one)));
    const joined = this.#inOrder([...(groups[index] ?? []), ...moved]);
    this.#lay(index < 0 ? [joined, ...groups] : groups.toSpliced(index, 1, joined));
  }

  sort() {
    this.#lay(this.#bySuit(this.held));
  }

  /**
   * Takes the layout of the scorer. Its best discard ends up last, alone.
   * @param {{ groups: string[][], ungrouped: string[] }} best
   */
  adopt({ groups, ungrouped }) {
    const loose = this.held;
    /** @param {string[]} cards */
    const find = (cards) => cards.flatMap((card) => take(loose, (one) => one.card === card) ?? []);
    const melds = groups.map(find);
    const suits = this.#bySuit(find(ungrouped));
    this.#lay([...melds, ...(ungrouped.length > MOST_IN_ONE_PILE ? suits : [suits.flat()]), loose]);
  }

  /** @param {Held[]} held */
  #bySuit(held) {
    /** @param {Held} held */
    const pile = ({ card }) => (isJoker(card, this.#wildRank) ? JOKER : card[1]);
    return PILES.map((name) => this.#inOrder(held.filter((one) => pile(one) === name)));
  }

  /** @param {Held[]} group */
  #inOrder(group) {
    const ranks = group.map(({ card }) => card[0]);
    const aceIsHigh = !ranks.includes("2") && (ranks.includes("K") || ranks.includes("Q"));
    /** @param {Held} held */
    const height = ({ card }) =>
      card === JOKER ? 99 : card[0] === "A" && aceIsHigh ? RANKS.length : RANKS.indexOf(card[0]);
    return group.toSorted((one, other) => height(one) - height(other));
  }

  /** @param {string} card */
  #pickUp(card) {
    return { id: `held-${++this.#lastId}`, card };
  }

  /** @param {Held[][]} groups */
  #lay(groups) {
    this.groups = groups.filter((group) => group.length);
    if (this.groups.length)
      tabStorage.setItem(
        STORAGE_KEY,
        JSON.stringify({ dealId: this.#dealId, groups: this.cards() }),
      );
  }

  /** @param {string | null} dealId */
  #restore(dealId) {
    /** @type {{ dealId: string | null, groups: string[][] } | null} */
    const saved = recall(STORAGE_KEY);
    const groups = saved?.dealId === dealId ? saved.groups : [];
    this.#dealId = dealId;
    this.selected.clear();
    this.groups = groups.map((group) => group.map((card) => this.#pickUp(card)));
  }
}

/**
 * Removes and returns the first item that `matches`.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} matches
 */
function take(items, matches) {
  const index = items.findIndex(matches);
  return index < 0 ? null : items.splice(index, 1)[0];
}
