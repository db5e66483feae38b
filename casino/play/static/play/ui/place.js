// Where the visitor was on each page of the tab's history, so that Back returns them there.

import { t } from "../words.js";
import { button } from "./controls.js";
import { all } from "./dom.js";

/**
 * @typedef {object} Place
 * @property {boolean} isFirst whether Back would leave the client
 * @property {number} scroll
 * @property {{ href: string, top: number } | null} link the one that they left by
 * @property {Map<string, number>} rows how many each list showed, by its path
 * @property {Fields} filters
 */

/** @type {Map<number, Place>} */
const places = new Map();
let current = newPlace();

/** That of the page which is shown. */
export function here() {
  return current;
}

/** Call it when the address has changed, while the old page is still drawn. */
export function changePlace() {
  history.scrollRestoration = "manual";
  const link = document.activeElement?.closest("main a");
  const href = link?.getAttribute("href");
  current.scroll = scrollY;
  current.link = link && href ? { href, top: link.getBoundingClientRect().top } : null;
  const key = history.state?.place ?? Math.random();
  history.replaceState({ place: key }, "");
  current = places.get(key) ?? newPlace();
  places.set(key, current);
}

/** Call it once the page is drawn. The link counts most, since new rows may have pushed it down. */
export function returnToPlace() {
  const { scroll, link } = current;
  const found = link && all("main a").find((one) => one.getAttribute("href") === link.href);
  if (found) {
    found.focus({ preventScroll: true });
    scrollBy(0, found.getBoundingClientRect().top - link.top);
  } else if (scroll) scrollTo(0, scroll);
}

/** A frame, or an app's web view, may have no Back of its own. */
export function backButton() {
  const look = { class: "button small back", onclick: () => history.back() };
  return !current.isFirst && button(look, t("nav.back"));
}

/** @returns {Place} */
function newPlace() {
  return { isFirst: places.size === 0, scroll: 0, link: null, rows: new Map(), filters: {} };
}
