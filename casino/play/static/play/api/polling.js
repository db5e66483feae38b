// For what no stream announces, such as the lobby's tables and the answer to a complaint.

import { ApiError } from "./http.js";

/**
 * Calls `read` now and then, never twice at once. What falls due in a hidden tab waits until it is shown.
 * @param {() => unknown} read
 * @param {number} everyMs
 * @param {AbortSignal} signal
 */
export function keepReading(read, everyMs, signal) {
  let [reading, isDue] = [false, false];
  async function look() {
    if (!isDue || reading || document.hidden) return;
    [reading, isDue] = [true, false];
    try {
      await read();
    } catch (error) {
      if (!(error instanceof ApiError && error.mayPass)) throw error;
    } finally {
      reading = false;
    }
  }
  const timer = setInterval(() => {
    isDue = true;
    look();
  }, everyMs);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", look, { signal });
}
