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
   */
  constructor(id, signal) {
    super(casino, id, signal);
    // A refusal that comes once it is drawn is left unhandled, for the page to show.
    this.failure.watch((error) => this.value && Promise.reject(error));
  }
}
