// Tables of figures, and lists that the API hands over a page at a time.

import { get, pathOf } from "../api/http.js";
import { signedMoney } from "../api/money.js";
import { sure } from "../sure.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { h, render } from "./dom.js";
import { here } from "./place.js";

/**
 * Columns from `figuresFrom` on are aligned to the right. Each row's first cell heads it.
 * @param {{ label: string, columns: string[], figuresFrom?: number }} options
 * @param {Child[][]} rows
 */
export function grid({ label, columns, figuresFrom = 1 }, rows) {
  /** @param {number} index */
  const align = (index) => index >= figuresFrom && "figure";
  /**
   * @param {string} text
   * @param {number} index
   */
  const heading = (text, index) => h("th", { scope: "col", class: align(index) }, text);
  /**
   * @param {Child} content
   * @param {number} index
   */
  const cell = (content, index) =>
    index ? h("td", { class: align(index) }, content) : h("th", { scope: "row" }, content);
  return h(
    "div",
    { class: "grid" },
    h(
      "table",
      { "aria-label": label },
      h("thead", {}, h("tr", {}, columns.map(heading))),
      h(
        "tbody",
        {},
        rows.map((row) => h("tr", {}, row.map(cell))),
      ),
    ),
  );
}

/**
 * @param {number} amount
 * @param {string} currency
 */
export function gain(amount, currency) {
  return h(
    "span",
    { class: [amount > 0 && "good", amount < 0 && "bad"] },
    signedMoney(amount, currency),
  );
}

const latestAsked = new WeakMap();

/**
 * @template {string} Path
 * @typedef {Api.Answer<Path, "get"> extends Api.Page<infer Item> ? Item : never} ItemAt
 */

/**
 * Draws the list at `path` into `element`, with a button for as long as there is more.
 * @template {string} Path
 * @param {HTMLElement} element
 * @param {Api.Known<Path, "get">} path
 * @param {{ present: (items: ItemAt<Path>[]) => Child, empty: string, signal: AbortSignal }} options
 * @param {ItemAt<Path>[]} [earlier]
 * @param {string} [first] the path of the first page, by which Back knows how long the list was
 * @returns {Promise<void>}
 */
export async function pagedList(
  element,
  path,
  { present, empty, signal },
  earlier = [],
  first = String(path),
) {
  const asked = /** @type {Promise<Api.Page<ItemAt<Path>>>} */ (get(path, { signal }));
  latestAsked.set(element, asked);
  const page = await asked;
  if (latestAsked.get(element) !== asked) return; // an older list must not replace a newer
  const items = [...earlier, ...page.results];
  const next = /** @type {typeof path | null} */ (page.next && pathOf(page.next));
  const more = () => pagedList(element, sure(next), { present, empty, signal }, items, first);
  const { rows } = here();
  if (next && items.length < (rows.get(first) ?? 0)) return more();
  rows.set(first, items.length);
  render(
    element,
    items.length ? present(items) : h("p", { class: "empty" }, empty),
    next && button({ class: "button more", onclick: more }, t("page.more")),
  );
}
