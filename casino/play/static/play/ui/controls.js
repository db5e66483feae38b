// Buttons, forms and keyboard shortcuts.

import { ApiError } from "../api/http.js";
import { all, h } from "./dom.js";
import { explain } from "./refusals.js";

/** @typedef {(fields: Fields, form: HTMLFormElement) => Promise<string | void>} Submit */

/**
 * Uses aria-disabled, so that a button which turns off does not throw the keyboard's place away.
 * `otherwise` gets a press that is made while it is off.
 * @param {Properties & { enabled?: boolean, shortcut?: string | null, otherwise?: () => void }} options
 * @param {...Child} children
 */
export function button(
  { enabled = true, shortcut, onclick, otherwise, class: look = "button", ...rest },
  ...children
) {
  const properties = {
    type: "button",
    class: look,
    "aria-disabled": !enabled,
    "aria-keyshortcuts": shortcut,
    onclick: enabled ? onclick : otherwise,
  };
  return h("button", { ...properties, ...rest }, children);
}

/** @param {string} shortcut */
export function keyHint(shortcut) {
  return h("kbd", { "aria-hidden": true }, shortcut);
}

/**
 * While the focus is inside `view`, a key presses the button that declares it as its shortcut.
 * @param {HTMLElement} view
 */
export function listenForShortcuts(view) {
  view.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const target = all("[aria-keyshortcuts]", view).find(
      (one) => one.getAttribute("aria-keyshortcuts") === event.key.toUpperCase(),
    );
    if (!target) return;
    event.preventDefault();
    target.click();
  });
}

/**
 * @param {string} label
 * @param {Properties} properties
 */
export function field(label, properties) {
  return h("label", { class: "field" }, h("span", {}, label), h("input", properties));
}

/**
 * `options` is a list of [value, text].
 * @param {string} label
 * @param {Properties} properties
 * @param {(string | number)[][]} options
 * @param {string | null} [chosen]
 */
export function choice(label, properties, options, chosen) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("label", { class: "field" }, h("span", {}, label), h("select", properties, items));
}

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  return /** @type {Fields} */ (Object.fromEntries(new FormData(form)));
}

/**
 * The field of that name, if the form has one.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function inputOf(form, name) {
  return /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
}

/**
 * `submit` gets the fields by name. What it returns, or the refusal it throws, is shown below.
 * That stays, so it says what was done, and leaves how things stand to what is kept current.
 * @param {{ action: string, submit: Submit, look?: string }} options
 * @param {...Child} fields
 */
export function form({ action, submit, look = "button primary" }, ...fields) {
  let busy = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const [outcome] = all(".outcome", element);
    busy = true;
    outcome.textContent = "";
    try {
      outcome.textContent = (await submit(fieldsOf(element), element)) ?? "";
      outcome.className = "outcome good";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      outcome.textContent = explain(error);
      outcome.className = "outcome bad";
    } finally {
      busy = false;
    }
  }
  return h(
    "form",
    { class: "form", onsubmit },
    fields,
    h("button", { class: look }, action),
    h("p", { class: "outcome", role: "alert" }),
  );
}
