// The player's wagers: placing them, taking them back and repeating them.

import { isRefusal } from "../api/http.js";
import { recall, tabStorage } from "../api/storage.js";
import { sure } from "../sure.js";
import { toast } from "../ui/notices.js";
import { t } from "../words.js";
import { onlyIn } from "./currency.js";
import { inWords, isStopped, spotsOf, sumOn } from "./spots.js";

/** @import { LiveTable } from "../api/live-table.js" */

const STILL_STAKED = t("baccarat.late.not_taken_back");

export class Slip {
  /**
   * The wagers of the last deal that the player stayed in.
   * @type {Paid[]}
   */
  previous = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Presses that wait for the answer to an earlier one. */
  #unsent = new Set();
  #unanswered = 0;

  /**
   * @param {LiveTable<Api.BaccaratTable>} live
   * @param {() => void} redraw
   */
  constructor(live, redraw) {
    this.live = live;
    this.redraw = redraw;
  }

  /** In this deal and the page's currency, oldest first. */
  get wagers() {
    return onlyIn(this.live.currency, this.#inAnyCurrency, this.live.value);
  }

  /** An answer counts at once, without waiting for the stream. */
  get #inAnyCurrency() {
    /** @type {Api.OwnWager[]} */
    let wagers = this.live.value.state.wagers;
    for (const { type, data } of this.live.earlyEvents) {
      if (type === "wagers_placed")
        wagers = [...wagers, ...data.wagers.map((bet) => ({ ...bet, id: sure(bet.wager_id) }))];
      if (type === "wager_cancelled")
        wagers = wagers.filter(({ id }) => id !== data.wager.wager_id);
    }
    return wagers;
  }

  get mayTakeBack() {
    return this.live.may("cancel-wagers") || (this.#unanswered > 0 && this.live.may("wagers"));
  }

  /** What Repeat would add. It tops each spot up, so pressing it again stakes nothing more. */
  get toRepeat() {
    /** @param {Api.Spot} spot */
    const lack = (spot) => sumOn(spot, this.previous) - sumOn(spot, this.wagers);
    const table = this.live.value;
    const open = spotsOf(table.state.rules).filter((terms) => !isStopped(terms, table));
    const stakes = open.map(({ spot }) => ({ spot, amount: lack(spot) }));
    return stakes.filter(({ amount }) => amount > 0);
  }

  /** @param {Stake[]} wagers */
  place(wagers) {
    const ifLate = t("baccarat.late.not_placed", {
      stakes: inWords(wagers, this.live.currency),
    });
    return this.#inTurn(ifLate, (deal_id) => this.#send(deal_id, wagers));
  }

  repeat() {
    return this.#placeAtOnce(t("baccarat.late.not_repeated"), () => this.toRepeat);
  }

  /** Stakes as much again on each spot. */
  double() {
    return this.#placeAtOnce(t("baccarat.late.not_doubled"), () => {
      const { wagers } = this;
      const spots = [...new Set(wagers.map(({ spot }) => spot))];
      return spots.map((spot) => ({ spot, amount: sumOn(spot, wagers) }));
    });
  }

  /**
   * One slip, worked out when earlier presses have been answered, which one Undo takes back.
   * @param {string} ifLate
   * @param {() => Stake[]} stakes
   */
  #placeAtOnce(ifLate, stakes) {
    return this.#inTurn(ifLate, async (deal_id) => {
      const wagers = stakes();
      if (!wagers.length) return;
      const { events } = await this.#send(deal_id, wagers);
      const ids = /** @type {Api.Data<"wagers_placed">} */ (events[0].data).wagers.map(
        ({ wager_id }) => wager_id,
      );
      const standing = this.#repeats.filter(([id]) => this.wagers.some((one) => one.id === id));
      tabStorage.setItem(this.#repeatsKey, JSON.stringify([...standing, ids]));
    });
  }

  /**
   * @param {string | undefined} deal_id
   * @param {Stake[]} wagers
   */
  #send(deal_id, wagers) {
    return this.live.act("wagers", { deal_id, currency: this.live.currency, wagers });
  }

  /** Takes back the last press: one chip, or all that a Repeat or a Double put down. */
  undo() {
    return this.#inTurn(STILL_STAKED, async (deal_id) => {
      const held = this.wagers.map(({ id }) => id);
      const press =
        this.#repeats.find((ids) => ids.includes(held[held.length - 1])) ?? held.slice(-1);
      const wager_ids = press.filter((id) => held.includes(id));
      if (wager_ids.length) await this.live.act("cancel-wagers", { deal_id, wager_ids });
    });
  }

  clear() {
    this.#unsent.clear();
    return this.#inTurn(STILL_STAKED, async (deal_id) => {
      const shown = this.wagers.map(({ id }) => id);
      const wager_ids = shown.length < this.#inAnyCurrency.length ? shown : undefined;
      if (shown.length) await this.live.act("cancel-wagers", { deal_id, wager_ids });
    });
  }

  get #repeatsKey() {
    return `repeats ${this.live.id}`;
  }

  /**
   * The ids that each Repeat or Double gave, kept across a reload.
   * @returns {string[][]}
   */
  get #repeats() {
    return recall(this.#repeatsKey) ?? [];
  }

  /**
   * Quick presses are sent in the order they were made.
   * @param {string} ifLate
   * @param {(dealId: string | undefined) => Promise<unknown>} change
   */
  async #inTurn(ifLate, change) {
    // Named now, so that a press which arrives late is refused and not put on the next deal.
    const { deal_id, state } = this.live.value;
    const done = this.#queue.then(
      () => this.#unsent.delete(change) && change(deal_id ?? undefined),
    );
    this.#queue = done.catch(() => {});
    this.#unsent.add(change);
    this.#unanswered++;
    this.redraw();
    try {
      await done;
    } catch (error) {
      if (!isRefusal(error, "betting_closed")) throw error;
      toast(t("baccarat.late.too_late", { number: state.deal_number, what: ifLate }), "bad");
    } finally {
      this.#unanswered--;
      this.redraw();
    }
  }
}
