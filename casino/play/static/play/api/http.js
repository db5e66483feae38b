// Requests to the API, retried while the connection is down.

import { session } from "./session.js";
import { Watched } from "./watched.js";

const ROOT = "/api/v1/";
const ATTEMPT_MS = 15_000;
const PASSING_FAULTS = [429, 502, 503, 504];
export const PATIENCE_MS = 60_000;

export const connected = new Watched(true);
export const tokenRejected = new Watched(false);

/** `code` is stable and fit for `if`. `message` is fit for people. */
export class ApiError extends Error {
  constructor(status, problems) {
    super(problems.map((problem) => problem.detail).join(" "));
    this.status = status;
    this.code = problems[0].code;
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export function get(path, options) {
  return request(path, { method: "GET" }, options);
}

/** Every attempt carries the same Idempotency-Key, so a retry can never stake twice. */
export function post(path, body = {}, options = {}) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": randomHex() };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) }, options);
}

/** One attempt, with the token. A token that the server rejects ends the session. */
export async function send(path, init) {
  const token = session.value?.token;
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path.startsWith("/") ? path : ROOT + path, { ...init, headers });
  if (response.status === 401 && token && token === session.value?.token) {
    session.set(null);
    tokenRejected.set(true);
  }
  return response;
}

/** The path of a list's `next` page. */
export function pathOf(url) {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Waits longer after each failure, with jitter so that clients do not all return at once. */
export function backOff(failures, atLeastMs = 0) {
  const ms = Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, Math.max(ms, atLeastMs)));
}

async function request(path, init, { signal, patienceMs = PATIENCE_MS } = {}) {
  const giveUpAt = performance.now() + patienceMs;
  for (let failures = 0; ; failures++) {
    const { status, body, retryAfterMs } = await attempt(path, init, signal);
    signal?.throwIfAborted();
    connected.set(status > 0 && status < 502);
    if (status >= 200 && status < 300) return body;
    const error = new ApiError(status, body?.errors ?? [unanswered(status)]);
    const retry = status === 0 || PASSING_FAULTS.includes(status);
    if (!retry || performance.now() + retryAfterMs > giveUpAt) throw error;
    await backOff(failures, retryAfterMs);
    if (performance.now() > giveUpAt) throw error;
  }
}

/** The status is 0 if no whole answer came. */
async function attempt(path, init, signal) {
  const limits = [AbortSignal.timeout(ATTEMPT_MS), signal].filter(Boolean);
  try {
    const response = await send(path, { ...init, signal: AbortSignal.any(limits) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const body = isJson && response.status !== 204 ? await response.json() : null;
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    return { status: response.status, body, retryAfterMs };
  } catch {
    return { status: 0, body: null, retryAfterMs: 0 };
  }
}

function unanswered(status) {
  return status
    ? { code: "server_error", detail: `The server answered with error ${status}.` }
    : { code: "unreachable", detail: "No answer came. Check the result before you try again." };
}
