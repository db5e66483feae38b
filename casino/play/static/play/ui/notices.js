// Short messages, for the eye and for screen readers.

import { heldUpBy, tokenRejected } from "../api/http.js";
import { h, render } from "./dom.js";

const SHOWN_MS = 5000;
const HOLD_UPS = {
  lost: "Connection lost. Reconnecting…",
  too_many_streams: "You have too many tables open. Close one, and this one will follow.",
  busy: "The server is busy. Trying again…",
  slow: "Still waiting for the server…",
};

export function toast(text, mood) {
  const toasts = document.getElementById("toasts");
  [...toasts.children].find((one) => one.textContent === text)?.remove();
  showBriefly(toasts, h("p", { class: mood }, text));
}

/** Heard, and not seen. */
export function announce(text) {
  showBriefly(document.getElementById("announcements"), h("p", {}, text));
}

function showBriefly(region, message) {
  region.append(message);
  setTimeout(() => message.remove(), SHOWN_MS);
}

heldUpBy.watch((cause) => {
  render(document.getElementById("connection"), cause && h("p", { class: cause }, HOLD_UPS[cause]));
});

tokenRejected.watch(() => toast("Your sign-in has ended. Sign in again to carry on."));
