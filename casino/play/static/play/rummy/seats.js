// The people at the table.

import { isMe } from "../api/profile.js";
import { JOKER } from "../cards.js";
import { sure } from "../sure.js";
import { cardName, inkOf } from "../ui/cards.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { cardSign, named, t } from "../words.js";

/** @import { LastMove, LastMoves } from "./last-moves.js" */

const MISSED_TURNS_TO_DROP = 3;

/**
 * An empty chair if there is no name.
 * @param {string} [name]
 */
export function avatar(name) {
  if (!name) return h("span", { class: "avatar vacant", "aria-hidden": true });
  const hue = [...name].reduce((sum, letter) => (sum * 31 + sure(letter.codePointAt(0))) % 360, 0);
  return h(
    "span",
    { class: "avatar", style: `--hue: ${hue}`, "aria-hidden": true },
    [...name][0].toUpperCase(),
  );
}

/**
 * Everyone but the player, in order of play from the player's left, over the top to their right.
 * @param {Api.RummyTable} table
 * @param {LastMoves} lastMoves
 */
export function rivals(table, lastMoves) {
  const { seats, rules } = table.state;
  const own = seats.findIndex((seat) => isMe(seat.player));
  /** @type {(Api.SeatView | null)[]} */
  const others = [
    ...seats.slice(own + 1),
    ...seats.slice(0, Math.max(own, 0)),
    ...Array(rules.seats - seats.length).fill(null),
  ];
  const plates = others.map((seat) => seatPlate(seat, table, seat && lastMoves.of(seat.player)));
  const [left, right] = plates.length > 2 ? [plates.shift(), plates.pop()] : [];
  return h(
    "div",
    { class: "seats", role: "group", "aria-label": t("rummy.rivals") },
    h("div", { class: "left" }, left),
    h("div", { class: "across" }, plates),
    h("div", { class: "right" }, right),
  );
}

/**
 * The clock of a turn runs on its player's seat.
 * @param {Api.SeatView | null} seat
 * @param {Api.RummyTable} table
 * @param {LastMove | null} [move]
 */
export function seatPlate(seat, { deadline, state: { phase, turn, rules } }, move) {
  if (!seat) {
    const plate = h("span", { class: "plate" }, t("rummy.free_seat"));
    return h("div", { class: "seat" }, h("span", { class: "face" }, avatar()), plate);
  }
  const playing = phase === "playing";
  const onTurn = seat.player === turn;
  return h(
    "div",
    {
      class: ["seat", onTurn && "on-turn", playing && !seat.in_deal && "out"],
      "aria-current": onTurn,
    },
    h(
      "span",
      { class: "face" },
      avatar(seat.name),
      onTurn && countdown(deadline, rules.turn_seconds, { warn: isMe(turn) }),
    ),
    h(
      "span",
      { class: "plate" },
      h("b", {}, seat.name),
      phase !== "waiting" && h("small", {}, t("count.chips", { count: seat.chips })),
    ),
    playing && h("span", { class: "news" }, note(seat) || (move && lastMove(move))),
  );
}

/** @param {LastMove} move */
function lastMove({ took, threw }) {
  if (took === undefined) return null;
  /**
   * @param {string} arrow
   * @param {string | null} card
   */
  const step = (arrow, card) => [
    arrow,
    h(
      "i",
      { class: ["token", card ? inkOf(card) : "back"] },
      card === JOKER ? "★" : card && cardSign(card),
    ),
  ];
  const spoken = [
    took ? t("rummy.last.took", { card: cardName(took) }) : t("rummy.last.drew"),
    threw && t("rummy.last.threw", { card: cardName(threw) }),
  ]
    .join(" ")
    .trim();
  return h(
    "span",
    { class: "last-move", role: "img", "aria-label": spoken, title: spoken },
    step("+", took),
    threw && step("−", threw),
  );
}

/** @param {Api.SeatView} seat */
function note(seat) {
  if (seat.out_because)
    return h("small", {}, `${named("rummy.reason", seat.out_because)}: ${seat.points}`);
  if (!seat.in_deal) return h("small", {}, t("rummy.sitting_out"));
  return (
    seat.missed_turns > 0 &&
    h(
      "small",
      { class: "missed" },
      t("rummy.missed", { missed: seat.missed_turns, most: MISSED_TURNS_TO_DROP }),
    )
  );
}
