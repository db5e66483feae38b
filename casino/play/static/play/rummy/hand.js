// The player's own cards, in groups: picked by touch, mouse, drag or keyboard.

import { sure } from "../sure.js";
import { cardFace, cardName } from "../ui/cards.js";
import { button, keyHint } from "../ui/controls.js";
import { all, h } from "../ui/dom.js";
import { startDrag } from "../ui/drag.js";
import { announce, toast } from "../ui/notices.js";
import { listed, t } from "../words.js";
import { MIN_GROUP, labelOf } from "./groups.js";
import { groupLabel } from "./results.js";
import { evaluate } from "./scorer.js";

/** @import { Arrangement, Held } from "./arrangement.js" */
/** @import { Moves } from "./moves.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
// In cards' widths: the strip of a card that has its rank and suit, and the gap between groups.
const STRIP = 0.42;
const GAP = 0.12;

export class Hand {
  /** @type {{ cards: Held[], over: string | null } | null} */
  #drag = null;
  /** @type {Held | null} */
  #focused = null;
  /** @type {{ key: string, best: ReturnType<typeof evaluate> } | null} */
  #scored = null;

  /** @param {{ arrangement: Arrangement, moves: Moves, redraw: () => void }} parts */
  constructor({ arrangement, moves, redraw }) {
    this.arrangement = arrangement;
    this.moves = moves;
    this.redraw = redraw;
  }

  /** @param {Api.RummyView} state */
  draw(state) {
    const { groups, held } = this.arrangement;
    if (!this.#focused || !held.includes(this.#focused)) [this.#focused] = held;
    const melds = groups.map((group, index) => this.#group(group, index, state));
    // An upright phone has the hand on two lines, as even as its groups allow.
    /** @param {number} cut */
    const longer = (cut) => Math.max(widthOf(groups.slice(0, cut)), widthOf(groups.slice(cut)));
    const [cut = 0] = groups
      .map((_, index) => index + 1)
      .sort((one, other) => longer(one) - longer(other));
    return [
      h(
        "div",
        {
          class: "hand",
          role: "toolbar",
          "aria-label": t("rummy.hand"),
          "data-key": "hand",
          style: `--one-line: ${widthOf(groups)}; --two-lines: ${longer(cut)}`,
          onkeydown: (event) => this.#onKey(event),
        },
        h("div", { class: "line" }, melds.slice(0, cut)),
        h("div", { class: "line" }, melds.slice(cut)),
      ),
      this.#buttons(state),
    ];
  }

  /** @param {Api.RummyView} state */
  points(state) {
    const best = this.#best(state);
    if (!best.discard) return t("count.points", { count: best.points });
    return best.valid
      ? t("rummy.declare_with", { card: cardName(best.discard) })
      : t("rummy.after_discard", { count: best.points });
  }

  /**
   * Every tap draws the hand again, and few of them change it.
   * @param {Api.RummyView} state
   */
  #best({ hand, wild_rank }) {
    const key = [wild_rank, hand].join();
    if (this.#scored?.key !== key) this.#scored = { key, best: evaluate(hand, sure(wild_rank)) };
    return this.#scored.best;
  }

  /**
   * Properties that let an element take a dragged card.
   * @param {string} zone "discard", "declare", or the index of a group
   */
  dropZone(zone) {
    const state = this.#drag && (this.#drag.over === zone ? "over" : "open");
    return { "data-drop": zone, "data-dragging": state };
  }

  /**
   * A selected card brings the others that are selected.
   * @param {PointerEvent} event
   * @param {Held} one
   * @param {string | null} wildRank
   */
  #pickUp(event, one, wildRank) {
    const { selected } = this.arrangement;
    const cards = selected.has(one) ? [...selected] : [one];
    startDrag(event, {
      picture: () => cards.map(({ card }) => cardFace(card, { wildRank })),
      over: (over) => {
        this.#drag = { cards, over };
        this.redraw();
      },
      end: (zone) => {
        this.#drag = null;
        this.redraw();
        // The clock may have played a card meanwhile.
        if (!zone || !cards.every((card) => this.arrangement.held.includes(card))) return;
        if (zone !== "discard" && zone !== "declare") this.#move(cards, Number(zone));
        else if (cards.length > 1) toast(t("rummy.one_card"), "bad");
        else this.moves[zone](one);
      },
    });
  }

  /**
   * @param {Held[]} group
   * @param {number} index
   * @param {Api.RummyView} state
   */
  #group(group, index, state) {
    const selected = [...this.arrangement.selected];
    const cards = group.map(({ card }) => card);
    const takesSelection = selected.some((one) => !group.includes(one));
    const label = group.length >= MIN_GROUP && labelOf(cards, sure(state.wild_rank));
    const name = t("rummy.group_number", { number: index + 1 });
    return h(
      "div",
      {
        class: "meld",
        role: "group",
        "aria-label": label ? listed([name, t(`rummy.group.${label}`)]) : name,
        style: `--cards: ${group.length}`,
        ...this.dropZone(String(index)),
      },
      h(
        "div",
        { class: "fan" },
        group.map((one) => this.#card(one, state)),
      ),
      h(
        "div",
        { class: "caption" },
        label && groupLabel(label),
        takesSelection &&
          button(
            {
              class: "move-here",
              "aria-label": t("rummy.move_to", { number: index + 1 }),
              onclick: () => this.#move(selected, index),
            },
            "+",
          ),
      ),
    );
  }

  /**
   * @param {Held} one
   * @param {Api.RummyView} state
   */
  #card(one, { wild_rank, drawn_card }) {
    const justDrawn = one.card === drawn_card;
    const name = cardName(one.card, wild_rank);
    return button(
      {
        class: ["held", justDrawn && "drawn", this.#drag?.cards.includes(one) && "lifted"],
        "data-key": one.id,
        "aria-label": justDrawn ? t("rummy.just_drawn", { name }) : name,
        "aria-pressed": this.arrangement.selected.has(one),
        tabindex: one === this.#focused ? 0 : -1,
        onpointerdown: (event) => this.#pickUp(event, one, wild_rank),
        onclick: () => {
          this.#focused = one;
          this.arrangement.toggle(one);
          this.redraw();
        },
      },
      cardFace(one.card, { wildRank: wild_rank, "aria-hidden": true }),
    );
  }

  /** @param {Api.RummyView} state */
  #buttons(state) {
    const { arrangement, moves } = this;
    const { chosen, selected, groups } = arrangement;
    const wins = state.has_drawn && this.#best(state).valid;
    /**
     * @param {string} text
     * @param {string | null} shortcut
     * @param {boolean} enabled
     * @param {() => unknown} onclick
     * @param {Look} [look]
     */
    const control = (text, shortcut, enabled, onclick, look) =>
      button(
        { class: ["button", look], "data-key": text, shortcut, enabled, onclick },
        text,
        shortcut && keyHint(shortcut),
      );
    return h(
      "div",
      { class: "tray", "data-key": "tray" },
      this.#drag &&
        h(
          "p",
          { class: "new-group", ...this.dropZone(String(groups.length)) },
          t("rummy.new_group"),
        ),
      h(
        "div",
        { class: "row" },
        control(t("rummy.sort"), "S", true, () => this.#change(() => arrangement.sort())),
        control(t("rummy.auto_group"), "A", true, () => this.#autoGroup(state)),
        control(t("rummy.make_group"), "G", selected.size > 0, () =>
          this.#move([...selected], groups.length),
        ),
      ),
      h(
        "div",
        { class: "row" },
        state.drop_points !== null &&
          control(t("rummy.drop"), null, moves.may("drop"), () => moves.drop()),
        control(
          t("rummy.discard"),
          "D",
          moves.may("discard") && !!chosen,
          () => moves.discard(sure(chosen)),
          !wins && "primary",
        ),
        control(
          t("rummy.declare"),
          "F",
          moves.may("declare") && !!chosen,
          () => moves.declare(sure(chosen)),
          wins && "primary",
        ),
      ),
    );
  }

  /** @param {Api.RummyView} state */
  #autoGroup(state) {
    this.#change(() => this.arrangement.adopt(this.#best(state)));
  }

  /**
   * @param {Held[]} moved
   * @param {number} index
   */
  #move(moved, index) {
    this.#change(() => this.arrangement.move(moved, index));
    this.#announceGroupOf(moved[0]);
  }

  /** @param {Held} one */
  #announceGroupOf(one) {
    const { groups } = this.arrangement;
    const index = groups.findIndex((group) => group.includes(one));
    const cards = listed(groups[index].map(({ card }) => cardName(card)));
    announce(t("rummy.group_is", { number: index + 1, cards }));
  }

  /** @param {() => void} rearrange */
  #change(rearrange) {
    rearrange();
    this.arrangement.selected.clear();
    this.redraw();
    announce(t("rummy.grouped", { count: this.arrangement.groups.length }));
  }

  /**
   * The hand is one tab stop. Arrows move along it, and with Shift they carry cards.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const { held, groups, selected } = this.arrangement;
    const { key } = /** @type {HTMLElement} */ (event.target).dataset;
    const from = held.findIndex(({ id }) => id === key);
    const step = STEPS[event.key];
    const to = step
      ? (from + step + held.length) % held.length
      : { Home: 0, End: held.length - 1 }[event.key];
    if (from < 0 || to === undefined) return;
    event.preventDefault();
    if (step && event.shiftKey) {
      const carried = selected.size ? [...selected] : [held[from]];
      this.arrangement.move(
        carried,
        groups.findIndex((group) => group.includes(carried[0])) + step,
      );
      this.#announceGroupOf(carried[0]);
      return this.redraw();
    }
    const hand = /** @type {HTMLElement} */ (event.currentTarget);
    this.#focused = held[to];
    this.redraw();
    all(`[data-key="${held[to].id}"]`, hand)[0].focus();
  }
}

/**
 * The least room that these groups need, in cards' widths.
 * @param {Held[][]} groups
 */
function widthOf(groups) {
  return groups.reduce((sum, { length }) => sum + 1 + GAP + STRIP * (length - 1), 0);
}
