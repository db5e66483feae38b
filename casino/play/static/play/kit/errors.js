// How a request fails.

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} detail in English, for a programmer
 * @property {string | null} [attr]
 * @property {Record<string, unknown>} [figures] for a sentence in the player's own language
 */

/** A refusal, or the lack of an answer. `code` is stable and fit for `if`. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Problem[]} problems
   */
  constructor(status, problems, retryAfterMs = 0) {
    super(problems.map((problem) => problem.detail).join(" "));
    this.status = status;
    this.problems = problems;
    this.code = problems[0].code;
    this.retryAfterMs = retryAfterMs;
  }

  /**
   * The status is 0 if no whole answer came.
   * @param {number} status
   * @param {number} [retryAfterMs]
   */
  static unanswered(status, retryAfterMs) {
    const problem = status
      ? { code: "server_error", detail: `The server answered with error ${status}.` }
      : { code: "unreachable", detail: "No answer came. Check the result before you try again." };
    return new ApiError(status, [problem], retryAfterMs);
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Whether the API refused for one of these reasons.
 * @param {unknown} error
 * @param {...string} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/**
 * A proxy's refusal may not be JSON.
 * @param {Response} response
 */
export async function refusalIn(response) {
  const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
  const body = await response.json().catch(() => null);
  return body?.errors
    ? new ApiError(response.status, body.errors, retryAfterMs)
    : ApiError.unanswered(response.status, retryAfterMs);
}
