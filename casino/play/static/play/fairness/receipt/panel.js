// The buttons that check and save a deal's receipt.

import { ApiError } from "../../api/http.js";
import { money } from "../../api/money.js";
import { isMe } from "../../api/profile.js";
import { casino } from "../../api/session.js";
import { sure } from "../../sure.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { h, render } from "../../ui/dom.js";
import { explain } from "../../ui/refusals.js";
import { save } from "../../ui/saving.js";
import { catalogue, rich, t } from "../../words.js";
import { checkAgainstMemory, forget, remembered } from "./memory.js";
import { isUnsupported } from "./notes.js";
import { receiptReport } from "./report.js";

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

  function fetched() {
    say(t("receipt.fetching"));
    return casino.receipt(deal.id, { signal });
  }

  /** @param {() => Promise<void>} work */
  const telling = (work) => async () => {
    try {
      await work();
    } catch (error) {
      if (error instanceof ApiError) say(explain(error), "bad");
      else if (isUnsupported(error)) say(t("receipt.cannot_check"), "bad");
      else throw error;
    }
  };

  /** @param {string[]} [accepted] */
  async function check(accepted = []) {
    if (!isSecureContext) return say(t("receipt.cannot_check"), "bad");
    const receipt = await fetched();
    const result = await checkAgainstMemory(receipt, { money, accepted }, signal);
    if (receipt.deal !== deal.id || !isMe(receipt.player)) {
      result.faults.push(t("receipt.not_yours"));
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
          button({ onclick: evidence }, t("receipt.save_evidence")),
          result.refusedBreak && button({ onclick: trust }, t("receipt.trust_key")),
          remembered().keys.length > 0 && button({ onclick: startAfresh }, t("receipt.afresh")),
        ),
    );
  }

  async function startAfresh() {
    const warning = t("receipt.afresh_warning");
    if (
      !(await ask(
        { title: t("receipt.afresh_question"), confirm: t("receipt.forget") },
        h("p", {}, warning),
      ))
    )
      return;
    forget();
    await telling(check)();
  }

  async function download() {
    saveJson(`receipt-${deal.id}.json`, await fetched());
    say(t("receipt.saved"));
  }

  const checker = {
    href: `/play/checker?lang=${catalogue.language}`,
    download: "receipt-checker.html",
  };
  return h(
    "section",
    { class: "panel receipt" },
    h("h2", {}, t("receipt.title")),
    h(
      "p",
      { class: "quiet" },
      rich("receipt.about", { link: h("a", checker, t("receipt.get_checker")) }),
    ),
    h(
      "p",
      { class: "row" },
      button({ class: "button primary", onclick: telling(check) }, t("receipt.check")),
      button({ onclick: telling(download) }, t("receipt.save")),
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
