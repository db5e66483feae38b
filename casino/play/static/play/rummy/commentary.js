// A line for each event worth telling.

import { money } from "../api/money.js";
import { isMe } from "../api/profile.js";
import { cardName, rankName } from "../ui/cards.js";
import { listed, t } from "../words.js";
import { about } from "./results.js";

/**
 * @param {Api.TableEvent} table
 * @param {Api.RummyTable} table
 */
export function narrate({ type, data }, { state, currency }) {
  const known = [...state.seats, ...(state.last_match?.standings ?? [])];
  /** @param {string | null} player */
  const who = (player) => ({ player, name: known.find((seat) => seat.player === player)?.name });
  const mover = who("player" in data ? data.player : null);
  switch (type) {
    case "seat_taken":
      return about("rummy.said.sat", data);
    case "fee_refunded":
      return isMe(data.player)
        ? t("rummy.said.refund", {
            fee: money(data.fee, currency),
            cause: t(`rummy.call_off.${data.cause}`),
          })
        : ["left", "released"].includes(data.cause) &&
            t("rummy.said.left", { name: mover.name ?? t("rummy.somebody") });
    case "hands_dealt":
      return about("rummy.said.dealt", who(data.toss_winner), {
        deal: data.tiebreaker
          ? t("common.tiebreaker")
          : t("common.deal_number", { number: data.number }),
        rank: rankName(data.wild_rank),
      });
    case "card_drawn":
      return data.card
        ? about(`rummy.said.drew_${data.source}`, mover, { card: cardName(data.card) })
        : t("rummy.said.drew_unseen", { name: mover.name ?? t("rummy.somebody") });
    case "card_discarded":
      return about("rummy.said.discarded", mover, { card: cardName(data.card) });
    case "hand_declared":
      return about(data.valid ? "rummy.said.declared" : "rummy.said.declared_wrongly", mover);
    case "turn_missed":
      return about("rummy.said.missed", mover, { turns: data.in_a_row });
    case "player_dropped":
      return about(data.automatic ? "rummy.said.auto_dropped" : "rummy.said.dropped", mover, {
        points: t("count.points", { count: data.points }),
      });
    case "deck_reshuffled":
      return t("rummy.said.reshuffled");
    case "deal_scored":
      return about("rummy.said.won_deal", who(data.winner));
    case "tiebreak_scheduled": {
      const names = data.players.map((one) =>
        isMe(one) ? t("rummy.you") : (who(one).name ?? t("rummy.somebody")),
      );
      return t("rummy.said.level", { names: listed(names, {}) });
    }
    case "match_finished":
      return about(data.prize ? "rummy.said.won_prize" : "rummy.said.won_match", who(data.winner), {
        prize: money(data.prize ?? 0, currency),
      });
    case "match_voided":
      return t("rummy.said.off", { cause: data.reason || t(`rummy.call_off.${data.cause}`) });
  }
}
