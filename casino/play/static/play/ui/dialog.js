// Modal dialogs. The browser traps the focus in them, closes them on Escape, and gives it back.

import { t } from "../words.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [confirm]
 * @property {string} [dismiss]
 * @property {string} [look]
 * @property {AbortSignal} [signal]
 */

/**
 * Resolves to whether the action named by `confirm` was chosen. The safe choice has the focus.
 * @param {Question} question
 * @param {...Child} content
 * @returns {Promise<boolean>}
 */
export function ask(
  { title, confirm, dismiss = t("common.cancel"), look = "danger", signal },
  ...content
) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", {}, title),
    content,
    h(
      "div",
      { class: "row end" },
      button({ autofocus: true, onclick: () => dialog.close() }, dismiss),
      confirm &&
        button(
          { class: ["button", look], "data-spends": confirm, onclick: () => dialog.close("yes") },
          confirm,
        ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  const closed = new AbortController();
  addEventListener("hashchange", () => dialog.close(), { signal: closed.signal });
  signal?.addEventListener("abort", () => dialog.close(), { signal: closed.signal });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      closed.abort();
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function tell(title, ...content) {
  return ask({ title, dismiss: t("common.close") }, content);
}
