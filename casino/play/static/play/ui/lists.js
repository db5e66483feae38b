// Tables of figures, and lists that the API hands over a page at a time.

import { get, pathOf } from "../api/http.js";
import { signedMoney } from "../api/money.js";
import { button } from "./controls.js";
import { h, render } from "./dom.js";

/** Columns from `figuresFrom` on are aligned to the right. Each row's first cell heads it. */
export function grid({ label, columns, figuresFrom = 1 }, rows) {
  const align = (index) => index >= figuresFrom && "figure";
  const heading = (text, index) => h("th", { scope: "col", class: align(index) }, text);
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

export function gain(amount, currency) {
  return h(
    "span",
    { class: [amount > 0 && "good", amount < 0 && "bad"] },
    signedMoney(amount, currency),
  );
}

const latestAsked = new WeakMap();

/** Draws the list at `path` into `element`, with a button for as long as there is more. */
export async function pagedList(element, path, { present, empty, signal }, earlier = []) {
  const asked = get(path, { signal });
  latestAsked.set(element, asked);
  const page = await asked;
  if (latestAsked.get(element) !== asked) return; // an older list must not replace a newer
  const items = [...earlier, ...page.results];
  const more = () => pagedList(element, pathOf(page.next), { present, empty, signal }, items);
  render(
    element,
    items.length ? present(items) : h("p", { class: "empty" }, empty),
    page.next && button({ class: "button more", onclick: more }, "Show more"),
  );
}
