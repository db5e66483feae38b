// The people at the table.

import { sure } from "../sure.js";
import { h } from "../ui/dom.js";
import { named, t } from "../words.js";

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
 * @param {Api.SeatView | null} seat
 * @param {Api.RummyView} state
 */
export function seatPlate(seat, { phase, turn }) {
  if (!seat) return h("div", { class: "seat" }, avatar(), h("span", {}, t("rummy.free_seat")));
  const playing = phase === "playing";
  const onTurn = seat.player === turn;
  return h(
    "div",
    {
      class: ["seat", onTurn && "on-turn", playing && !seat.in_deal && "out"],
      "aria-current": onTurn,
    },
    avatar(seat.name),
    h(
      "span",
      {},
      h("b", {}, seat.name),
      phase !== "waiting" && h("small", {}, t("count.chips", { count: seat.chips })),
      playing && note(seat),
    ),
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
