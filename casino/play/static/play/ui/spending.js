// A control that spends money, or confirms what cannot be undone, takes no press in the moment
// after it appears, moves or is uncovered.
// Such a press was meant for whatever was there before, as the second of a double click is.

/** @typedef {ReturnType<typeof placeOf>} Place */

import { all } from "./dom.js";

const SETTLING_MS = 600;
const STILL_PX = 8;

/** @type {Map<HTMLElement, Place>} */
let places = new Map();

/** @param {HTMLElement} control */
function placeOf(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return {
    x: scrollX + x + width / 2,
    y: scrollY + y + height / 2,
    purpose: control.dataset.spends,
    covered: document.querySelector("dialog") !== null,
  };
}

/**
 * @param {Place} one
 * @param {Place} other
 */
function isSame(one, other) {
  const still = Math.hypot(one.x - other.x, one.y - other.y) <= STILL_PX;
  return still && one.purpose === other.purpose && one.covered === other.covered;
}

function look() {
  const before = places;
  const controls = all("[data-spends]");
  places = new Map(controls.map((control) => [control, placeOf(control)]));
  for (const [control, place] of places) {
    const earlier = before.get(control);
    if (earlier && isSame(earlier, place)) continue;
    // An animation, since a redraw would take an attribute off again.
    control.animate({ pointerEvents: ["none", "none"] }, SETTLING_MS);
  }
}

/** From now on, for every element with `data-spends`, whose value says what it buys. */
export function guardSpending() {
  const changes = { subtree: true, childList: true, attributeFilter: ["data-spends"] };
  new MutationObserver(look).observe(document.body, changes);
}
