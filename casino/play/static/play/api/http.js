// Requests to the API, retried while the connection is down or the server is busy.

import { session } from "./session.js";
import { Watched } from "./watched.js";

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {number} [patienceMs]
 * @property {Record<string, string>} [headers]
 */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} detail in English, for a programmer
 * @property {string | null} [attr]
 * @property {Record<string, unknown>} [figures] for a sentence in the player's own language
 */

/** @typedef {Omit<RequestInit, "headers"> & { headers?: Record<string, string> }} Init */

const ROOT = "/api/v1/";
const SLOW_MS = 1500;
const ATTEMPT_MS = 10_000;
const BUSY = [429, 503];
const PASSING_FAULTS = [0, 502, 504, ...BUSY];
const WORST_FIRST = ["lost", "too_many_streams", "busy", "slow"];
export const PATIENCE_MS = 60_000;

/** The worst that holds up any request or stream, or null. */
export const heldUpBy = new Watched(/** @type {string | null} */ (null));
export const tokenRejected = new Watched(false);

/** `code` is stable and fit for `if`. ui/refusals.js says it to the player. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Problem[]} problems
   */
  constructor(status, problems, retryAfterMs = 0) {
    super(problems.map((problem) => problem.detail).join(" "));
    this.status = status;
    this.problems = problems;
    this.code = problems[0].code;
    this.retryAfterMs = retryAfterMs;
  }

  /**
   * The status is 0 if no whole answer came.
   * @param {number} status
   * @param {number} [retryAfterMs]
   */
  static unanswered(status, retryAfterMs) {
    const problem = status
      ? { code: "server_error", detail: `The server answered with error ${status}.` }
      : { code: "unreachable", detail: "No answer came. Check the result before you try again." };
    return new ApiError(status, [problem], retryAfterMs);
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Whether the API refused for one of these reasons.
 * @param {unknown} error
 * @param {...string} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Keeps `heldUpBy` informed of one request or stream. */
export class HoldUp {
  /** @type {Map<HoldUp, string>} */
  static #causes = new Map();
  /** @type {number | undefined} */
  #slow;

  expectAnswer() {
    clearTimeout(this.#slow);
    this.#slow = setTimeout(() => this.#report(HoldUp.#causes.get(this) ?? "slow"), SLOW_MS);
  }

  /** @param {ApiError} error */
  blame({ status, code }) {
    this.#report(WORST_FIRST.includes(code) ? code : BUSY.includes(status) ? "busy" : "lost");
  }

  end() {
    clearTimeout(this.#slow);
    this.#report(null);
  }

  /** @param {string | null} cause */
  #report(cause) {
    if (cause) HoldUp.#causes.set(this, cause);
    else HoldUp.#causes.delete(this);
    const causes = [...HoldUp.#causes.values()];
    const worst = WORST_FIRST.find((one) => causes.includes(one)) ?? null;
    if (worst !== heldUpBy.value) heldUpBy.set(worst);
  }
}

/**
 * @template {string} Path
 * @param {Api.Known<Path, "get">} path
 * @param {Options} [options]
 * @returns {Promise<Api.Answer<Path, "get">>}
 */
export function get(path, options) {
  return request(path, { method: "GET" }, options);
}

/**
 * Every attempt carries the same Idempotency-Key, so a retry can never stake twice.
 * @template {string} Path
 * @param {Api.Known<Path, "post">} path
 * @param {Api.Body<Path>} [body]
 * @param {Options} [options]
 * @returns {Promise<Api.Answer<Path, "post">>}
 */
export function post(path, body, options = {}) {
  const headers = {
    "Content-Type": "application/json",
    "Idempotency-Key": randomHex(),
    ...options.headers,
  };
  return request(path, { method: "POST", headers, body: JSON.stringify(body ?? {}) }, options);
}

/**
 * One attempt, with the token. A token that the server rejects ends the session.
 * @param {string} path
 * @param {Init} init
 */
export async function send(path, init) {
  const token = session.value?.token;
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path.startsWith("/") ? path : ROOT + path, { ...init, headers });
  if (response.status === 401 && token && token === session.value?.token) {
    session.set(null);
    tokenRejected.set(true);
  }
  return response;
}

/**
 * A proxy's refusal may not be JSON.
 * @param {Response} response
 */
export async function refusalIn(response) {
  const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
  const body = await response.json().catch(() => null);
  return body?.errors
    ? new ApiError(response.status, body.errors, retryAfterMs)
    : ApiError.unanswered(response.status, retryAfterMs);
}

/**
 * The path of a list's `next` page.
 * @param {string} url
 */
export function pathOf(url) {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Longer after each failure. The jitter comes on top of Retry-After, which everyone is given.
 * @param {number} failures
 */
export function backOffMs(failures, atLeastMs = 0) {
  const spreadMs = Math.max(Math.min(250 * 2 ** failures, 4000), atLeastMs);
  return Math.max(atLeastMs, spreadMs / 2) + (Math.random() * spreadMs) / 2;
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {string} path
 * @param {Init} init
 * @param {Options} [options]
 */
async function request(path, init, { signal, patienceMs = PATIENCE_MS } = {}) {
  const giveUpAt = performance.now() + patienceMs;
  const holdUp = new HoldUp();
  holdUp.expectAnswer();
  try {
    for (let failures = 0; ; failures++) {
      const { body, error } = await attempt(path, init, signal);
      signal?.throwIfAborted();
      if (!error) return body;
      const pauseMs = backOffMs(failures, error.retryAfterMs);
      const late = performance.now() + pauseMs > giveUpAt;
      if (late || !PASSING_FAULTS.includes(error.status)) throw error;
      holdUp.blame(error);
      await sleep(pauseMs);
      // A tab that slept may wake long after its time.
      if (performance.now() > giveUpAt) throw error;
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
async function attempt(path, init, signal) {
  const limits = [AbortSignal.timeout(ATTEMPT_MS), signal].filter((one) => one !== undefined);
  try {
    const response = await send(path, { ...init, signal: AbortSignal.any(limits) });
    if (!response.ok) return { error: await refusalIn(response) };
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { body: isJson && response.status !== 204 ? await response.json() : null };
  } catch {
    return { error: ApiError.unanswered(0) };
  }
}
