// The button that recomputes a finished shuffle, and what it found.

import { button } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { t } from "../words.js";
import { commitmentTo } from "./dice.js";
import { compare } from "./findings.js";

/**
 * @param {Api.Deal} deal
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function shuffleCheck(deal, game, signal) {
  const { proof } = deal;
  const verdict = h("div", { role: "status" });

  /** @param {Revealed} revealed */
  async function check(revealed) {
    render(verdict, h("p", {}, t("fair.shuffling")));
    try {
      const hash = await commitmentTo(revealed.secret);
      const kept = compare(t("fair.secret_fits"), [hash], [revealed.commitment]);
      render(verdict, report([kept, ...(await game.checkShuffle(deal, revealed, signal))]));
    } catch (error) {
      render(verdict, h("p", { class: "bad" }, t("fair.unfinished")));
      throw error;
    }
  }

  const obstacle = whyNot(deal, game);
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("fair.title")),
    proof && ingredients(proof),
    obstacle
      ? h("p", {}, obstacle)
      : button(
          { class: "button primary", onclick: () => check(/** @type {Revealed} */ (proof)) },
          t("fair.check"),
        ),
    verdict,
  );
}

/**
 * @param {Api.Deal} deal
 * @param {Game} game
 */
function whyNot({ proof }, game) {
  if (!proof) return t("fair.physical");
  if (!proof.secret) return game.SECRET_COMES;
  if (!isSecureContext) {
    return t("fair.insecure");
  }
  return null;
}

/** @param {Api.Proof} proof */
function ingredients({ commitment, seeds, secret }) {
  /**
   * @param {string} name
   * @param {string[]} values
   */
  const entry = (name, values) => [
    h("dt", {}, name),
    values.map((value) => h("dd", {}, h("code", {}, value))),
  ];
  return h(
    "dl",
    {},
    entry(t("fair.commitment"), [commitment]),
    seeds.length > 0 && entry(t("fair.seeds"), seeds),
    secret && entry(t("fair.secret"), [secret]),
  );
}

/** @param {Finding[]} findings */
export function findingsList(findings) {
  /** @param {Finding} finding */
  const line = ({ claim, fault }) =>
    h(
      "li",
      { class: fault ? "bad" : "good" },
      fault ? t("fair.untrue", { claim, fault }) : t("fair.true", { claim }),
    );
  return h("ul", { class: "findings" }, findings.map(line));
}

/** @param {Finding[]} findings */
function report(findings) {
  const sound = findings.every(({ fault }) => !fault);
  return [
    h("h3", { class: sound ? "good" : "bad" }, sound ? t("fair.sound") : t("fair.unsound")),
    findingsList(findings),
  ];
}
