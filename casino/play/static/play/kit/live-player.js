import { Live } from "./live.js";

/** @import * as Api from "../api.js" */
/** @import { Connection } from "./connection.js" */

/**
 * The player's wallets, tickets and turns. A field that has not changed stays the same object.
 * @extends {Live<Required<Api.OwnFrame>, Api.OwnFrame>}
 */
export class LivePlayer extends Live {
  /**
   * @param {Connection} connection
   * @param {AbortSignal} [signal]
   */
  constructor(connection, signal) {
    super(connection, "me/stream", signal);
  }
}
