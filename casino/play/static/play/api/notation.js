// Writing an amount whose currency's decimal places are known. It asks the server nothing.

// Rupees are counted in lakhs and crores, whatever the browser's language.
/** @type {Record<string, string>} */
export const LOCALES = { INR: "en-IN" };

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
  return new Intl.NumberFormat(LOCALES[currency], {
    style: "currency",
    currency,
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    ...options,
  }).format(withPlaces(amount, places));
}
