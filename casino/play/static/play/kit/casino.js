import { Connection } from "./connection.js";
import { isRefusal } from "./errors.js";
import { LivePlayer } from "./live-player.js";
import { LiveTable } from "./live-table.js";
import { Money } from "./money.js";
import { sleep } from "./waiting.js";

/** @import * as Api from "../api.js" */

const SIGNING_OUT_MS = 3000;
const SEALING_MS = 20_000;
const ASK_EVERY_MS = 1000;

/** A site, as one person uses it. Make one for each player. */
export class Casino extends Connection {
  /** @type {Money | null} */
  #money = null;

  /** @param {Api.Credentials} credentials */
  async signIn(credentials) {
    return this.#enter(await this.post("auth/login", credentials));
  }

  /**
   * Signs in with the code that ends an operator's launch address.
   * @param {string} code
   */
  async launch(code) {
    return this.#enter(await this.post("auth/launch", { code }));
  }

  /** The token is forgotten even if the server cannot be told. */
  async signOut() {
    try {
      await this.post("auth/logout", undefined, { patienceMs: SIGNING_OUT_MS });
    } finally {
      this.session.set(null);
    }
  }

  /**
   * A table that keeps itself up to date, until it is closed or `signal` aborts. It must be of
   * `game`, if that is given. Its `balance` is in `currency`, or else in the table's own.
   * @template {Api.Table["game"]} [Game=Api.Table["game"]]
   * @param {string} id
   * @param {{ game?: Game, currency?: string, signal?: AbortSignal }} [options]
   * @returns {Promise<LiveTable<Extract<Api.Table, { game: Game }>>>}
   */
  async table(id, { game, currency, signal } = {}) {
    /** @type {LiveTable<Extract<Api.Table, { game: Game }>>} */
    const live = new LiveTable(this, id, signal, currency);
    await live.open();
    if (game && live.value.game !== game) {
      live.close();
      throw new TypeError(`Table ${id} plays ${live.value.game}, not ${game}.`);
    }
    return live;
  }

  /**
   * The player's wallets, tickets and turns, kept up to date in the same way.
   * @param {{ signal?: AbortSignal }} [options]
   */
  async player({ signal } = {}) {
    const live = new LivePlayer(this, signal);
    await live.open();
    return live;
  }

  /** Writes and reads amounts in the site's currencies. */
  async money() {
    return (this.#money ??= new Money(await this.get("currencies")));
  }

  /**
   * The player's receipt, for `checkReceipt`. A deal reaches the log a moment after it ends.
   * @param {string} dealId
   * @param {{ signal?: AbortSignal }} [options]
   * @returns {Promise<Api.DealReceipt>}
   */
  async receipt(dealId, { signal } = {}) {
    for (const giveUpAt = performance.now() + SEALING_MS; ; await sleep(ASK_EVERY_MS)) {
      try {
        return await this.get(`deals/${dealId}/receipt`, { signal });
      } catch (error) {
        if (!isRefusal(error, "not_sealed_yet") || performance.now() > giveUpAt) throw error;
      }
    }
  }

  /**
   * @template {{ token: string }} Answer
   * @param {Answer} answer
   */
  #enter(answer) {
    this.session.set({ token: answer.token });
    return answer;
  }
}
