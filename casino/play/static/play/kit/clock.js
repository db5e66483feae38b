/** The server's clock. The device's own may be wrong by minutes, so it only measures intervals. */
export class Clock {
  #offsetMs = performance.timeOrigin; // a guess, until the server has said

  /** @param {string} serverTime */
  set(serverTime) {
    this.#offsetMs = Date.parse(serverTime) - performance.now();
  }

  /** @param {string} time */
  msUntil(time) {
    return Date.parse(time) - (performance.now() + this.#offsetMs);
  }
}
