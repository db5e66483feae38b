// Steps and scrubs through a table's past. The live page is left for it; the past redraws in place.

const TIMEOUT_MS = 30000;

/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
const slider = input("#rewind [type=range]");
const field = input("#rewind [name=version]");
const isPast = Boolean(document.querySelector("#moment"));
let drawn = slider.valueAsNumber;
let fetching = false;

// Play goes on meanwhile. On the live page, the control stays at its end.
function follow() {
  slider.max = input("[data-last]").dataset.last ?? slider.max;
  if (!isPast) slider.value = slider.max;
  if (document.activeElement !== field) field.value = slider.value;
}

// One request at a time, and then the version that the slider has reached.
async function draw() {
  if (fetching) return;
  fetching = true;
  try {
    do {
      drawn = slider.valueAsNumber;
      const address = `?version=${drawn}`;
      const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (response.redirected) return location.assign(response.url);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const moment = page.querySelector("#moment");
      if (!moment) throw new Error(response.statusText);
      input("#moment").replaceWith(moment);
      history.replaceState(null, "", address);
      follow();
    } while (drawn !== slider.valueAsNumber);
    input("#unanswered").hidden = true;
  } catch {
    input("#unanswered").hidden = false;
  } finally {
    fetching = false;
  }
}

/** @param {number} version */
function go(version) {
  slider.valueAsNumber = version;
  field.value = slider.value;
  if (isPast) draw();
  else location.assign(`?version=${slider.value}`);
}

slider.addEventListener(isPast ? "input" : "change", () => go(slider.valueAsNumber));
for (const link of document.querySelectorAll("#rewind [data-go]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const way = link.getAttribute("data-go");
    go(way === "first" ? 1 : slider.valueAsNumber + (way === "next" ? 1 : -1));
  });
}
if (!isPast) {
  const content = /** @type {Element} */ (input("[data-last]").parentElement);
  new MutationObserver(() => slider.matches(":active") || follow()).observe(content, {
    childList: true,
  });
}
