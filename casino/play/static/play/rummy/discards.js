// The cards in the open deck, which every player has seen thrown.

import { isMe } from "../api/profile.js";
import { RANKS, SUITS } from "../cards.js";
import { cardFace } from "../ui/cards.js";
import { ask } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { t } from "../words.js";

/** @import { LiveTable } from "../api/live-table.js" */

/**
 * Follows the table, and makes way when the player's turn comes or the deal ends.
 * @param {LiveTable<Api.RummyTable>} live
 */
export async function showDiscards(live) {
  const content = h("div", { class: "discards" });
  const closed = new AbortController();
  const { deal_id, state } = live.value;

  function draw() {
    const { open_deck: cards, wild_rank: wildRank, turn, turn_number } = live.value.state;
    const turnCame = isMe(turn) && turn_number !== state.turn_number;
    if (turnCame || live.value.deal_id !== deal_id) return closed.abort();
    /** @param {string[]} some */
    const row = (some) =>
      some.length > 0 &&
      h(
        "div",
        { class: "pile" },
        some.map((card) => cardFace(card, { wildRank })),
      );
    const byRank = cards.toSorted(([one], [other]) => RANKS.indexOf(one) - RANKS.indexOf(other));
    render(
      content,
      h("h3", {}, t("rummy.discards.newest")),
      row(cards.toReversed()) || h("p", { class: "quiet" }, t("rummy.discards.none")),
      cards.length > 1 && [
        h("h3", {}, t("rummy.discards.by_suit")),
        [...SUITS].map((suit) => row(byRank.filter((card) => card[1] === suit))),
      ],
    );
  }

  live.watch(draw, closed.signal);
  draw();
  const words = { title: t("rummy.discards.title"), dismiss: t("common.close") };
  await ask({ ...words, signal: closed.signal }, content);
  closed.abort();
}
