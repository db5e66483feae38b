// One table, kept up to date by its live stream.
//
// The first frame of each connection is the whole table, and later ones replace some of its fields.
// So a reload, a reconnection and ordinary play are all the same code.

import { msUntil, setServerTime } from "./clock.js";
import { ApiError, PATIENCE_MS, get, post } from "./http.js";
import { Stream } from "./stream.js";
import { Watched } from "./watched.js";

const LEAST_PATIENCE_MS = 2000;
const FRAME_MS = 5000; // at a crowded table, frames come up to 3.5 seconds apart
const MOST_MISSED_EVENTS = 200;
const LIGHT = { Prefer: "return=minimal" };

/**
 * @template {Api.Table} [Table=Api.Table]
 * @extends {Watched<Table>}
 */
export class LiveTable extends Watched {
  /** The latest event. Watchers get them in order, just before the table that they led to. */
  events = new Watched(/** @type {Api.TableEvent | null} */ (null));
  /** @type {Stream<Api.LiveFrame>} */
  #stream;
  /** @type {number | null} */
  #streamedBalance = null;
  /**
   * Answers that came sooner than the frame which will show them.
   * @type {Api.LightAnswer[]}
   */
  #early = [];

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    // There is no table until `open` resolves, and nothing outside reads it before then.
    super(/** @type {never} */ (null));
    this.id = id;
    this.signal = signal;
    this.#stream = new Stream(`tables/${id}/stream?view=live`, signal);
  }

  /** Resolves once there is a table to draw. */
  async open() {
    const following = this.#follow();
    await Promise.race([this.#reaches(0), following]);
    // A later refusal is left unhandled, for the page to show.
    following.catch((error) => Promise.reject(error));
  }

  /** The player's wallet in the table's currency. */
  get balance() {
    return (
      this.#early.findLast(({ balance }) => balance !== null)?.balance ?? this.#streamedBalance
    );
  }

  /** What the player has done that `value` does not show yet. */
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
    const leftMs = deadline ? Math.max(msUntil(deadline), LEAST_PATIENCE_MS) : Infinity;
    const options = { patienceMs: Math.min(leftMs, PATIENCE_MS), headers: LIGHT };
    // The header asks for a light answer, which the schema does not tie to the route.
    const answer = /** @type {Api.LightAnswer} */ (
      await post(
        /** @type {never} */ (`tables/${this.id}/${action}`),
        /** @type {never} */ (body),
        options,
      ).catch((error) => {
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
    const overdue = setTimeout(() => this.#stream.reopen(), FRAME_MS);
    await this.#reaches(version);
    clearTimeout(overdue);
  }

  /**
   * A refusal may mean that the table has moved on. If so, a stream that does not say it is dead.
   * @param {number} shown
   */
  #catchUp(shown) {
    setTimeout(() => this.value.version === shown && this.#stream.reopen(), FRAME_MS);
  }

  /**
   * @param {number} version
   * @returns {Promise<void>}
   */
  #reaches(version) {
    return new Promise((resolve) => {
      const done = new AbortController();
      const check = () => this.value?.version >= version && resolve(done.abort());
      this.watch(check, done.signal);
      check();
    });
  }

  async #follow() {
    for await (const { frame, first } of this.#stream) {
      if (frame.table.server_time) setServerTime(frame.table.server_time);
      this.#show(frame, first ? await this.#missedBefore(frame) : frame.events);
    }
  }

  /**
   * Only for the commentary, so a long absence or a failure is passed over.
   * @param {Api.LiveFrame} frame
   */
  async #missedBefore({ table: { version } }) {
    const after = this.value?.version ?? version;
    if (version <= after || version - after > MOST_MISSED_EVENTS) return [];
    const options = { signal: this.signal, patienceMs: 0 };
    const query = `after=${after}&limit=${version - after}`;
    const page = await get(`tables/${this.id}/events?${query}`, options).catch(() => null);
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
