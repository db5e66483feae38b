// The button that recomputes a finished shuffle, and what it found.

import { button } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { commitmentTo } from "./dice.js";
import { compare } from "./findings.js";

export function shuffleCheck(deal, game, signal) {
  const { proof } = deal;
  const verdict = h("div", { role: "status" });

  async function check() {
    render(verdict, h("p", {}, "Shuffling…"));
    try {
      const hash = await commitmentTo(proof.secret);
      const kept = compare(
        "The secret hashes to the commitment made before play",
        [hash],
        [proof.commitment],
      );
      render(verdict, report([kept, ...(await game.checkShuffle(deal, signal))]));
    } catch (error) {
      render(verdict, h("p", { class: "bad" }, "The check could not be finished."));
      throw error;
    }
  }

  const obstacle = whyNot(deal, game);
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "The shuffle"),
    proof && ingredients(proof),
    obstacle
      ? h("p", {}, obstacle)
      : button({ class: "button primary", onclick: check }, "Check the shuffle"),
    verdict,
  );
}

function whyNot({ proof }, game) {
  if (!proof)
    return "A dealer dealt these cards from a physical shoe, so there is no shuffle to recompute.";
  if (!proof.secret) return game.SECRET_COMES;
  if (!isSecureContext) {
    return "The check cannot run here: browsers offer their cryptography only over HTTPS or on localhost.";
  }
  return null;
}

function ingredients({ commitment, seeds, secret }) {
  const entry = (name, values) => [
    h("dt", {}, name),
    values.map((value) => h("dd", {}, h("code", {}, value))),
  ];
  return h(
    "dl",
    {},
    entry("Commitment", [commitment]),
    seeds.length > 0 && entry("Players' seeds", seeds),
    secret && entry("Secret", [secret]),
  );
}

export function findingsList(findings) {
  const line = ({ claim, fault }) =>
    h(
      "li",
      { class: fault ? "bad" : "good" },
      fault ? `Not true: ${claim}. ${fault}` : `${claim}.`,
    );
  return h("ul", { class: "findings" }, findings.map(line));
}

function report(findings) {
  const sound = findings.every(({ fault }) => !fault);
  return [
    h(
      "h3",
      { class: sound ? "good" : "bad" },
      sound ? "The shuffle checks out" : "The shuffle does not match",
    ),
    findingsList(findings),
  ];
}
