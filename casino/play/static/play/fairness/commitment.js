// What the table has promised about its shuffles, and the player's way to stir the next.

import { randomHex } from "../api/http.js";
import { field, form } from "../ui/controls.js";
import { tell } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { named, t } from "../words.js";
import { findingsList } from "./panel.js";

/** @import { LiveTable } from "../api/live-table.js" */

/**
 * Follows the table while it is open, since the next shuffle can come into use at any moment.
 * @param {LiveTable} live
 * @param {Game} game
 */
export async function showCommitment(live, game) {
  const content = h("div", { class: "fair-play" });
  const seedForm = form(
    { action: t("fair.add_seed"), submit },
    field(t("fair.seed"), {
      name: "client_seed",
      value: randomHex(),
      maxlength: 128,
      required: true,
    }),
  );

  /** @param {Fields} fields */
  async function submit({ client_seed }) {
    await live.act("seed", { client_seed });
    return named("fair.seed_added", game.shuffles(live.value).unit);
  }

  function draw() {
    const table = live.value;
    const { unit, inUse, next, findings = [] } = game.shuffles(table);
    const dealt = table.game === "baccarat" && table.rules.dealing === "dealer";
    render(
      content,
      inUse.length > 0 && hashes(named("fair.this", unit), inUse, named("fair.fixed", unit)),
      findings.length > 0 && findingsList(findings),
      dealt && h("p", {}, t("fair.dealer")),
      !dealt &&
        next.length > 0 &&
        hashes(
          named("fair.next", unit),
          next,
          t(table.tier_id ? "fair.seed_when_seated" : "fair.add_a_seed"),
        ),
      !dealt && live.may("seed") && seedForm,
      table.last_deal_id &&
        h(
          "p",
          { "data-key": "last" },
          !dealt && [t("fair.check_later"), " "],
          h("a", { href: `#/deals/${table.last_deal_id}` }, t("fair.last_deal")),
        ),
    );
  }

  const closed = new AbortController();
  live.watch(draw, closed.signal);
  draw();
  await tell(t("common.fair_play"), content);
  closed.abort();
}

/**
 * @param {string} title
 * @param {string[][]} named
 * @param {string} note
 */
function hashes(title, named, note) {
  /** @param {string[]} named */
  const entry = ([name, hash]) => [h("dt", {}, name), h("dd", {}, h("code", {}, hash))];
  return h(
    "section",
    { "aria-label": title, "data-key": title },
    h("h3", {}, title),
    h("p", { class: "quiet" }, note),
    h("dl", {}, named.map(entry)),
  );
}
