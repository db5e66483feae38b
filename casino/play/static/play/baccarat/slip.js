// The player's wagers: placing them, taking them back and repeating them.

import { SPOTS, sumOn } from "./spots.js";

export class Slip {
  /** The stakes of the last deal that the player stayed in, one for each spot. */
  previous = [];
  #queue = Promise.resolve();

  constructor(live) {
    this.live = live;
  }

  remember(wagers) {
    const stakes = SPOTS.map(({ spot }) => ({ spot, amount: sumOn(spot, wagers) }));
    if (wagers.length) this.previous = stakes.filter(({ amount }) => amount > 0);
  }

  place(wagers) {
    // Named now, so that a press which arrives late is refused and not put on the next deal.
    const { deal_id } = this.live.value;
    return this.#inTurn(() => this.live.act("wagers", { deal_id, wagers }));
  }

  undo() {
    return this.#inTurn(() => this.#cancelLast());
  }

  clear() {
    return this.#inTurn(async () => {
      while (this.live.may("cancel-wager")) await this.#cancelLast();
    });
  }

  async #cancelLast() {
    const last = this.live.value.state.wagers.at(-1);
    if (last) await this.live.act("cancel-wager", { wager_id: last.id });
  }

  /** Quick presses are sent in the order they were made. */
  async #inTurn(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => {});
    return done;
  }
}
