// Server-sent events, of a table, a ticket or the player. `fetch`, unlike EventSource, can send the token as a
// header and sees the heartbeats, so it can tell a dead connection from a quiet table.

import { sure } from "../sure.js";
import { ApiError, refusalIn } from "./errors.js";
import { backOffMs, sleep } from "./waiting.js";

/** @import { Connection } from "./connection.js" */

const SILENCE_MS = 15_000; // several missed heartbeats

/**
 * Connects again whenever it must, until `signal` aborts or it is refused for good.
 * @template Frame
 */
export class Stream {
  /** @type {AbortController | null} */
  #attempt = null;

  /**
   * @param {Connection} connection
   * @param {string} path
   * @param {AbortSignal} signal
   */
  constructor(connection, path, signal) {
    this.connection = connection;
    this.path = path;
    this.signal = signal;
  }

  /** For a connection that is taken for dead. */
  reopen() {
    this.#attempt?.abort();
  }

  /**
   * Yields each `frame`, and whether it is the `first` of its connection.
   * @returns {AsyncGenerator<{ frame: Frame, first: boolean }>}
   */
  async *[Symbol.asyncIterator]() {
    const holdUp = this.connection.heldUpBy.track();
    this.signal.addEventListener("abort", () => holdUp.end());
    for (let failures = 0; ; failures++) {
      this.signal.throwIfAborted();
      /** @type {ApiError | null} */
      let failure = ApiError.unanswered(0);
      this.#attempt = new AbortController();
      const signal = AbortSignal.any([this.signal, this.#attempt.signal]);
      holdUp.expectAnswer();
      try {
        for await (const frame of frames(this.connection, this.path, signal)) {
          holdUp.end();
          const first = failure !== null;
          [failure, failures] = [null, 0];
          yield { frame, first };
        }
      } catch (error) {
        this.signal.throwIfAborted();
        if (!(error instanceof ApiError && error.mayPass)) {
          holdUp.end();
          throw error;
        }
        failure = error;
      }
      this.signal.throwIfAborted();
      if (failure) holdUp.blame(failure);
      await sleep(backOffMs(failures, failure?.retryAfterMs));
    }
  }
}

/**
 * Yields frames until the connection ends, however it does. Throws an ApiError if refused.
 * @param {Connection} connection
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function* frames(connection, path, signal) {
  const lost = new AbortController();
  const hangUp = () => lost.abort();
  const either = AbortSignal.any([signal, lost.signal]);
  globalThis.addEventListener?.("offline", hangUp, { signal: either });
  let silence = setTimeout(hangUp, SILENCE_MS);
  let unread = "";
  try {
    for await (const text of chunks(connection, path, either)) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      const lines = (unread + text).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    clearTimeout(silence);
    hangUp();
  }
}

/**
 * A broken connection is the same as a closed one: the next begins with the whole table.
 * @param {Connection} connection
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function* chunks(connection, path, signal) {
  const response = await connection.send(path, { signal }).catch(() => null);
  if (!response) return;
  if (!response.ok) throw await refusalIn(response);
  const reader = sure(response.body).pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch(() => /** @type {const} */ ({ done: true }));
  for (let read = await next(); !read.done; read = await next()) yield read.value;
}
