// A card is its rank then its suit, as in "AS" or "TD". The printed joker is "JK".

export const JOKER = "JK";
export const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/**
 * @param {string} card
 * @param {string | null} [wildRank]
 */
export function isJoker(card, wildRank) {
  return card === JOKER || card[0] === wildRank;
}
