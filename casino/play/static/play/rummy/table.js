// The Rummy table.

import { get } from "../api/http.js";
import { money } from "../api/money.js";
import { noteSeat } from "../api/own-tables.js";
import { isMe } from "../api/profile.js";
import { sure } from "../sure.js";
import { cardBack } from "../ui/cards.js";
import { button, keyHint } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { h, render } from "../ui/dom.js";
import { t } from "../words.js";
import { Arrangement } from "./arrangement.js";
import { decks } from "./decks.js";
import { showDiscards } from "./discards.js";
import { Hand } from "./hand.js";
import { LastMoves } from "./last-moves.js";
import { Moves } from "./moves.js";
import { replacedMatch, showsOthers } from "./own-match.js";
import { Rematch } from "./rematch.js";
import { dealOutcome, matchOutcome, ownDrops, ownEnding, showdown } from "./results.js";
import { rivals, seatPlate } from "./seats.js";
import { seedWhenAsked } from "./seeding.js";
import { standings } from "./standings.js";

/** @import { LiveTable } from "../api/live-table.js" */

const SEED_SECONDS = 5;

/**
 * @param {HTMLElement} element
 * @param {LiveTable<Api.RummyTable>} live
 */
export function mount(element, live) {
  const arrangement = new Arrangement();
  const moves = new Moves(live, arrangement, redraw);
  const hand = new Hand({ arrangement, moves, redraw });
  const rematch = new Rematch(live, redraw);
  const lastMoves = new LastMoves(live, redraw);
  /** @type {Promise<Api.RummyMatch | undefined> | null} */
  let lookingBack = null;
  /** @type {Api.RummyMatch | undefined} */
  let ownMatch;
  /** @type {{ id: string | null, cards: Parameters<typeof showdown>[1] }} */
  let lastDeal = { id: null, cards: null };
  /** @type {string | null} */
  let watchedMatchId = null;

  function redraw() {
    const table = live.value;
    const { state } = table;
    const me = state.seats.find((seat) => isMe(seat.player));
    const { last_match: last } = state;
    const followed =
      last &&
      last.deals.length > 0 &&
      (last.id === watchedMatchId || last.standings.some(({ player }) => isMe(player)));
    const ended = state.phase === "waiting" && !me && followed ? last : null;
    const match = state.phase === "waiting" ? ended : state.match;
    const playing = state.phase === "playing";
    const showsDeal = !playing && match && match.deals.length > 0 && state.last_deal;
    render(
      element,
      h(
        "section",
        {
          class: ["felt", playing && "in-play", isMe(state.turn) && "my-turn"],
          "aria-label": t("common.table"),
        },
        !showsDeal &&
          !ended &&
          h(
            "div",
            { class: "arena", "data-key": "arena" },
            rivals(table, lastMoves),
            playing
              ? [
                  decks(state, { moves, hand, arrangement }),
                  h("p", { class: "stage" }, stage(state)),
                  button(
                    {
                      class: "button small played",
                      shortcut: "V",
                      onclick: () => showDiscards(live),
                    },
                    t("rummy.discards.title"),
                    keyHint("V"),
                  ),
                ]
              : h("div", { class: "idle-deck" }, cardBack(), cardBack(), cardBack()),
          ),
        call(table, me, ended),
        playing && dropNotice(state, me),
        state.phase === "waiting" && seating(table, { moves, rematch }, me, ended),
        showsDeal && showdown(state.last_deal, lastDeal.cards),
        me?.in_deal && hand.draw(state),
        me && h("div", { class: "own-seat", "data-key": "own" }, seatPlate(me, table)),
        me?.in_deal && h("p", { class: "points", "data-key": "points" }, hand.points(state)),
      ),
      matchPanel(table, match, ownMatch),
    );
  }

  /**
   * For a deal that ended before the player came.
   * @param {string} id
   */
  async function readLastDeal(id) {
    lastDeal = { id, cards: null };
    const deal = await get(`deals/${id}`, { signal: live.signal });
    if (lastDeal.id === id && deal.game === "rummy") lastDeal = deal;
    redraw();
  }

  /** A table of the lobby's is no place of its own, so the player is taken to their match. */
  async function lookBack() {
    if (lookingBack) return;
    lookingBack = replacedMatch(live);
    ownMatch = await lookingBack;
    if (ownMatch && live.value.tier_id) location.replace(`#/matches/${ownMatch.id}`);
    else redraw();
  }

  function update() {
    const table = live.value;
    const isSeated = table.state.seats.some(({ player }) => isMe(player));
    noteSeat(table, isSeated);
    if (showsOthers(table)) lookBack();
    else [lookingBack, ownMatch] = [null, undefined];
    if (table.state.phase !== "waiting") watchedMatchId = table.match_id;
    if (!table.deal_id && table.last_deal_id && table.last_deal_id !== lastDeal.id)
      readLastDeal(table.last_deal_id);
    arrangement.follow(table);
    redraw();
  }

  live.events.watch((event) => {
    if (event?.type !== "deal_scored" && event?.type !== "deal_abandoned") return;
    const { data } = event;
    const { last_deal } = live.value.state;
    if (!last_deal) return;
    lastDeal = { id: data.deal_id, cards: { hands: data.hands, wild_rank: last_deal.wild_rank } };
  });
  live.watch(update);
  update();
  seedWhenAsked(live);
}

