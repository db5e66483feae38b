// Amounts are whole minor units. The server says how many decimals each currency has, because
// browsers disagree with ISO 4217 about a few.

import { sure } from "../sure.js";
import { ApiError } from "./errors.js";
import { localeOf, withPlaces, written } from "./notation.js";

// In everyday use, but not in the browser's tables.
/** @type {Record<string, string[]>} */
const OTHER_SIGNS = { INR: ["Rs", "Rs."] };
const MOST_WHOLE_DIGITS = 12;

/** Writes and reads amounts. */
export class Money {
  /** @param {Record<string, number>} decimals As `GET currencies` gives them. */
  constructor(decimals) {
    this.decimals = decimals;
  }

  /**
   * 125050 INR is "₹1,250.50".
   * @param {number} amount
   * @param {string} currency
   * @param {Intl.NumberFormatOptions} [options]
   */
  write(amount, currency, options) {
    return written(amount, currency, this.#placesOf(currency), options);
  }

  /**
   * 125050 INR is "1250.50".
   * @param {number} amount
   * @param {string} currency
   */
  majorUnits(amount, currency) {
    return withPlaces(amount, this.#placesOf(currency));
  }

  /**
   * What a person typed, in minor units, by way of no fraction: "₹500", "1,250.50 INR".
   * Other text is refused as the server would refuse it, so that a form can say why.
   * @param {string} text
   * @param {string} currency
   */
  read(text, currency) {
    const places = this.#placesOf(currency);
    const [, before = "", figure = "", after = ""] = plain(text).match(/^(\D*)(.*\d)(\D*)$/) ?? [];
    const signs = [before, after].map((sign) => sign.trim().toUpperCase()).filter(Boolean);
    const foreign = signs.find((sign) => !signsOf(currency).includes(sign));
    const other = foreign && currencyWithSign(foreign, Object.keys(this.decimals));
    if (other) {
      const detail = `“${text}” is in ${other}, not ${currency}.`;
      throw invalid("wrong_currency", detail, { text, typed_currency: other, currency });
    }

    // As it is written here, as the person writes it, or as the back office prints it.
    const readings = [localeOf(currency), localeOf(), "en"].map((locale) => read(figure, locale));
    const { whole = "", fraction = "" } = readings.find(Boolean) ?? {};
    if (foreign || !whole || whole.length > MOST_WHOLE_DIGITS || fraction.length > places) {
      const example = { amount: 1250 * 10 ** places, currency };
      const detail = `“${text}” is not an amount of ${currency}. Write it like ${this.write(example.amount, currency)}.`;
      throw invalid("unclear_amount", detail, { text, code: currency, example });
    }
    return Number(whole + fraction.padEnd(places, "0"));
  }

  /** @param {string} currency */
  #placesOf(currency) {
    if (!Object.hasOwn(this.decimals, currency))
      throw invalid("unknown_currency", `“${currency}” is not a currency code, such as INR.`);
    return this.decimals[currency];
  }
}

/**
 * With the digits of any script as 0 to 9, ordinary spaces, and no marks of direction.
 * @param {string} text
 */
function plain(text) {
  /** @param {string} digit */
  const valueOf = (digit) => {
    for (const numberingSystem of Intl.supportedValuesOf("numberingSystem")) {
      const format = new Intl.NumberFormat("en", { numberingSystem, useGrouping: false });
      const place = [...format.format(9876543210)].indexOf(digit);
      if (place >= 0) return String(9 - place);
    }
    return digit;
  };
  const spaced = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  return spaced.replace(/(?![0-9])\p{Nd}/gu, valueOf);
}

/**
 * Null unless the separators are the locale's, and the groups are of thousands or of lakhs.
 * @param {string} figure
 * @param {string} [locale]
 */
function read(figure, locale) {
  const parts = new Intl.NumberFormat(locale).formatToParts(1234567.5);
  /** @param {string} kind */
  const separator = (kind) => plain(sure(parts.find(({ type }) => type === kind)).value);
  const [integer, fraction = "", ...rest] = figure.split(separator("decimal"));
  const groups = integer.split(separator("group"));
  const grouped = /^(\d+|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d{2})+_\d{3})$/.test(groups.join("_"));
  const whole = groups.join("");
  return grouped && !rest.length && /^\d+$/.test(whole + fraction) ? { whole, fraction } : null;
}

/**
 * @param {string} currency
 * @param {"symbol" | "narrowSymbol"} currencyDisplay
 * @param {string} [locale]
 */
function signOf(currency, currencyDisplay, locale) {
  const format = new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay });
  return plain(
    sure(format.formatToParts(1).find(({ type }) => type === "currency")).value,
  ).toUpperCase();
}

/** @param {string} currency */
function signsOf(currency) {
  const usual = /** @type {const} */ (["symbol", "narrowSymbol"]).flatMap((display) =>
    [localeOf(), "en"].map((locale) => signOf(currency, display, locale)),
  );
  return [currency, ...usual, ...(OTHER_SIGNS[currency] ?? []).map((sign) => sign.toUpperCase())];
}

/**
 * "$" is first the US dollar's. Letters alone, such as the kyat's "K", may mean anything.
 * @param {string} sign
 * @param {string[]} currencies
 */
function currencyWithSign(sign, currencies) {
  return (
    currencies.find((currency) => [currency, signOf(currency, "symbol", "en")].includes(sign)) ??
    currencies.find((currency) => /\p{Sc}/u.test(sign) && signsOf(currency).includes(sign))
  );
}

/**
 * @param {string} code
 * @param {string} detail
 * @param {import("./errors.js").Problem["figures"]} [figures]
 */
function invalid(code, detail, figures) {
  return new ApiError(400, [{ code, detail, figures }]);
}
