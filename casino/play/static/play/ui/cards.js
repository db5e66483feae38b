// Playing cards, drawn in a 70 by 100 box.

import { JOKER, isJoker } from "../cards.js";
import { named, t } from "../words.js";
import { all, h } from "./dom.js";

// The heights of the pips in the two outer columns, and in the middle one.
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [28, 72]],
  3: [[], [28, 50, 72]],
  4: [[30, 70], []],
  5: [[30, 70], [50]],
  6: [[28, 50, 72], []],
  7: [[28, 50, 72], [39]],
  8: [
    [28, 50, 72],
    [39, 61],
  ],
  9: [[26, 42, 58, 74], [50]],
  T: [
    [26, 42, 58, 74],
    [34, 66],
  ],
};

/** @param {string} rank */
export function rankName(rank) {
  return "AJQK".includes(rank) ? named("rank", rank) : rank.replace("T", "10");
}

/**
 * @param {string} card
 * @param {string | null} [wildRank]
 */
export function cardName(card, wildRank) {
  if (card === JOKER) return t("card.joker");
  const name = t("card.name", { rank: rankName(card[0]), suit: named("suit", card[1]) });
  return card[0] === wildRank ? t("card.wild", { name }) : name;
}

/**
 * @param {string} card
 * @param {Properties & { wildRank?: string | null }} [options]
 */
export function cardFace(card, { wildRank, ...properties } = {}) {
  return h(
    "svg",
    {
      class: ["card", inkOf(card), isJoker(card, wildRank) && "wild"],
      viewBox: "0 0 70 100",
      role: "img",
      "aria-label": cardName(card, wildRank),
      "data-card": card,
      ...properties,
    },
    h("g", {}, corner(card)),
    h("g", { class: "far-corner", transform: "translate(70 100) scale(-.6)" }, corner(card)),
    h("g", { class: "picture" }, picture(card)),
    isJoker(card, wildRank) && h("g", { class: "gilt" }, shape("star", 13, 86, 17)),
  );
}

/** @param {string} card */
export function inkOf(card) {
  return card === JOKER ? "joker" : "HD".includes(card[1]) ? "red" : "black";
}

export function cardBack() {
  return h("span", { class: "card back" });
}

/** @param {string} [text] */
export function emptySlot(text) {
  return h("span", { class: "card slot" }, text);
}

/** @param {string} card */
function corner(card) {
  if (card === JOKER) {
    return [..."JOKER"].map((letter, line) =>
      h("text", { x: 12, y: 16 + 13.5 * line, "font-size": 14 }, letter),
    );
  }
  const rank = card[0] === "T" ? "10" : card[0];
  const narrowed = rank === "10" ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    h("text", { x: 13, y: 22, "font-size": 23, ...narrowed }, rank),
    shape(`suit-${card[1]}`, 13, 35, 16),
  ];
}

/** @param {string} card */
function picture(card) {
  const [rank, suit] = card;
  if (card === JOKER) return shape("court-JK", 44, 48, 38);
  if (rank === "A") return shape(`suit-${suit}`, 42, 50, 34);
  if (!PIPS[rank]) {
    return [
      h("rect", { class: "frame", x: 26, y: 14, width: 36, height: 58, rx: 3 }),
      h("g", { class: "gilt" }, shape(`court-${rank}`, 44, 33, 28)),
      shape(`suit-${suit}`, 44, 59, 17),
    ];
  }
  const [outer, middle] = PIPS[rank];
  /**
   * @param {number} x
   * @param {number} y
   */
  const pip = (x, y) => shape(`suit-${suit}`, x, y - 7, 12.5);
  return [outer.map((y) => [pip(33, y), pip(55, y)]), middle.map((y) => pip(44, y))];
}

/**
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function shape(name, x, y, size) {
  return h("use", {
    href: `#${name}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });
}

/**
 * Resolves once the hands being dealt inside `element` have been seen. Whatever would give the
 * result away waits for it.
 * @param {HTMLElement} element
 */
export async function afterCards(element) {
  await null; // for whoever else draws this change
  const dealing = all(".hands .card", element).flatMap((card) => card.getAnimations());
  await Promise.allSettled(dealing.map(({ finished }) => finished));
}
