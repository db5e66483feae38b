import { PATIENCE_MS } from "./connection.js";
import { ApiError } from "./errors.js";
import { Live } from "./live.js";
import { Watched } from "./watched.js";

/** @import * as Api from "../api.js" */
/** @import { Connection } from "./connection.js" */

const LEAST_PATIENCE_MS = 2000;
const FRAME_MS = 5000; // at a crowded table, frames come up to 3.5 seconds apart
const MOST_MISSED_EVENTS = 200;
const LIGHT = { Prefer: "return=minimal" };

/**
 * One table, as `GET tables/{id}` would give it now.
 * @template {Api.Table} [Table=Api.Table]
 * @extends {Live<Table, Api.LiveFrame>}
 */
export class LiveTable extends Live {
  /**
   * The latest event. Watchers get them in order, just before the table that they led to.
   * @type {Watched<Api.TableEvent | null>}
   */
  events = new Watched(/** @type {Api.TableEvent | null} */ (null));
  #connection;
  #currency;
  /** @type {number | null} */
  #streamedBalance = null;
  /**
   * Answers that came sooner than the frame which will show them.
   * @type {Api.LightAnswer[]}
   */
  #early = [];

  /**
   * @param {Connection} connection
   * @param {string} id
   * @param {AbortSignal} [signal]
   * @param {string | null} [currency] Of `balance`, if not the table's own.
   */
  constructor(connection, id, signal, currency) {
    const query = new URLSearchParams({ view: "live", ...(currency && { currency }) });
    super(connection, `tables/${id}/stream?${query}`, signal);
    this.id = id;
    this.#connection = connection;
    this.#currency = currency?.toUpperCase();
  }

  /** The one that was asked for, or else the table's own. */
  get currency() {
    return this.#currency || this.value.currency;
  }

  /** The player's wallet in `currency`. */
  get balance() {
    const latest = this.#early.findLast(
      (answer) => answer.balance !== null && this.#currencyOf(answer) === this.currency,
    );
    return latest?.balance ?? this.#streamedBalance;
  }

  /**
   * What the player has done that `value` does not show yet.
   * @returns {Api.TableEvent[]}
   */
  get earlyEvents() {
    return this.#early.flatMap(({ events }) => events);
  }

  /** @param {string} action */
  may(action) {
    return (this.#early.at(-1) ?? this.value).legal_actions.includes(action);
  }

  /**
   * Retries stop with the table's clock.
   * @template {string} Action
   * @param {Action} action
   * @param {Api.Body<`tables/{id}/${Action}`>} [body]
   */
  async act(action, body) {
    const { deadline, version } = this.value;
    const leftMs = deadline
      ? Math.max(this.#connection.clock.msUntil(deadline), LEAST_PATIENCE_MS)
      : Infinity;
    const options = { patienceMs: Math.min(leftMs, PATIENCE_MS), headers: LIGHT };
    // The header asks for a light answer, which the schema does not tie to the route.
    const answer = /** @type {Api.LightAnswer} */ (
      await this.#connection
        .post(
          /** @type {never} */ (`tables/${this.id}/${action}`),
          /** @type {never} */ (body),
          options,
        )
        .catch((error) => {
          if (error instanceof ApiError && error.status === 409) this.#catchUp(version);
          throw error;
        })
    );
    // A frame can overtake an answer, and a retried move gets its first answer again.
    if (answer.version > (this.#early.at(-1) ?? this.value).version) {
      this.#early.push(answer);
      if (!this.signal.aborted) this.set(this.value);
    }
    return answer;
  }

  /**
   * Resolves once `value` shows an answer. A stream that is slow to is taken for dead.
   * @param {{ version: number }} answer
   */
  async shows({ version }) {
    const overdue = setTimeout(() => this.stream.reopen(), FRAME_MS);
    await this.until((table) => table.version >= version).finally(() => clearTimeout(overdue));
  }

  /**
   * Of an answer's balance, which is the table's own if the move was in several.
   * @param {Api.LightAnswer} answer
   */
  #currencyOf(answer) {
    const own = this.value.currency;
    const wagers = /** @type {Api.TableEvent[]} */ (answer.events).flatMap(({ type, data }) => {
      if (type === "wagers_placed") return data.wagers;
      return type === "wager_cancelled" ? [data.wager] : [];
    });
    const moved = [...new Set(wagers.map(({ currency }) => currency ?? own))];
    return moved.length === 1 ? moved[0] : own;
  }

  /**
   * A refusal may mean that the table has moved on. If so, a stream that does not say it is dead.
   * @param {number} shown
   */
  #catchUp(shown) {
    this.shows({ version: shown + 1 }).catch(() => {});
  }

  /**
   * @protected
   * @param {Api.LiveFrame} frame
   * @param {boolean} isFirst
   */
  async take(frame, isFirst) {
    if (frame.table.server_time) this.#connection.clock.set(frame.table.server_time);
    this.#show(frame, isFirst ? await this.#missedBefore(frame) : frame.events);
  }

  /**
   * The table is whole without them, so a long absence or a failure is passed over.
   * @param {Api.LiveFrame} frame
   */
  async #missedBefore({ table: { version } }) {
    const after = this.value?.version ?? version;
    if (version <= after || version - after > MOST_MISSED_EVENTS) return [];
    const options = { signal: this.signal, patienceMs: 0 };
    const query = `after=${after}&limit=${version - after}`;
    const page = await this.#connection
      .get(`tables/${this.id}/events?${query}`, options)
      .catch(() => null);
    this.signal.throwIfAborted();
    return page?.results ?? [];
  }

  /**
   * @param {Api.LiveFrame} frame
   * @param {Api.TableEvent[]} events
   */
  #show({ table, state, balance }, events) {
    this.value = { ...this.value, ...table, state: { ...this.value?.state, ...state } };
    this.#streamedBalance = balance ?? this.#streamedBalance;
    this.#early = this.#early.filter(({ version }) => version > this.value.version);
    for (const event of events) this.events.set(event);
    this.set(this.value);
  }
}
