// Whatever has gone wrong, in a player's words.
//
// A refusal's words are the catalogue's `refusal.CODE`, filled with the refusal's `figures`. Words
// for its `reason`, or for the field at fault, come first: `refusal.CODE.REASON`.

import { ApiError } from "../api/http.js";
import { money, PLAY_MONEY, withOwnMoney } from "../api/money.js";
import { cardSign, catalogue, has, listed, named, rich, t } from "../words.js";

/** @import { Problem } from "../api/http.js" */

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) return t("page.fault");
  const sentences = error.problems.map((problem) => sentence(problem, error));
  if (error.problems.some(lacksPlayMoney)) sentences.push(t("wallet.refill_there"));
  return sentences.join(" ");
}

/** @param {Problem} problem */
function lacksPlayMoney({ code, figures }) {
  return code === "insufficient_funds" && Object(figures?.needed).currency === PLAY_MONEY;
}

/**
 * @param {Problem} problem
 * @param {ApiError} error
 */
function sentence({ code, detail, attr, figures = {} }, { status, retryAfterMs }) {
  const key = [
    `refusal.${code}.${figures.reason}`,
    `refusal.${code}.${attr}`,
    `refusal.${code}`,
  ].find(has);
  const written = Object.entries(figures).map(([name, value]) => [name, write(name, value)]);
  const count = Number(figures.minutes) || Math.ceil(retryAfterMs / 60_000) || 1;
  const parts = key && rich(key, { count, ...Object.fromEntries(written) });
  if (parts && !parts.includes(undefined)) return parts.join("");
  // Somebody's own app has added this code, or gives it without its figures.
  return status >= 500
    ? t("refusal.server_error")
    : t("page.refused", { detail: withOwnMoney(detail) });
}

/**
 * A figure is known by its shape, or else by its name.
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
function write(name, value) {
  if (Array.isArray(value))
    return listed(
      value.map((one) => write(name, one)),
      {},
    );
  if (value && typeof value === "object") {
    if ("amount" in value && "currency" in value)
      return money(Number(value.amount), String(value.currency));
    const stakes = Object.entries(value).map(([spot, sum]) =>
      t("baccarat.stake", { amount: write(spot, sum), spot: named("spot", spot) }),
    );
    return listed(stakes, { type: "disjunction" });
  }
  const text = String(value);
  if (name === "spot") return named("spot", text);
  if (name === "period") return named("period", text).toLowerCase();
  if (name === "card") return cardSign(text);
  if (!name.endsWith("currency")) return text;
  return `${new Intl.DisplayNames(catalogue.locale, { type: "currency" }).of(text)} (${text})`;
}
