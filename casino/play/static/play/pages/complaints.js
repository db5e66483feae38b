// Making a complaint, about a deal or in general, and how each one stands.

import { get, post } from "../api/http.js";
import { keepReading } from "../api/polling.js";
import { form } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { pagedList } from "../ui/lists.js";
import { titled, when } from "../ui/words.js";
import { markRead, newsNotice } from "./news.js";

const OWN = "me/complaints";
const EVERY_MS = 10000;
const LONGEST = 4000;

/** @param {AbortSignal} signal */
export async function answerNotice(signal) {
  const { results } = await get(OWN, { signal });
  return newsNotice(OWN, answered(results), {
    text: "We have answered your complaint.",
    href: "#/complaints",
    action: "Read the answer",
  });
}

/** @param {Api.Complaint[]} complaints */
function answered(complaints) {
  return complaints
    .filter(({ answer }) => answer)
    .map(({ id, closed_at }) => ({ id, at: closed_at }));
}

/**
 * @param {HTMLElement} view
 * @param {string | undefined} dealId
 * @param {AbortSignal} signal
 */
export async function complaintsPage(view, dealId, signal) {
  const deal = dealId && (await get(`deals/${dealId}`, { signal }));
  const list = h("div");
  /** @type {string | null} */
  let shown = null;

  // Drawn again only when something has changed, which spares a list that was made longer.
  async function look() {
    const { results } = await get(OWN, { signal });
    if (JSON.stringify(results) === shown) return;
    shown = JSON.stringify(results);
    markRead(OWN, answered(results));
    /** @param {Api.Complaint[]} complaints */
    const present = (complaints) => h("div", { class: "form" }, complaints.map(entry));
    await pagedList(list, OWN, { present, empty: "You have made no complaint.", signal });
  }

  /**
   * @param {Fields} fields
   * @param {HTMLFormElement} element
   */
  async function submit({ text }, element) {
    await post(OWN, { text, deal_id: dealId ?? null });
    element.reset();
    await look();
    return "Your complaint was sent.";
  }

  await look();
  render(
    view,
    heading("Complaints"),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, deal ? `About ${titled(deal.game)} deal ${deal.number}` : "Make a complaint"),
      !deal &&
        h(
          "p",
          { class: "quiet" },
          "If it is about one deal, open that in your ",
          h("a", { href: "#/history" }, "history"),
          " and complain from there.",
        ),
      form(
        { action: "Send the complaint", submit },
        h(
          "label",
          { class: "field" },
          h("span", {}, "What went wrong?"),
          h("textarea", { name: "text", required: true, maxlength: LONGEST }),
        ),
      ),
    ),
    list,
  );
  keepReading(look, EVERY_MS, signal);
}

/** @param {Api.Complaint} complaint */
function entry({ id, text, deal_id, opened_at, due_at, outcome, answer }) {
  return h(
    "article",
    { class: "panel" },
    h("h2", {}, outcome ? titled(outcome) : "Open"),
    h(
      "p",
      { class: "row quiet" },
      `Made ${when(opened_at)}. Ref. …${id.slice(-8)}`,
      deal_id && h("a", { href: `#/deals/${deal_id}` }, "The deal"),
    ),
    h("p", { class: "as-written" }, text),
    answer
      ? h("p", { class: "as-written" }, h("b", {}, "Our answer: "), answer)
      : h("p", { class: "quiet" }, `An answer is due by ${when(due_at)}.`),
  );
}
