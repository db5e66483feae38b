// The buttons that check and save a deal's receipt.

import { ApiError, get, isRefusal, sleep } from "../../api/http.js";
import { money } from "../../api/money.js";
import { isMe } from "../../api/profile.js";
import { sure } from "../../sure.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { h, render } from "../../ui/dom.js";
import { explain } from "../../ui/refusals.js";
import { save } from "../../ui/saving.js";
import { checkAgainstMemory, forget, remembered } from "./memory.js";
import { isUnsupported } from "./notes.js";
import { CANNOT_CHECK, receiptReport } from "./report.js";

const SEALING_MS = 20_000;
const ASK_EVERY_MS = 1000;

/**
 * @param {Api.Deal} deal
 * @param {AbortSignal} signal
 */
export function receiptPanel(deal, signal) {
  const verdict = h("div", { role: "status" });
  /**
   * @param {string} sentence
   * @param {string} [look]
   */
  const say = (sentence, look) => render(verdict, h("p", { class: look }, sentence));

  /** The deal reaches the log a moment after it ends. */
  async function fetched() {
    say("Fetching the receipt…");
    for (const giveUpAt = performance.now() + SEALING_MS; ; await sleep(ASK_EVERY_MS)) {
      try {
        return await get(`deals/${deal.id}/receipt`, { signal });
      } catch (error) {
        if (!isRefusal(error, "not_sealed_yet") || performance.now() > giveUpAt) throw error;
      }
    }
  }

  /** @param {() => Promise<void>} work */
  const telling = (work) => async () => {
    try {
      await work();
    } catch (error) {
      if (error instanceof ApiError) say(explain(error), "bad");
      else if (isUnsupported(error)) say(CANNOT_CHECK, "bad");
      else throw error;
    }
  };

  /** @param {string[]} [accepted] */
  async function check(accepted = []) {
    if (!isSecureContext) return say(CANNOT_CHECK, "bad");
    const receipt = await fetched();
    const result = await checkAgainstMemory(receipt, { money, accepted }, signal);
    if (receipt.deal !== deal.id || !isMe(receipt.player)) {
      result.faults.push("It is the receipt of another deal, or of another player.");
    }
    const evidence = () => saveJson(`evidence-${deal.id}.json`, { ...receipt, seen: remembered() });
    const trust = telling(() => check([...accepted, sure(result.refusedBreak)]));
    render(
      verdict,
      receiptReport(result),
      result.faults.length > 0 &&
        h(
          "p",
          { class: "row" },
          button({ onclick: evidence }, "Save the evidence"),
          result.refusedBreak && button({ onclick: trust }, "Trust the new key"),
          remembered().keys.length > 0 && button({ onclick: startAfresh }, "Start afresh"),
        ),
    );
  }

  async function startAfresh() {
    const warning =
      "This browser will forget the key and the history that it has seen, and trust whatever the " +
      "site shows next. Do this only if you know that the site has begun again.";
    if (!(await ask({ title: "Start afresh?", confirm: "Forget them" }, h("p", {}, warning))))
      return;
    forget();
    await telling(check)();
  }

  async function download() {
    saveJson(`receipt-${deal.id}.json`, await fetched());
    say("Saved. Keep it somewhere safe.");
  }

  return h(
    "section",
    { class: "panel receipt" },
    h("h2", {}, "Your receipt"),
    h(
      "p",
      { class: "quiet" },
      "A small signed file that proves this deal to anyone, and shows nobody else's money. ",
      h("a", { href: "/play/checker", download: "receipt-checker.html" }, "Get the checker"),
      " to check it away from this site.",
    ),
    h(
      "p",
      { class: "row" },
      button({ class: "button primary", onclick: telling(check) }, "Check my receipt"),
      button({ onclick: telling(download) }, "Save the receipt"),
    ),
    verdict,
  );
}

/**
 * @param {string} name
 * @param {object} content
 */
function saveJson(name, content) {
  save(name, new Blob([JSON.stringify(content)], { type: "application/json" }));
}
