// Numbers, times and the API's names, as people read them.

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * "player_pair" is "Player pair".
 * @param {string} name
 */
export function titled(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {string} time */
export function when(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * The server writes "TD"; a player reads "10♦".
 * @param {string} text
 */
export function inSymbols(text) {
  /** @type {Record<string, string>} */
  const suits = { S: "♠", H: "♥", D: "♦", C: "♣" };
  return text
    .replaceAll("JK", "joker")
    .replace(/\b([2-9ATJQK])([SHDC])\b/g, (_, rank, suit) => rank.replace("T", "10") + suits[suit]);
}
