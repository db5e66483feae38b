// What follows a match at one of the lobby's tables.

import { msUntil } from "../api/clock.js";
import { get } from "../api/http.js";
import { isMe } from "../api/profile.js";
import { askForRematch, cancelTicket, takeTicket, waitingTickets } from "../api/tickets.js";
import { shownHere } from "../pages/reminders.js";
import { sure } from "../sure.js";
import { button } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { t } from "../words.js";

/** @import { LiveTable } from "../api/live-table.js" */

const OFFER_SECONDS = 15;

export class Rematch {
  /** @type {{ matchId: string | null, until: string | null }} */
  #offer = { matchId: null, until: null };
  #queuing = false;

  /**
   * @param {LiveTable<Api.RummyTable>} live
   * @param {() => void} redraw
   */
  constructor(live, redraw) {
    this.live = live;
    this.redraw = redraw;
    waitingTickets.watch(redraw, live.signal);
    const isOver = () => live.value.tier_id && !live.value.match_id;
    shownHere((one) => "kind" in one && one.kind === "rematch" && isOver(), live.signal);
  }

  /**
   * `fee` is as it is written, or empty if the match is free.
   * @param {Api.RummyMatchSummary | null} ended
   * @param {string} fee
   */
  draw(ended, fee) {
    const played = ended && ended.standings.some(({ player }) => isMe(player));
    if (played && ended.status === "finished") this.#readOffer(ended.id);
    const { until, matchId } = this.#offer;
    const offered = played && matchId === ended.id && until && msUntil(until) > 0;
    const asked = waitingTickets.value.find(({ kind }) => kind === "rematch");
    if (asked) {
      return h(
        "div",
        { class: "row", "data-key": "asked" },
        h("p", { role: "status" }, t("rummy.others_to_accept")),
        countdown(asked.expires_at, OFFER_SECONDS),
        button({ onclick: () => cancelTicket(asked) }, t("common.cancel")),
      );
    }
    return h(
      "div",
      { class: "row", "data-key": "offer" },
      offered && [
        countdown(until, OFFER_SECONDS),
        button(
          {
            class: "button primary",
            "data-key": "again",
            "data-spends": "rematch",
            onclick: () => askForRematch(matchId),
          },
          fee ? t("rummy.rematch_for", { fee }) : t("rummy.rematch"),
        ),
      ],
      button(
        { "data-key": "new", "data-spends": "ticket", onclick: () => this.#queueAgain() },
        fee ? t("rummy.new_match_for", { fee }) : t("rummy.new_match"),
      ),
    );
  }

  async #queueAgain() {
    if (this.#queuing) return;
    this.#queuing = true;
    await takeTicket({ tier_id: sure(this.live.value.tier_id) }).finally(
      () => (this.#queuing = false),
    );
    location.hash = "#/lobby";
  }

  /** @param {string} matchId */
  async #readOffer(matchId) {
    if (this.#offer.matchId === matchId) return;
    this.#offer = { matchId, until: null };
    const { ended_at } = await get(`matches/${matchId}`, { signal: this.live.signal });
    const until = new Date(Date.parse(sure(ended_at)) + OFFER_SECONDS * 1000).toISOString();
    this.#offer = { matchId, until };
    this.redraw();
    setTimeout(this.redraw, msUntil(until) + 50);
  }
}
