// Keeps the element marked data-revision and the header up to date, and runs the countdowns.
const POLL_MS = 1000;
const TIMEOUT_MS = 5000;
// The title, and the corner where Unfold puts the warning that new play is stopped.
const HEADER_PARTS = ["#page-title", "#header-inner .ml-auto"];

const live = () => document.querySelector("[data-revision]");
// An answer is out of date if its reader has done anything since it was asked for.
let moves = 0;
let stepping = false;

// The live parts as the server draws them now, or null if they are still `revision`.
async function fetchParts(url, revision, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-Revision": revision },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const signedOut = new URL(response.url).pathname !== location.pathname;
  if (signedOut || (response.status === 403 && !body)) location.reload();
  if (signedOut || !response.ok) throw new Error(response.statusText);
  if (response.status === 204) return null;
  const parts = new DOMParser().parseFromString(await response.text(), "text/html");
  return { parts, url: response.url };
}

function draw(parts, ...others) {
  const focused = live().contains(document.activeElement) && document.activeElement.textContent;
  for (const selector of ["[data-revision]", ...HEADER_PARTS, ...others]) {
    document.querySelector(selector).replaceWith(parts.querySelector(selector));
  }
  const controls = [...live().querySelectorAll("a, button")];
  controls.find((control) => control.textContent === focused)?.focus();
  focusFirstField();
  tick();
}

export async function refresh() {
  const asked = moves;
  try {
    const fresh = await fetchParts(location.href, live().dataset.revision);
    // Replacing a button while it is held down would swallow the click.
    const held = live().querySelector(":is(a, button):active");
    if (fresh && asked === moves && !held) draw(fresh.parts);
    document.querySelector("#offline").hidden = true;
  } catch {
    document.querySelector("#offline").hidden = false;
  }
}

// Follows a link or sends a form without leaving the page. Says whether the server answered.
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
  document.querySelector("#unconfirmed").hidden = Boolean(fresh);
  return Boolean(fresh);
}

export const addressOf = (form, button) => `?${new URLSearchParams(new FormData(form, button))}`;

async function poll() {
  if (!document.hidden && !stepping) await refresh();
  setTimeout(poll, POLL_MS);
}

// Counts from the server's figure, so the workstation's own clock does not matter.
function tick() {
  for (const clock of document.querySelectorAll("[data-seconds-left]")) {
    clock.endsAt ??= performance.now() + clock.dataset.secondsLeft * 1000;
    const left = Math.max(0, Math.ceil((clock.endsAt - performance.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("bad", left <= 5);
  }
}

document.addEventListener("input", async ({ target }) => {
  if (!target.dataset.redraws) return;
  const asked = ++moves;
  history.replaceState(null, "", addressOf(target.form));
  const fresh = await fetchParts(location.href, "").catch(() => null);
  const part = fresh?.parts.querySelector(target.dataset.redraws);
  if (part && asked === moves) {
    document.querySelector(target.dataset.redraws)?.replaceChildren(...part.childNodes);
  }
});

tick();
setInterval(tick, 200);
setTimeout(poll, POLL_MS);
