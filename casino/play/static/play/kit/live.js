import { Stream } from "./stream.js";
import { Watched } from "./watched.js";

/** @import { Connection } from "./connection.js" */

/**
 * A value that a stream keeps up to date. The first frame of each connection is the whole of it, and
 * later ones replace some of its fields. So a reload, a reconnection and play are all the same code.
 * @template Value, Frame
 * @extends {Watched<Value>}
 */
export class Live extends Watched {
  /** The refusal that ended the stream for good, as when the sign-in has ended. */
  failure = new Watched(/** @type {unknown} */ (null));
  #closing = new AbortController();

  /**
   * @param {Connection} connection
   * @param {string} path
   * @param {AbortSignal} [signal]
   */
  constructor(connection, path, signal) {
    // There is no value until `open` resolves, and nothing outside reads it before then.
    super(/** @type {never} */ (null));
    /** Aborts when it is closed. */
    this.signal = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    /**
     * @protected
     * @type {Stream<Frame>}
     */
    this.stream = new Stream(connection, path, this.signal);
  }

  /** Resolves once there is a value. */
  async open() {
    this.#follow().catch((error) => {
      if (!this.signal.aborted) this.failure.set(error);
    });
    await this.until(() => true);
  }

  close() {
    this.#closing.abort();
  }

  /**
   * Resolves to the first value that `holds`, which may be the present one. Rejects if the stream
   * ends first.
   * @param {(value: Value) => unknown} holds
   * @returns {Promise<Value>}
   */
  until(holds) {
    const done = new AbortController();
    return new Promise((resolve, reject) => {
      const check = () => {
        try {
          if (this.value && holds(this.value)) return resolve(this.value);
          this.signal.throwIfAborted();
          if (this.failure.value) throw this.failure.value;
        } catch (error) {
          reject(error);
        }
      };
      this.watch(check, done.signal);
      this.failure.watch(check, done.signal);
      this.signal.addEventListener("abort", check, { signal: done.signal });
      check();
    }).finally(() => done.abort());
  }

  /**
   * @protected
   * @param {Frame} frame
   * @param {boolean} isFirst Of its connection.
   * @returns {Promise<void> | void}
   */
  take(frame, isFirst) {
    this.set(Object.assign({}, isFirst ? null : this.value, frame));
  }

  async #follow() {
    for await (const { frame, first } of this.stream) await this.take(frame, first);
  }
}
