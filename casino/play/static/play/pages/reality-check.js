// The reality check, and the choice of how often it comes.

import { isInMatch, ownTables, readOwnTables } from "../api/own-tables.js";
import { signOut } from "../api/session.js";
import { answerRealityCheck, chooseInterval, readSitting, sitting } from "../api/sitting.js";
import { sure } from "../sure.js";
import { helpLinks } from "../ui/brand.js";
import { button, choice, form } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration, netResult } from "../ui/sitting.js";
import { t } from "../words.js";

const INTERVALS = [10, 20, 30, 60, 120];

/** @type {AbortController | null} */
let asking = null;
let wasWaiting = false;

/** It waits for a match to end. */
export function isCheckWaiting() {
  return Boolean(sitting.value?.isCheckDue) && !isInMatch();
}

/** Asks once, as it falls due. If that is put off, the reminders' bar keeps it in view. */
export function askWhenDue() {
  function look() {
    const isWaiting = isCheckWaiting();
    if (!isWaiting) asking?.abort();
    else if (!wasWaiting) askRealityCheck();
    wasWaiting = isWaiting;
  }
  sitting.watch(look);
  ownTables.watch(look);
}

export async function askRealityCheck() {
  if (asking) return;
  const { signal } = (asking = new AbortController());
  try {
    await Promise.all([readSitting(), readOwnTables()]);
    if (signal.aborted) return;
    const question = {
      title: t("sitting.check"),
      confirm: t("sitting.carry_on"),
      dismiss: t("sitting.not_now"),
      look: "plain",
      signal,
    };
    if (await ask(question, account())) await answerRealityCheck();
  } finally {
    asking = null;
  }
}

function account() {
  const { minutes, net } = sure(sitting.value);
  const result = netResult(net);
  return [
    h("p", {}, t("sitting.played_for", { time: duration(minutes) })),
    h("p", {}, h("b", {}, result ? t("sitting.net", { net: result }) : t("sitting.no_result"))),
    h(
      "p",
      { class: "row help-links" },
      h("a", { href: "#/history" }, t("nav.history")),
      h("a", { href: "#/account" }, t("sitting.limits")),
    ),
    helpLinks(),
    h("p", {}, button({ onclick: signOut }, t("sitting.stop"))),
  ];
}

export function realityCheckPanel() {
  const chosen = sure(sitting.value).checkEveryMinutes;
  const options = [...new Set([...INTERVALS, chosen])]
    .sort((one, other) => one - other)
    .map((minutes) => [String(minutes), duration(minutes)]);

  /** @param {Fields} fields */
  async function submit({ minutes }) {
    await chooseInterval(Number(minutes));
    return t("sitting.interval_saved");
  }

  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("sitting.check")),
    h("p", { class: "quiet" }, t("sitting.about")),
    form(
      { action: t("sitting.save"), submit, look: "button" },
      choice(t("sitting.every"), { name: "minutes" }, options, String(chosen)),
    ),
  );
}
