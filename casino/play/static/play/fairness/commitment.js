// What the table has promised about its next shuffle, and the player's way to stir it.

import { randomHex } from "../api/http.js";
import { field, form } from "../ui/controls.js";
import { tell } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

export function showCommitment(live) {
  const table = live.value;
  const lastDeal =
    table.last_deal_id &&
    h("p", {}, h("a", { href: `#/deals/${table.last_deal_id}` }, "Open the last deal"));
  if (table.rules.dealing === "dealer") {
    return tell(
      "Fair play",
      h("p", {}, "A dealer deals here from a physical shoe, and every card is recorded."),
      lastDeal,
    );
  }

  async function submit({ client_seed }) {
    await live.act("seed", { client_seed });
    return "Your seed goes into the next shuffle.";
  }

  return tell(
    "Fair play",
    h(
      "p",
      {},
      "The house has already fixed the secret of the next shuffle, and this is its hash. ",
      "Add a seed, and nobody could have known the order beforehand. ",
      "Once the cards are retired, the deal's page in your history can shuffle them again.",
    ),
    h("p", {}, h("code", {}, table.next_commitment)),
    live.may("seed") &&
      form(
        { action: "Add my seed", submit },
        field("Seed", { name: "client_seed", value: randomHex(), maxlength: 128, required: true }),
      ),
    lastDeal,
  );
}
