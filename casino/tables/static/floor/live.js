// Keeps the element marked data-revision up to date, runs its countdowns, and binds data-key.
(() => {
  const POLL_MS = 1000;
  const TIMEOUT_MS = 5000;
  const live = () => document.querySelector("[data-revision]");

  // The live part of this page as the server draws it now, or null if it is still `revision`.
  async function fetchLive(revision) {
    const response = await fetch(location.href, {
      headers: { "X-Revision": revision },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.redirected) location.assign(location.href.split("#")[0]); // signed out
    if (!response.ok || response.redirected) throw new Error(response.statusText);
    if (response.status === 204) return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("[data-revision]");
  }

  async function poll() {
    try {
      const fresh = document.hidden ? null : await fetchLive(live().dataset.revision);
      // Replacing a button while it is held down would swallow the click.
      if (fresh && !live().querySelector(":is(a, button):active")) replaceLive(fresh);
      document.querySelector("#offline").hidden = true;
    } catch {
      document.querySelector("#offline").hidden = false;
    }
    setTimeout(poll, POLL_MS);
  }

  function replaceLive(fresh) {
    const focused = live().contains(document.activeElement) && document.activeElement.textContent;
    live().replaceWith(fresh);
    const controls = [...fresh.querySelectorAll("a, button")];
    controls.find((control) => control.textContent === focused)?.focus();
    focusFirstField();
    tick();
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

  let latestEdit = 0;
  document.addEventListener("input", async ({ target }) => {
    if (!target.dataset.redraws) return;
    const edit = ++latestEdit;
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(target.form))}`);
    const part = (await fetchLive("").catch(() => null))?.querySelector(target.dataset.redraws);
    if (part && edit === latestEdit) {
      document.querySelector(target.dataset.redraws)?.replaceChildren(...part.childNodes);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input, textarea, select")) return;
    const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (control) {
      event.preventDefault();
      control.click();
    }
  });

  document.addEventListener("DOMContentLoaded", () => {
    if (!live()) return;
    tick();
    setInterval(tick, 200);
    setTimeout(poll, POLL_MS);
  });
})();
