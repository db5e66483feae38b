// Keeps the element marked data-revision and the header up to date, and runs the countdowns.
/* global focusFirstField -- from kit.js */

const POLL_MS = 1000;
const TIMEOUT_MS = 5000;
// The title, and the corner where Unfold puts the warning that new play is stopped.
const HEADER_PARTS = ["#page-title", "#header-inner .ml-auto"];

/**
 * Something that every live page has.
 * @param {string} selector
 */
export const part = (selector, page = document) =>
  /** @type {HTMLElement} */ (page.querySelector(selector));
const live = () => part("[data-revision]");
/** @type {WeakMap<Element, number>} */
const deadlines = new WeakMap();
// An answer is out of date if its reader has done anything since it was asked for.
let moves = 0;
let stepping = false;

/**
 * The live parts as the server draws them now, or null if they are still `revision`.
 * @param {string} url
 * @param {string} revision
 * @param {FormData} [body]
 */
async function fetchParts(url, revision, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-Revision": revision },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const signedOut = new URL(response.url).pathname !== location.pathname;
  if (signedOut) location.assign(response.url);
  if (response.status === 403 && !body) location.reload();
  if (signedOut || !response.ok) throw new Error(response.statusText);
  if (response.status === 204) return null;
  const parts = new DOMParser().parseFromString(await response.text(), "text/html");
  return { parts, url: response.url };
}

/**
 * @param {Document} parts
 * @param {...string} others
 */
function draw(parts, ...others) {
  const focused = live().contains(document.activeElement) && document.activeElement?.textContent;
  for (const selector of ["[data-revision]", ...HEADER_PARTS, ...others]) {
    part(selector).replaceWith(part(selector, parts));
  }
  const controls = /** @type {HTMLElement[]} */ ([...live().querySelectorAll("a, button")]);
  controls.find((control) => control.textContent === focused)?.focus();
  focusFirstField();
  tick();
}

export async function refresh() {
  const asked = moves;
  try {
    const fresh = await fetchParts(location.href, live().dataset.revision ?? "");
    // Replacing a button while it is held down would swallow the click.
    const held = live().querySelector(":is(a, button):active");
    if (fresh && asked === moves && !held) draw(fresh.parts);
    part("#offline").hidden = true;
  } catch {
    part("#offline").hidden = false;
  }
}

/**
 * Follows a link or sends a form without leaving the page. Says whether the server answered.
 * @param {string} url
 * @param {FormData} [body]
 */
export async function step(url, body) {
  moves++;
  stepping = true;
  const fresh = await fetchParts(url, "", body).catch(() => null);
  stepping = false;
  if (fresh) {
    history.replaceState(null, "", fresh.url);
    draw(fresh.parts, "#refusals");
  } else {
    live().dataset.revision = ""; // its form may be what has gone stale
  }
  part("#unconfirmed").hidden = Boolean(fresh);
  return Boolean(fresh);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export const addressOf = (form, button) =>
  `?${new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]))}`;

async function poll() {
  if (!document.hidden && !stepping) await refresh();
  setTimeout(poll, POLL_MS);
}

// Counts from the server's figure, so the workstation's own clock does not matter.
function tick() {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    const seconds = Number(clock.getAttribute("data-seconds-left"));
    const endsAt = deadlines.get(clock) ?? performance.now() + seconds * 1000;
    deadlines.set(clock, endsAt);
    const left = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("bad", left <= 5);
  }
}

document.addEventListener("input", async (event) => {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (!target.dataset.redraws || !target.form) return;
  const asked = ++moves;
  history.replaceState(null, "", addressOf(target.form));
  const fresh = await fetchParts(location.href, "").catch(() => null);
  const redrawn = fresh?.parts.querySelector(target.dataset.redraws);
  if (redrawn && asked === moves) {
    document.querySelector(target.dataset.redraws)?.replaceChildren(...redrawn.childNodes);
  } else if (asked === moves) {
    live().dataset.revision = ""; // what is shown is behind what was typed, until the next poll
  }
});

tick();
setInterval(tick, 200);
setTimeout(poll, POLL_MS);
