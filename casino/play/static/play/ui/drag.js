// Dragging by finger, pen or mouse. The browser's own drag and drop waits for a long press on a
// phone, where it works at all.

import { h } from "./dom.js";

const TAP_PX = 8;

/**
 * @typedef {object} Drag
 * @property {() => Child} picture what follows the pointer
 * @property {(zone: string | null) => void} over the `data-drop` under it, from the start and as that changes
 * @property {(zone: string | null) => void} end with null if it was dropped nowhere, or given up
 */

/**
 * Call it on `pointerdown`. A press that hardly moves stays a click.
 * @param {PointerEvent} down
 * @param {Drag} drag
 */
export function startDrag(down, { picture, over, end }) {
  if (!down.isPrimary || down.button !== 0) return;
  const { width } = /** @type {Element} */ (down.currentTarget).children[0].getBoundingClientRect();
  const done = new AbortController();
  /** @type {HTMLElement | null} */
  let ghost = null;
  /** @type {string | null | undefined} */
  let zone;

  /** @param {PointerEvent} event */
  function move({ pointerId, clientX: x, clientY: y }) {
    if (pointerId !== down.pointerId) return;
    if (!ghost && Math.hypot(x - down.clientX, y - down.clientY) < TAP_PX) return;
    const look = { class: "ghost", style: `--card: ${width}px`, "aria-hidden": true };
    ghost ??= document.body.appendChild(h("div", look, picture()));
    ghost.style.translate = `${x}px ${y}px`;
    const under = zoneAt(x, y);
    if (under !== zone) over((zone = under));
  }

  /** @param {string | null} dropped */
  function finish(dropped) {
    done.abort();
    if (!ghost) return;
    ghost.remove();
    // The release may also be a click, on the card or on where it was put.
    const signal = AbortSignal.timeout(50);
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal });
    end(dropped);
  }

  /** @param {PointerEvent} event */
  function release({ pointerId, type, clientX, clientY }) {
    if (pointerId === down.pointerId)
      finish(type === "pointerup" ? zoneAt(clientX, clientY) : null);
  }

  const { signal } = done;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
  addEventListener("hashchange", () => finish(null), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(null), { signal });
}

/**
 * @param {number} x
 * @param {number} y
 */
function zoneAt(x, y) {
  return document.elementFromPoint(x, y)?.closest("[data-drop]")?.getAttribute("data-drop") ?? null;
}
