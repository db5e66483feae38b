// Short messages, for the eye and for screen readers.

import { connected, tokenRejected } from "../api/http.js";
import { h, render } from "./dom.js";

const SHOWN_MS = 5000;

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

connected.watch((up) => {
  render(
    document.getElementById("connection"),
    !up && h("p", {}, "Connection lost. Reconnecting…"),
  );
});

tokenRejected.watch(() => toast("Your sign-in has ended. Sign in again to carry on."));
