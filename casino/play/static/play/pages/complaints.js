// Making a complaint, about a deal or in general, and how each one stands.

import { get, post } from "../api/http.js";
import { keepReading } from "../api/polling.js";
import { form } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { heading } from "../ui/heading.js";
import { pagedList } from "../ui/lists.js";
import { named, rich, t, when } from "../words.js";
import { markRead, newsNotice } from "./news.js";

const OWN = "me/complaints";
const EVERY_MS = 10000;
const LONGEST = 4000;

/** @param {AbortSignal} signal */
export async function answerNotice(signal) {
  const { results } = await get(OWN, { signal });
  return newsNotice(OWN, answered(results), {
    text: t("complaints.answered"),
    href: "#/complaints",
    action: t("complaints.read"),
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
    await pagedList(list, OWN, { present, empty: t("complaints.none"), signal });
  }

  /**
   * @param {Fields} fields
   * @param {HTMLFormElement} element
   */
  async function submit({ text }, element) {
    await post(OWN, { text, deal_id: dealId ?? null });
    element.reset();
    await look();
    return t("complaints.sent");
  }

  await look();
  render(
    view,
    heading(t("nav.complaints")),
    h(
      "section",
      { class: "panel" },
      h(
        "h2",
        {},
        deal
          ? t("complaints.about", { game: named("game", deal.game), number: deal.number })
          : t("complaints.make"),
      ),
      !deal &&
        h(
          "p",
          { class: "quiet" },
          rich("complaints.from_history", {
            link: h("a", { href: "#/history" }, t("complaints.history")),
          }),
        ),
      form(
        { action: t("complaints.send"), submit },
        h(
          "label",
          { class: "field" },
          h("span", {}, t("complaints.what")),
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
    h("h2", {}, named("complaint", outcome ?? "open")),
    h(
      "p",
      { class: "row quiet" },
      t("complaints.made", { at: when(opened_at), ref: id.slice(-8) }),
      deal_id && h("a", { href: `#/deals/${deal_id}` }, t("complaints.deal")),
    ),
    h("p", { class: "as-written" }, text),
    answer
      ? h("p", { class: "as-written" }, h("b", {}, t("complaints.answer")), " ", answer)
      : h("p", { class: "quiet" }, t("complaints.due", { at: when(due_at) })),
  );
}
