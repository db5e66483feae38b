// Requests to the API, retried while the connection is down or the server is busy.

import { toHex } from "../fairness/bytes.js";
import { Clock } from "./clock.js";
import { ApiError, refusalIn } from "./errors.js";
import { BUSY, HoldUps, backOffMs, sleep } from "./waiting.js";
import { Watched } from "./watched.js";

/** @import * as Api from "../api.js" */

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {number} [patienceMs] How long to go on trying: a minute, unless it is given.
 * @property {Record<string, string>} [headers]
 */

/** @typedef {Omit<RequestInit, "headers"> & { headers?: Record<string, string> }} Init */

export const PATIENCE_MS = 60_000;
const ATTEMPT_MS = 10_000;
const PASSING_FAULTS = [0, 502, 504, ...BUSY];

/** One caller's requests to one site. */
export class Connection {
  /** Who is signed in, or null. A token that the server rejects ends it. */
  session = new Watched(/** @type {{ token: string } | null} */ (null));
  /** Set when it was the server that ended the session. */
  tokenRejected = new Watched(false);
  heldUpBy = new HoldUps();
  clock = new Clock();
  #url;

  /**
   * `url` is the site's, such as "https://casino.example". A page that it serves needs none.
   * @param {{ url?: string, token?: string }} [site]
   */
  constructor({ url, token } = {}) {
    if (url ? !/^https?:\/\/[^/?#]+\/?$/i.test(url) : !globalThis.location)
      throw new TypeError(`url must be like "https://casino.example", not ${JSON.stringify(url)}.`);
    this.#url = url ? new URL(url).origin : "";
    if (token) this.session.set({ token });
  }

  /**
   * @template {string} Path
   * @param {Api.Known<Path, "get">} path
   * @param {Options} [options]
   * @returns {Promise<Api.Answer<Path, "get">>}
   */
  get(path, options = {}) {
    return this.#request(path, { method: "GET", headers: options.headers }, options);
  }

  /**
   * Every attempt carries the same Idempotency-Key, so a retry can never stake twice.
   * @template {string} Path
   * @param {Api.Known<Path, "post">} path
   * @param {Api.Body<Path>} [body]
   * @param {Options} [options]
   * @returns {Promise<Api.Answer<Path, "post">>}
   */
  post(path, body, options = {}) {
    const headers = new Headers(options.headers);
    headers.set("Content-Type", "application/json");
    if (!headers.has("Idempotency-Key")) headers.set("Idempotency-Key", randomHex());
    const init = { headers: Object.fromEntries(headers), body: JSON.stringify(body ?? {}) };
    return this.#request(path, { method: "POST", ...init }, options);
  }

  /**
   * One attempt, with the token. `path` is under /api/v1/, unless it starts with /api/.
   * @param {string} path
   * @param {Init} init
   */
  async send(path, init) {
    const token = this.session.value?.token;
    const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const address = this.#url + (path.startsWith("/api/") ? path : `/api/v1/${path}`);
    const response = await fetch(address, { ...init, headers });
    if (response.status === 401 && token && token === this.session.value?.token) {
      this.session.set(null);
      this.tokenRejected.set(true);
    }
    return response;
  }

  /**
   * @param {string} path
   * @param {Init} init
   * @param {Options} options
   */
  async #request(path, init, { signal, patienceMs = PATIENCE_MS }) {
    const giveUpAt = performance.now() + patienceMs;
    const caller = this.session.value?.token;
    const holdUp = this.heldUpBy.track();
    holdUp.expectAnswer();
    try {
      for (let failures = 0; ; failures++) {
        const { body, error } = await this.#attempt(path, init, signal);
        signal?.throwIfAborted();
        if (!error) return body;
        const pauseMs = backOffMs(failures, error.retryAfterMs);
        const late = performance.now() + pauseMs > giveUpAt;
        if (late || !PASSING_FAULTS.includes(error.status)) throw error;
        holdUp.blame(error);
        await sleep(pauseMs);
        // A tab that slept may wake long after its time, or with somebody else signed in.
        if (performance.now() > giveUpAt || caller !== this.session.value?.token) throw error;
      }
    } finally {
      holdUp.end();
    }
  }

  /**
   * @param {string} path
   * @param {Init} init
   * @param {AbortSignal} [signal]
   */
  async #attempt(path, init, signal) {
    // Not AbortSignal.timeout, which Node may collect before it fires.
    const overdue = new AbortController();
    const timer = setTimeout(() => overdue.abort(), ATTEMPT_MS);
    const limits = signal ? [overdue.signal, signal] : [overdue.signal];
    try {
      const response = await this.send(path, { ...init, signal: AbortSignal.any(limits) });
      if (!response.ok) return { error: await refusalIn(response) };
      const isJson = response.headers.get("Content-Type")?.includes("json");
      return { body: isJson && response.status !== 204 ? await response.json() : null };
    } catch {
      return { error: ApiError.unanswered(0) };
    } finally {
      clearTimeout(timer);
    }
  }
}

export function randomHex() {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}
