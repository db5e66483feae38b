// The demo's way into a game with one press.

import { queueForBot } from "../api/demo.js";
import { h } from "../ui/dom.js";
import { t } from "../words.js";

export async function playBot() {
  const seat = await queueForBot();
  if (seat) location.hash = seat;
}

export function botInvitation() {
  return h("p", { class: "quiet" }, t("lobby.demo"));
}