/**
 * Whose move it is, and how long they have.
 * @param {Api.RummyTable} table
 * @param {Api.SeatView | undefined} me
 * @param {Api.RummyMatchSummary | null} ended
 */
function call({ state, status, deadline, free_seats, tier_id }, me, ended) {
  const { rules, phase } = state;
  const mine = isMe(state.turn);
  const seconds = {
    waiting: !me ? 0 : tier_id ? SEED_SECONDS : rules.wait_seconds,
    playing: 0, // it is on the seat
    between_deals: rules.pause_seconds,
    before_tiebreaker: rules.tiebreak_seconds,
  }[phase];
  let words = t(state.seats.length ? "rummy.waiting_for_more" : "rummy.waiting_for", {
    count: free_seats,
  });
  if (ended) words = matchOutcome(ended);
  else if (status === "paused") words = t("common.paused");
  else if (status === "closed") words = t("common.table_closed");
  else if (tier_id && phase === "waiting")
    words = free_seats ? t("rummy.call.no_match") : t("rummy.call.seeding");
  else if (mine) words = state.has_drawn ? t("rummy.call.discard") : t("rummy.call.draw");
  else if (phase === "playing")
    words = t("rummy.call.rival", {
      name: sure(state.seats.find((seat) => seat.player === state.turn)).name,
    });
  else if (phase === "between_deals") words = dealOutcome({ result: state.last_deal });
  else if (phase === "before_tiebreaker") words = t("rummy.call.level");
  return h(
    "div",
    { class: ["call", ended && isMe(ended.winner) && "victory"], "data-key": "call" },
    h("p", { role: "status" }, words),
    seconds > 0 && countdown(deadline, seconds),
  );
}

/** @param {Api.RummyView} state */
function stage({ tiebreaker, deal_number, rules }) {
  if (tiebreaker) return t("common.tiebreaker");
  return t("rummy.deal_of", { number: deal_number, deals: rules.deals });
}

/**
 * For a player who comes back to find that a new deal has begun.
 * @param {Api.RummyView} state
 * @param {Api.SeatView} [me]
 */
function dropNotice({ match, turn_number, seats }, me) {
  const [text] = me && match ? ownDrops(match.deals.slice(-2)) : [];
  // It makes room once they are playing again.
  const fresh = turn_number <= seats.length || Boolean(me?.missed_turns);
  return text && fresh && h("p", { class: "drop-notice", "data-key": "drop" }, text);
}

/**
 * @param {Api.RummyTable} table
 * @param {{ moves: Moves, rematch: Rematch }} parts
 * @param {Api.SeatView | undefined} me
 * @param {Api.RummyMatchSummary | null} ended
 */
function seating({ state, currency, tier_id }, { moves, rematch }, me, ended) {
  const fee = state.rules.entry_fee ? money(state.rules.entry_fee, currency) : "";
  return h(
    "div",
    { class: "seating", "data-key": "seating" },
    ended &&
      ended.prize > 0 &&
      h(
        "p",
        {},
        t("rummy.prize", {
          prize: money(ended.prize, currency),
          rake: money(ended.rake, currency),
        }),
      ),
    ended?.status === "void" && h("p", {}, t("rummy.fees_returned")),
    tier_id ? !me && rematch.draw(ended, fee) : joinOrLeave(moves, me, ended, fee),
  );
}

/**
 * @param {Moves} moves
 * @param {Api.SeatView | undefined} me
 * @param {Api.RummyMatchSummary | null} ended
 * @param {string} fee
 */
function joinOrLeave(moves, me, ended, fee) {
  return me
    ? button(
        { "data-key": "leave", enabled: moves.may("leave"), onclick: () => moves.leave() },
        t("rummy.leave"),
      )
    : button(
        {
          class: "button primary",
          "data-spends": "seat",
          enabled: moves.may("join"),
          onclick: () => moves.join(),
        },
        fee
          ? t(ended ? "rummy.play_again_for" : "rummy.sit_down_for", { fee })
          : t(ended ? "rummy.play_again" : "rummy.sit_down"),
      );
}

/**
 * @param {Api.RummyTable} table
 * @param {Api.RummyMatchSummary | null} match
 * @param {Api.RummyMatch} [ownMatch]
 */
function matchPanel({ state }, match, ownMatch) {
  const note =
    match && state.phase === "waiting"
      ? h("a", { href: `#/matches/${match.id}` }, t("rummy.match_details"))
      : stage(state);
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("common.standings")),
    h("p", { class: "quiet" }, match ? note : t("rummy.starts_when_full")),
    match && standings(match),
    ownMatch && [h("h2", {}, t("rummy.last_match_here")), ownEnding(ownMatch)],
  );
}
