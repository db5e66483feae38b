// What each player did on their latest turn of this deal.

import { get } from "../api/http.js";

/** @import { LiveTable } from "../api/live-table.js" */

/**
 * `took` is null for a card from the closed deck.
 * @typedef {{ took?: string | null, threw?: string | null }} LastMove
 */

const EVENTS_IN_A_ROUND = 24; // six players, with room for a reshuffle and drops

export class LastMoves {
  /** @type {Api.TableEvent[]} */
  #events = [];

  /**
   * @param {LiveTable<Api.RummyTable>} live
   * @param {() => void} redraw
   */
  constructor(live, redraw) {
    this.live = live;
    live.events.watch((event) => event && this.#keep([event]));
    const { turn_number, has_drawn, phase } = live.value.state;
    if (phase === "playing" && (turn_number > 1 || has_drawn)) this.#catchUp().then(redraw);
  }

  /** @param {string} player */
  of(player) {
    /** @type {LastMove} */
    let move = {};
    for (const { type, data } of this.#events) {
      if (!("deal_id" in data && "player" in data)) continue;
      if (data.deal_id !== this.live.value.deal_id || data.player !== player) continue;
      if (type === "card_drawn") move = { took: data.source === "open" ? data.card : null };
      if (type === "card_discarded") move.threw = data.card;
      if (type === "turn_missed") move = data.discarded ? { ...move, threw: data.discarded } : {};
    }
    return move;
  }

  /** For moves made before the player came. */
  async #catchUp() {
    const { id, version } = this.live.value;
    const query = `after=${Math.max(version - EVENTS_IN_A_ROUND, 0)}&limit=${EVENTS_IN_A_ROUND}`;
    this.#keep((await get(`tables/${id}/events?${query}`, { signal: this.live.signal })).results);
  }

  /** @param {Api.TableEvent[]} events */
  #keep(events) {
    const byVersion = new Map([...this.#events, ...events].map((one) => [one.version, one]));
    const inOrder = [...byVersion.values()].sort((one, other) => one.version - other.version);
    this.#events = inOrder.slice(-EVENTS_IN_A_ROUND);
  }
}
