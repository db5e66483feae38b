// The demo's way into a game with one press.

import { sitWithBot } from "../api/demo.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

export async function playBot() {
  const address = await sitWithBot();
  if (address) location.hash = address;
  else toast("No bot is free. Try again shortly, or pick another table.");
}

export function botInvitation() {
  return h(
    "section",
    { class: "panel invitation" },
    h(
      "p",
      {},
      h("b", {}, "A bot is waiting at a Rummy table. "),
      "This is a demo, so the money is play money.",
    ),
    button({ class: "button primary", onclick: playBot }, "Play a bot"),
  );
}
