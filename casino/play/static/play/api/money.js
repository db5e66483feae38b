// Amounts are whole minor units. The server says how many decimals each currency has, because
// browsers disagree with ISO 4217 about a few.

import { ApiError, get } from "./http.js";

let decimals = null;

export async function loadCurrencies() {
  decimals ??= await get("currencies");
}

/** 125050 INR is "1250.50". */
export function majorUnits(amount, currency) {
  const places = decimals[currency];
  const digits = String(Math.abs(amount)).padStart(places + 1, "0");
  const text = places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
  return amount < 0 ? `-${text}` : text;
}

/** What a person typed, in minor units, by way of no fraction. */
export function minorUnits(text, currency) {
  const places = decimals[currency];
  if (places === undefined) throw invalid(`“${currency}” is not a currency code, such as INR.`);
  const [, whole, fraction = ""] = text.trim().match(/^(\d{1,12})(?:\.(\d+))?$/) ?? [];
  if (whole === undefined || fraction.length > places) {
    const example = majorUnits(250 * 10 ** places, currency);
    throw invalid(`“${text}” is not an amount of ${currency}. Write it like ${example}.`);
  }
  return Number(whole + fraction.padEnd(places, "0"));
}

export function money(amount, currency, options = {}) {
  const places = decimals[currency];
  return new Intl.NumberFormat(undefined, {
    style: "currency",
    currency,
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    ...options,
  }).format(majorUnits(amount, currency));
}

export function signedMoney(amount, currency) {
  return money(amount, currency, { signDisplay: "exceptZero" });
}

/** Without the decimals, when they are all zero. */
export function shortMoney(amount, currency) {
  return money(amount, currency, { trailingZeroDisplay: "stripIfInteger" });
}

function invalid(detail) {
  return new ApiError(400, [{ code: "invalid", detail }]);
}
