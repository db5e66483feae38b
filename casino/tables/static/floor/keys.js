// Binds data-key on a live page. Inside data-keyboard, forms and links to the same page are followed
// in place, and keys typed meanwhile wait for the answer, so that a fast typist loses none.
import { addressOf, part, refresh, step } from "./live.js";

const EDITING_KEYS = ["Enter", "Escape", "Backspace"];
const RANK = /^[0-9atjqk]$/i;
const SUIT = /^[shdc]$/i;

/** @returns {HTMLInputElement | null} */
const field = () => document.querySelector("[data-keyboard] [data-redraws]");
/** @type {{ key: string, checked?: boolean }[]} */
let waiting = [];
let busy = false;
// The last key was a rank that nothing took, so a suit that follows is a card's, and no command.
let droppedRank = false;

/**
 * No card begins with its suit. This one is a second press of the C that closed betting.
 * @param {string} key
 */
const isStraySuit = (key) => SUIT.test(key) && field()?.value === "";

/**
 * Says whether the page had a use for the key.
 * @param {string} key
 */
function press(key) {
  /** @type {HTMLElement | null} */
  const control = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  const box = field();
  if (control) {
    control.click();
  } else if (!box) {
    return false;
  } else if (key === "Enter") {
    box.form?.querySelector("button")?.click();
  } else if (key !== "Escape" && !isStraySuit(key)) {
    box.focus();
    box.value =
      key === "Backspace" ? box.value.slice(0, -1) : (box.value + key).slice(0, box.maxLength);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return true;
}

// A key of no use may be the first card after a countdown that has just ended, so the page is
// brought up to date once before the key is dropped.
function pressWaiting() {
  while (waiting.length && !busy) {
    const [next] = waiting;
    const isUsed = !(droppedRank && SUIT.test(next.key)) && press(next.key);
    if (isUsed || next.checked) {
      waiting.shift();
      droppedRank = !isUsed && RANK.test(next.key);
      if (droppedRank) part("#untaken").hidden = false;
    } else {
      for (const one of waiting) one.checked = true;
      holdKeys(refresh);
    }
  }
}

/** @param {() => Promise<void>} work */
async function holdKeys(work) {
  if (busy) return;
  busy = true;
  try {
    await work();
  } finally {
    busy = false;
  }
  pressWaiting();
}

/**
 * @param {Event} event
 * @param {string} url
 * @param {FormData} [body]
 */
function follow(event, url, body) {
  event.preventDefault();
  part("#untaken").hidden = true;
  holdKeys(async () => {
    // Nobody knows what the keys would do at a table that may or may not have moved on.
    if (!(await step(url, body))) waiting = [];
  });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || !form.closest("[data-keyboard]")) return;
  if (form.method === "post") follow(event, location.href, new FormData(form, submitter));
  else follow(event, addressOf(form, submitter));
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("[data-keyboard] a");
  if (link instanceof HTMLAnchorElement && link.pathname === location.pathname)
    follow(event, link.href);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key.length > 1 && !EDITING_KEYS.includes(key)) return;
  const isTyping = target.matches("input, textarea, select");
  const isClicking = target.matches("a, button") && ["Enter", " "].includes(key);
  if (!busy && (isTyping || isClicking) && !isStraySuit(key)) return;
  if (document.querySelector("[data-keyboard]")) {
    event.preventDefault();
    if (!event.repeat) waiting.push({ key });
    pressWaiting();
  } else if (!event.repeat && press(key)) {
    event.preventDefault();
  }
});
