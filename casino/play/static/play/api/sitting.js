// The sitting: how long this sign-in has lasted, what it has won or lost, and its reality checks.
//
// Nothing is polled. The server is told of activity at most every few minutes, and each answer is
// brought up to date here, by the clock and by the results that the player sees.

import { Watched } from "../kit/index.js";
import { ApiError, get, post } from "./http.js";
import { session } from "./session.js";

/**
 * @typedef {object} Sitting
 * @property {number} minutes
 * @property {Record<string, number>} net
 * @property {number} checkEveryMinutes
 * @property {boolean} isCheckDue
 */

const MINUTE_MS = 60_000;
const REPORT_EVERY_MS = 5 * MINUTE_MS;
const MOST_IDLE_SECONDS = 1800;

export const sitting = new Watched(/** @type {Sitting | null} */ (null));

/** @type {{ answer: Api.Sitting, at: number } | null} */
let latest = null;
/** @type {{ at: string, currency: string, amount: number }[]} */
let results = [];
// By `Date.now`, which goes on counting while a phone sleeps.
let [activeAt, reportedAt] = [0, 0];

/** From now on the server holds this sign-in to its reality checks, and ends it when idle. */
export function beginSitting() {
  activeAt = reportedAt = Date.now();
  return take(post("me/session", { shows_reality_check: true, idle_seconds: 0 }));
}

export function readSitting() {
  return take(get("me/session"));
}

export function answerRealityCheck() {
  return take(post("me/session/reality-check"));
}

/** @param {number} minutes */
export function chooseInterval(minutes) {
  return take(post("me/session", { reality_check_minutes: minutes }));
}

/**
 * Counts a result that a table has shown. A deal comes too often to ask the server after each.
 * @param {Api.TableEvent} event
 * @param {string} currency The table's.
 */
export async function countResult(event, currency) {
  if (event.type === "match_finished" || event.type === "deal_corrected") return readSitting();
  if (event.type !== "deal_settled") return;
  for (const { currency: own, paid, amount } of event.data.payouts)
    results.push({ currency: own ?? currency, at: event.at, amount: paid - amount });
  update();
}

/** @param {Promise<Api.Sitting>} request */
async function take(request) {
  const asker = session.value;
  const answer = await request;
  const isOvertaken = latest && isAfter(latest.answer.server_time, answer.server_time);
  if (asker !== session.value || isOvertaken) return;
  latest = { answer, at: Date.now() };
  update();
}

/**
 * @param {string} one
 * @param {string} other
 */
function isAfter(one, other) {
  return Date.parse(one) > Date.parse(other);
}

function update() {
  if (!latest) return;
  const { answer, at } = latest;
  const now = Date.parse(answer.server_time) + Date.now() - at;
  const net = { ...answer.net };
  results = results.filter((result) => isAfter(result.at, answer.server_time));
  for (const { currency, amount } of results) net[currency] = (net[currency] ?? 0) + amount;
  const value = {
    minutes: Math.max(0, Math.floor((now - Date.parse(answer.started_at)) / MINUTE_MS)),
    net,
    checkEveryMinutes: answer.reality_check_minutes,
    isCheckDue: now >= Date.parse(answer.reality_check_due_at ?? ""),
  };
  if (JSON.stringify(value) !== JSON.stringify(sitting.value)) sitting.set(value);
}

async function reportActivity() {
  const now = Date.now();
  if (!latest || activeAt <= reportedAt || now - reportedAt < REPORT_EVERY_MS) return;
  const idle_seconds = Math.min(Math.floor((now - activeAt) / 1000), MOST_IDLE_SECONDS);
  reportedAt = now;
  try {
    await take(post("me/session", { idle_seconds }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    activeAt = now + 1; // so that it is sent again
  }
}

// A screen reader may send only the click.
for (const type of ["pointerdown", "click", "keydown", "wheel"])
  addEventListener(type, () => (activeAt = Date.now()), { capture: true, passive: true });
setInterval(() => {
  update();
  reportActivity();
}, 1000);
session.watch(() => {
  [latest, results] = [null, []];
  sitting.set(null);
});
