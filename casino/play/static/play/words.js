// The catalogue: every word that a player reads, by its key. docs/languages.md has the format.
//
// The server puts one language's catalogue in the page. Anywhere else, import words/english.js.

import { writeAmountsAs } from "./kit/notation.js";

/** @typedef {string | Record<string, string>} Entry a text, or one for each plural form */

/** @typedef {{ language: string, languages?: string[], words: Record<string, Entry> }} Catalogue */

const PLACEHOLDER = /\{(\w+)\}/;

/** `locale` is the language, with the browser's region if it has one for that language. */
export const catalogue = {
  language: "en",
  locale: "en",
  languages: ["en"],
  words: /** @type {Record<string, Entry>} */ ({}),
};

/** @param {Catalogue} given */
export function useWords(given) {
  const [spoken] = given.language.split("-");
  const browsers = globalThis.navigator?.languages ?? [];
  const regional =
    given.language === spoken && browsers.find((one) => one.split("-")[0] === spoken);
  Object.assign(catalogue, given, { locale: regional || given.language });
  // English is also read by those whose own language is not offered, who keep their own numbers.
  writeAmountsAs(spoken === "en" ? undefined : catalogue.locale);
}

/**
 * The text of that key, with each `{name}` filled in. `count` chooses among plural forms.
 * @param {Word} key
 * @param {Record<string, string | number | null | undefined>} [figures]
 */
export function t(key, figures = {}) {
  return rich(key, figures).join("");
}

/**
 * As `t`, but a figure may be an element, such as a link.
 * @param {Word} key
 * @param {Record<string, Child>} figures
 * @returns {Child[]}
 */
export function rich(key, figures) {
  const entry = catalogue.words[key] ?? key;
  const count = Number(figures.count);
  const text =
    typeof entry === "string"
      ? entry
      : (entry[new Intl.PluralRules(catalogue.locale).select(count)] ?? entry.other);
  /** @param {string} name */
  const figure = (name) => (name === "count" ? number(count) : figures[name]);
  return text.split(PLACEHOLDER).map((part, place) => (place % 2 ? figure(part) : part));
}

/**
 * @param {string} key
 * @returns {key is Word}
 */
export function has(key) {
  return key in catalogue.words;
}

/**
 * The word for one of the API's names. One that the catalogue lacks is shown nearly as it is.
 * @param {string} family
 * @param {string} name
 */
export function named(family, name) {
  const key = `${family}.${name}`;
  return has(key) ? t(key) : name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * @param {string[]} items
 * @param {Intl.ListFormatOptions} [options]
 */
export function listed(items, options = { style: "narrow" }) {
  return new Intl.ListFormat(catalogue.locale, options).format(items);
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString(catalogue.locale);
}

/**
 * @param {string | number} time
 * @param {"short" | "medium"} [timeStyle]
 */
export function when(time, timeStyle = "short") {
  return new Date(time).toLocaleString(catalogue.locale, { dateStyle: "medium", timeStyle });
}

/**
 * "TD" is "10♦".
 * @param {string} card
 */
export function cardSign([rank, suit]) {
  const sign = { S: "♠", H: "♥", D: "♦", C: "♣" }[suit];
  return sign ? rank.replace("T", "10") + sign : t("card.joker");
}

const inPage = globalThis.document?.querySelector("script#catalogue");
if (inPage) useWords(JSON.parse(inPage.textContent));
