// Short messages, for the eye and for screen readers.

import { heldUpBy, tokenRejected } from "../api/http.js";
import { named, t } from "../words.js";
import { h, part, render } from "./dom.js";

const SHOWN_MS = 5000;

/**
 * @param {string} text
 * @param {"good" | "bad"} [mood]
 */
export function toast(text, mood) {
  const toasts = part("toasts");
  [...toasts.children].find((one) => one.textContent === text)?.remove();
  showBriefly(toasts, h("p", { class: mood }, text));
}

/**
 * Heard, and not seen.
 * @param {string} text
 */
export function announce(text) {
  showBriefly(part("announcements"), h("p", {}, text));
}

/**
 * @param {HTMLElement} region
 * @param {HTMLElement} message
 */
function showBriefly(region, message) {
  region.append(message);
  setTimeout(() => message.remove(), SHOWN_MS);
}

heldUpBy.watch((cause) => {
  render(part("connection"), cause && h("p", { class: cause }, named("connection", cause)));
});

tokenRejected.watch(() => toast(t("refusal.invalid_token")));
