// A ring that empties towards a deadline, on the server's clock.

import { msUntil } from "../api/clock.js";
import { sure } from "../sure.js";
import { t } from "../words.js";
import { h } from "./dom.js";
import { announce } from "./notices.js";

const URGENT_SECONDS = 5;
const TICK_MS = 100;

/**
 * With `warn`, a screen reader is told when time is nearly up.
 * @param {string | null} deadline
 * @param {number} seconds
 */
export function countdown(deadline, seconds, { warn = false } = {}) {
  return (
    deadline && h("count-down", { role: "timer", "data-key": deadline, deadline, seconds, warn })
  );
}

class Countdown extends HTMLElement {
  #ring = h("span");
  /** @type {number | undefined} */
  #timer;

  connectedCallback() {
    this.replaceChildren(this.#ring);
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #tick() {
    const left = Math.max(msUntil(sure(this.getAttribute("deadline"))) / 1000, 0);
    const whole = Math.ceil(left);
    const seconds = Math.max(Number(this.getAttribute("seconds")), 1);
    this.#ring.style.setProperty("--left", String(left / seconds));
    const text =
      whole < 100 ? String(whole) : t("clock.minutes", { minutes: Math.ceil(whole / 60) });
    if (text === this.#ring.textContent) return;
    const warn = this.hasAttribute("warn");
    this.#ring.textContent = text;
    this.#ring.classList.toggle("urgent", warn && whole <= URGENT_SECONDS);
    if (warn && whole === URGENT_SECONDS) announce(t("clock.left", { seconds: whole }));
  }
}

customElements.define("count-down", Countdown);
