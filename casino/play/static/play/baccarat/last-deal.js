// The player's part in the table's last deal and the page's currency, from the event that ended it.

import { get } from "../api/http.js";
import { onlyIn } from "./currency.js";

/** @import { LiveTable } from "../api/live-table.js" */

const DEALS_TO_LOOK_BACK = 10;

export class LastDeal {
  /** @type {string | null} */
  #id = null;
  /** @type {Paid[]} */
  #wagers = [];
  #corrected = new Set();

  /**
   * `onWagers` gets the wagers of the latest deal that the player stayed in.
   * @param {LiveTable<Api.BaccaratTable>} live
   * @param {(wagers: Paid[]) => void} onWagers
   */
  constructor(live, onWagers) {
    this.live = live;
    this.onWagers = onWagers;
    live.events.watch((event) => event && this.#hear(event));
    live.watch(() => this.#catchUp());
    this.#catchUp();
  }

  /** Each has a `spot`, an `amount`, a `payout` and a `commission`. */
  get wagers() {
    return this.#id === this.live.value.last_deal_id ? this.#wagers : [];
  }

  get isCorrected() {
    return this.#corrected.has(this.live.value.state.last_result_deal_id);
  }

  /** @param {Api.TableEvent} table */
  #hear({ type, data }) {
    if (type === "deal_corrected") this.#corrected.add(data.deal_id);
    const corrected = type === "deal_corrected" && data.deal_id === this.#id;
    if (type === "deal_settled" || corrected)
      this.#wagers = this.#shown(data.payouts).map((one) => ({ ...one, payout: one.paid }));
    else if (type === "deal_voided")
      this.#wagers = this.#shown(data.refunds).map((one) => ({
        ...one,
        payout: one.amount,
        commission: 0,
      }));
    else return;
    this.#id = data.deal_id;
    if (this.#wagers.length) this.onWagers(this.#wagers);
  }

  /**
   * @template {{ currency?: string | null }} Item
   * @param {Item[]} items
   */
  #shown(items) {
    return onlyIn(this.live.currency, items, this.live.value);
  }

  /** For deals that ended before the player came. */
  async #catchUp() {
    const { id: table, last_deal_id: id } = this.live.value;
    if (id === this.#id) return;
    [this.#id, this.#wagers] = [id, []];
    const query = `table=${table}&limit=${DEALS_TO_LOOK_BACK}`;
    const { results } = await get(`me/deals?${query}`, { signal: this.live.signal });
    for (const one of results)
      if (one.game === "baccarat" && one.result?.corrections) this.#corrected.add(one.id);
    /** @param {Api.Wager} wager */
    const stayed = ({ status, currency }) =>
      status !== "cancelled" && status !== "open" && currency === this.live.currency;
    const deal = results.find(({ status, wagers }) => status !== "running" && wagers.some(stayed));
    // A newer deal of theirs may have ended meanwhile.
    if (!deal || (this.#id !== id && this.#wagers.length)) return;
    if (deal.id === this.#id) this.#wagers = deal.wagers.filter(stayed);
    this.onWagers(deal.wagers.filter(stayed));
  }
}
