// A table that this page shows.

import { LiveTable as KitTable } from "../kit/index.js";
import { casino } from "./session.js";

/**
 * @template {Api.Table} [Table=Api.Table]
 * @extends {KitTable<Table>}
 */
export class LiveTable extends KitTable {
  /**
   * @param {string} id
   * @param {AbortSignal} signal
   * @param {string | null} [currency]
   */
  constructor(id, signal, currency) {
    super(casino, id, signal, currency);
    // A refusal that comes once it is drawn is left unhandled, for the page to show.
    this.failure.watch((error) => this.value && Promise.reject(error));
  }
}
