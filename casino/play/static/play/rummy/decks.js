// The middle of the table: the wild joker, the two decks and the finish slot.

import { sure } from "../sure.js";
import { cardBack, cardFace, cardName, emptySlot, rankName } from "../ui/cards.js";
import { button, keyHint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../words.js";

/** @import { Arrangement } from "./arrangement.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Moves } from "./moves.js" */

/**
 * @param {Api.RummyView} state
 * @param {{ moves: Moves, hand: Hand, arrangement: Arrangement }} parts
 */
export function decks(state, { moves, hand, arrangement }) {
  const { wild_rank: wildRank, open_card, closed_count } = state;
  const { chosen } = arrangement;
  /** @param {...Child} content */
  const caption = (...content) => h("small", {}, content);
  const top = open_card ? cardName(open_card, wildRank) : t("rummy.empty");
  // Once a card is drawn, the open deck is where the discard goes.
  const openDeck = moves.may("discard")
    ? {
        "aria-label": t("rummy.discard_here", { top }),
        enabled: !!chosen,
        onclick: () => moves.discard(sure(chosen)),
        ...hand.dropZone("discard"),
      }
    : {
        "aria-label": t("rummy.draw_open", { top }),
        shortcut: "O",
        enabled: moves.may("draw") && state.can_draw_open,
        onclick: () => moves.draw("open"),
      };
  return h(
    "div",
    { class: "decks" },
    h(
      "div",
      { class: "deck cut" },
      cardFace(sure(state.cut_card), { wildRank }),
      caption(t("rummy.wild", { rank: rankName(sure(wildRank)) })),
    ),
    button(
      {
        class: "deck closed",
        "data-key": "closed",
        "aria-label": t("rummy.draw_closed", { count: closed_count }),
        shortcut: "C",
        enabled: moves.may("draw"),
        onclick: () => moves.draw("closed"),
      },
      cardBack(),
      caption(t("rummy.closed", { cards: closed_count }), keyHint("C")),
    ),
    button(
      { class: "deck open", "data-key": "open", ...openDeck },
      open_card ? cardFace(open_card, { wildRank, "data-key": open_card }) : emptySlot(),
      caption(moves.may("discard") ? t("rummy.discard") : [t("rummy.open"), keyHint("O")]),
    ),
    button(
      {
        class: "deck finish",
        "data-key": "finish",
        "aria-label": t("rummy.finish_here"),
        enabled: moves.may("declare") && !!chosen,
        onclick: () => moves.declare(sure(chosen)),
        ...(moves.may("declare") && hand.dropZone("declare")),
      },
      emptySlot("✓"),
      caption(t("rummy.finish")),
    ),
  );
}
