// Time-outs and self-exclusion.

import { get, post } from "../api/http.js";
import { choice, form } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { t, when } from "../words.js";

/** @type {{ name: string, kind: Api.ExclusionKind, days: number | null }[]} */
const BREAKS = [
  { name: t("break.time_out", { count: 1 }), kind: "time_out", days: 1 },
  { name: t("break.time_out", { count: 7 }), kind: "time_out", days: 7 },
  { name: t("break.time_out", { count: 30 }), kind: "time_out", days: 30 },
  { name: t("break.half_year"), kind: "self_exclusion", days: 180 },
  { name: t("break.year"), kind: "self_exclusion", days: 365 },
  { name: t("break.endless"), kind: "self_exclusion", days: null },
];

/** @param {AbortSignal} signal */
export async function exclusionPanel(signal) {
  const status = h("p", { role: "status" });
  /** @param {Api.ExclusionStatus} status */
  const show = ({ exclusion }) =>
    render(status, exclusion ? h("b", { class: "bad" }, term(exclusion)) : t("break.none"));
  show(await get("me/exclusion", { signal }));

  /** @param {Fields} fields */
  async function submit({ length }) {
    const { name, ...wanted } = BREAKS[Number(length)];
    const warning = h("p", {}, t("break.warning"));
    if (await ask({ title: t("break.question", { name }), confirm: t("break.start") }, warning))
      show(await post("me/exclusion", wanted));
  }

  return h(
    "section",
    { class: "panel" },
    h("h2", {}, t("break.title")),
    h("p", { class: "quiet" }, t("break.about")),
    status,
    form(
      { action: t("break.take"), submit, look: "button" },
      choice(
        t("break.length"),
        { name: "length" },
        BREAKS.map(({ name }, index) => [index, name]),
      ),
    ),
  );
}

/**
 * Says at once what the player would otherwise learn only by being refused.
 * @param {AbortSignal} signal
 */
export async function breakNotice(signal) {
  const { exclusion } = await get("me/exclusion", { signal });
  return (
    exclusion &&
    h("div", { class: "panel" }, h("h2", {}, term(exclusion)), h("p", {}, t("break.barred")))
  );
}

/** @param {Api.RunningExclusion} exclusion */
function term({ ends_at }) {
  return ends_at ? t("break.until", { at: when(ends_at) }) : t("break.excluded");
}
