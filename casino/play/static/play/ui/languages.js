// The player's choice among the site's languages.

import { catalogue, t } from "../words.js";
import { choice } from "./controls.js";

/** Each language is named in itself. The server sends its words, so the page is loaded again. */
export function languageChoice() {
  /** @param {Event} event */
  function onchange({ target }) {
    const address = new URL(location.href);
    address.searchParams.set("lang", /** @type {HTMLSelectElement} */ (target).value);
    location.replace(address);
  }
  const options = catalogue.languages.map((tag) => [
    tag,
    new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag,
  ]);
  return choice(t("account.language"), { name: "lang", onchange }, options, catalogue.language);
}
