// Writing an amount whose currency's decimal places are known. It asks the server nothing.

/** @type {string | undefined} */
let locale;

/**
 * Until this is called, and after it is given nothing, amounts are written as the browser does.
 * @param {string} [chosen]
 */
export function writeAmountsAs(chosen) {
  locale = chosen;
}

/**
 * Rupees are counted in lakhs and crores, whatever the language.
 * @param {string} [currency]
 */
export function localeOf(currency) {
  return currency === "INR" ? "en-IN" : locale;
}

/**
 * 125050 with two places is "1250.50".
 * @param {number} amount
 * @param {number} places
 */
export function withPlaces(amount, places) {
  const digits = String(Math.abs(amount)).padStart(places + 1, "0");
  const text = places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
  return /** @type {`${number}`} */ (amount < 0 ? `-${text}` : text);
}

/**
 * @param {number} amount
 * @param {string} currency
 * @param {number} places
 * @param {Intl.NumberFormatOptions} [options]
 */
export function written(amount, currency, places, options = {}) {
  return new Intl.NumberFormat(localeOf(currency), {
    style: "currency",
    currency,
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    ...options,
  }).format(withPlaces(amount, places));
}
