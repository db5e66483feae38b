// The package `casino-kit`, which is this module and all that it imports. See docs/kit.md.

import { useWords as use } from "../words.js";

export { checkReceipt } from "../fairness/receipt/check.js";
export { Casino } from "./casino.js";
export { ApiError, isRefusal } from "./errors.js";
export { LivePlayer } from "./live-player.js";
export { LiveTable } from "./live-table.js";
export { Money } from "./money.js";
export { Watched } from "./watched.js";

/**
 * The kit has no words: until it is given a catalogue, the findings of a check are keys.
 * @type {(catalogue: { language: string, words: Record<string, string | Record<string, string>> }) => void}
 */
export const useWords = use;
