// How a deal of Rummy begins, from its secret and seeds. docs/rummy.md has the steps.

import { DECK, JOKER } from "../cards.js";
import { HAND_SIZE } from "../rummy/groups.js";
import { below, shuffled } from "./dice.js";

/**
 * `closed` is the closed deck, top first.
 * @param {Shuffle} proof
 * @param {string[]} players
 */
export async function rummyLayout(proof, players) {
  /** @type {string[]} */
  const pack = Array(players.length > 2 ? 2 : 1)
    .fill([...DECK, JOKER])
    .flat();
  const closed = await shuffled(proof, "cards", pack);
  const inHands = closed.splice(0, HAND_SIZE * players.length);
  const [cut, firstOpen] = closed.splice(0, 2);
  const hands = players.map((player, seat) => ({
    player,
    cards: inHands.filter((_, index) => index % players.length === seat),
  }));
  const toss = players[await below(proof, "toss", players.length)];
  return { hands, cut, firstOpen, closed, toss };
}
