// Waiting for a server that is slow, busy or out of reach.

import { Watched } from "./watched.js";

/** @import { ApiError } from "./errors.js" */

/** @typedef {"lost" | "too_many_streams" | "busy" | "slow"} Cause */

export const BUSY = [429, 503];
const SLOW_MS = 1500;
/** @type {Cause[]} */
const WORST_FIRST = ["lost", "too_many_streams", "busy", "slow"];

/**
 * The worst that holds up any request or stream, or null.
 * @extends {Watched<Cause | null>}
 */
export class HoldUps extends Watched {
  /** @type {Map<object, Cause>} */
  #causes = new Map();

  constructor() {
    super(null);
  }

  /** For one request or stream to report through. */
  track() {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let slow;
    const one = {
      expectAnswer: () => {
        clearTimeout(slow);
        slow = setTimeout(() => this.#report(one, this.#causes.get(one) ?? "slow"), SLOW_MS);
      },
      /** @param {ApiError} error */
      blame: ({ status, code }) => {
        const named = WORST_FIRST.find((cause) => cause === code);
        this.#report(one, named ?? (BUSY.includes(status) ? "busy" : "lost"));
      },
      end: () => {
        clearTimeout(slow);
        this.#report(one, null);
      },
    };
    return one;
  }

  /**
   * @param {object} one
   * @param {Cause | null} cause
   */
  #report(one, cause) {
    if (cause) this.#causes.set(one, cause);
    else this.#causes.delete(one);
    const causes = [...this.#causes.values()];
    const worst = WORST_FIRST.find((each) => causes.includes(each)) ?? null;
    if (worst !== this.value) this.set(worst);
  }
}

/**
 * Longer after each failure. The jitter comes on top of Retry-After, which everyone is given.
 * @param {number} failures
 */
export function backOffMs(failures, atLeastMs = 0) {
  const spreadMs = Math.max(Math.min(250 * 2 ** failures, 4000), atLeastMs);
  return Math.max(atLeastMs, spreadMs / 2) + (Math.random() * spreadMs) / 2;
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
