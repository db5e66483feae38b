// What the player can do at the table. `legal_actions` says when; this adds the warnings.

import { isRefusal, randomHex } from "../api/http.js";
import { sure } from "../sure.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { cardSign, t } from "../words.js";
import { declarationFault } from "./groups.js";
import { bestArrangement } from "./scorer.js";

/** @import { LiveTable } from "../api/live-table.js" */
/** @import { Arrangement, Held } from "./arrangement.js" */

// Each says that the table has moved on from what the page shows.
const TURN_OVER = ["turn_over", "not_your_turn", "not_in_deal", "no_deal", "not_seated"];

export class Moves {
  #busy = false;
  #turn = new AbortController();

  /**
   * @param {LiveTable<Api.RummyTable>} live
   * @param {Arrangement} arrangement
   * @param {() => void} redraw
   */
  constructor(live, arrangement, redraw) {
    this.live = live;
    this.arrangement = arrangement;
    this.redraw = redraw;
    // A question about a turn must not outlast it.
    let shown = JSON.stringify(this.#shownTurn);
    live.watch(() => {
      const before = shown;
      shown = JSON.stringify(this.#shownTurn);
      if (shown === before && (live.may("draw") || live.may("discard"))) return;
      this.#turn.abort();
      this.#turn = new AbortController();
    });
  }

  /** Each move names it, so that a press on a page that is behind is refused. */
  get #shownTurn() {
    const { deal_id, state } = this.live.value;
    return { deal_id, turn_number: state.turn_number };
  }

  /** @param {string} action */
  may(action) {
    return !this.#busy && this.live.may(action);
  }

  join() {
    const { entry_fee } = this.live.value.state.rules;
    return this.#make("join", { client_seed: randomHex(), entry_fee });
  }

  leave() {
    return this.#make("leave");
  }

  /** @param {Api.DrawSource} source */
  draw(source) {
    this.arrangement.selected.clear();
    return this.#make("draw", { source, ...this.#shownTurn });
  }

  /** @param {Held} held */
  discard(held) {
    this.arrangement.selected = new Set([held]);
    return this.#make("discard", { card: held.card, ...this.#shownTurn });
  }

  async drop() {
    const turn = this.#shownTurn;

    const question = {
      title: t("rummy.drop_question"),
      confirm: t("rummy.drop_for", { count: sure(this.live.value.state.drop_points) }),
      dismiss: t("rummy.keep_playing"),
    };
    if (await ask({ ...question, signal: this.#turn.signal })) await this.#make("drop", turn);
  }

  /**
   * A wrong declaration is a legal move that costs 80 points, so the hand is judged first.
   * @param {Held} held
   */
  async declare(held) {
    const [{ signal }, turn] = [this.#turn, this.#shownTurn];
    const wildRank = sure(this.live.value.state.wild_rank);
    const laid = this.arrangement.cards(held);
    const fault = declarationFault(laid, wildRank);
    const best = bestArrangement(laid.flat(), wildRank);
    if (fault && !(await warn(fault, best.valid, signal))) return;
    const groups = fault && best.valid ? best.groups : laid;
    await this.#make("declare", { ...turn, card: held.card, groups });
  }

  /**
   * @template {string} Action
   * @param {Action} action
   * @param {Api.Body<`tables/{id}/${Action}`>} [body]
   */
  async #make(action, body) {
    this.#busy = true;
    this.redraw();
    try {
      await this.live.shows(await this.live.act(action, body));
    } catch (error) {
      if (action === "leave" || !isRefusal(error, ...TURN_OVER)) throw error;
      toast(t("rummy.too_late"), "bad");
    } finally {
      this.#busy = false;
      this.redraw();
    }
  }
}

/**
 * @param {string} fault
 * @param {boolean} cardsWin
 * @param {AbortSignal} signal
 */
function warn(fault, cardsWin, signal) {
  const options = { dismiss: t("rummy.keep_playing"), signal };
  const reason = h("p", {}, fault.replace(/\b(JK|[2-9ATJQK][SHDC])\b/g, cardSign));
  if (cardsWin) {
    const offer = {
      title: t("rummy.regroup_title"),
      confirm: t("rummy.regroup"),
      look: "primary",
    };
    return ask({ ...offer, ...options }, reason);
  }
  const cost = h("p", {}, t("rummy.wrong_cost"));
  return ask(
    { title: t("rummy.wrong_title"), confirm: t("rummy.declare_anyway"), ...options },
    reason,
    cost,
  );
}
