// One table, kept up to date.
//
// The client never works out a table from its events. An event newer than the table only means
// "read it again", so a reload, a reconnection and ordinary play are all the same code.

import { msUntil, setServerTime } from "./clock.js";
import { ApiError, PATIENCE_MS, backOff, get, post } from "./http.js";
import { readStream } from "./stream.js";
import { Watched } from "./watched.js";

const LEAST_PATIENCE_MS = 2000;

export class LiveTable extends Watched {
  /** The latest event. Watchers get each one once, in order, across reconnections. */
  events = new Watched(null);
  #heard = 0;
  #catchingUp = false;

  constructor(id, signal) {
    super(null);
    this.id = id;
    this.signal = signal;
  }

  async open() {
    await this.#read();
    this.#heard = this.value.version;
    this.#follow();
  }

  may(action) {
    return this.value.legal_actions.includes(action);
  }

  /** Retries stop with the table's clock, so that a move cannot land in a later turn. */
  async act(action, body) {
    const { deadline } = this.value;
    const leftMs = deadline ? Math.max(msUntil(deadline), LEAST_PATIENCE_MS) : Infinity;
    const patienceMs = Math.min(leftMs, PATIENCE_MS);
    this.#accept(await post(`tables/${this.id}/${action}`, body, { patienceMs }));
  }

  async #follow() {
    let failures = 0;
    const onEvent = (event) => {
      failures = 0;
      this.#heard = event.version;
      this.events.set(event);
      this.#catchUp();
    };
    while (!this.signal.aborted) {
      await readStream(this.id, { after: this.#heard, onEvent, signal: this.signal });
      await backOff(failures++);
      await this.#readPatiently();
    }
  }

  /** A burst of events costs one read, and never two at once. */
  async #catchUp() {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    try {
      while (this.value.version < this.#heard) await this.#readPatiently();
    } finally {
      this.#catchingUp = false;
    }
  }

  async #readPatiently() {
    for (let failures = 0; ; failures++) {
      try {
        return await this.#read();
      } catch (error) {
        if (!(error instanceof ApiError && error.mayPass)) throw error;
        await backOff(failures);
      }
    }
  }

  async #read() {
    const table = await get(`tables/${this.id}`, { signal: this.signal });
    setServerTime(table.server_time);
    this.#accept(table);
  }

  /** Answers can overtake each other, and a retried move gets its first answer again. */
  #accept(table) {
    if (!this.value || table.version > this.value.version) this.set(table);
  }
}
