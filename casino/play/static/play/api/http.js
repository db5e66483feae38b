// The requests of whoever is signed in to this page.

import { casino } from "./session.js";

/** @typedef {import("../kit/errors.js").Problem} Problem */

export { randomHex } from "../kit/connection.js";
export { ApiError, isRefusal, refusalIn } from "../kit/errors.js";

export const { heldUpBy, tokenRejected } = casino;
export const get = casino.get.bind(casino);
export const post = casino.post.bind(casino);
export const send = casino.send.bind(casino);

/**
 * The path of a list's `next` page.
 * @param {string} url
 */
export function pathOf(url) {
  const { pathname, search } = new URL(url);
  return pathname + search;
}
