// Asks the server what a hand is worth. The client holds no copy of the rules.

import { post } from "../api/http.js";
import { HAND_SIZE } from "./arrangement.js";

export function evaluate(wild_rank, hand) {
  return post("rummy/evaluate", { wild_rank, ...hand });
}

/** Keeps the live points and each group's label, asking only about what it has not seen. */
export class Judge {
  #answers = new Map();
  #labels = new Map();
  #wildRank = null;

  constructor(onAnswer) {
    this.onAnswer = onAnswer;
  }

  labelOf(group) {
    return this.#labels.get(keyOf(group));
  }

  /** The best arrangement of these cards, or undefined until the answer comes. */
  best(cards) {
    return this.#answers.get(keyOf(cards));
  }

  async consider(groups, wildRank) {
    if (wildRank !== this.#wildRank) {
      this.#wildRank = wildRank;
      this.#answers = new Map();
      this.#labels = new Map();
    }
    await Promise.all([
      this.#score(groups.flat(), this.#answers),
      this.#label(groups, this.#labels),
    ]);
  }

  async #score(cards, answers) {
    if (!cards.length || answers.has(keyOf(cards))) return;
    answers.set(keyOf(cards), await evaluate(this.#wildRank, { cards }));
    this.onAnswer();
  }

  /** The route judges exactly 13 cards, so after a draw one card sits out of each question. */
  async #label(groups, labels) {
    const wildRank = this.#wildRank;
    for (const group of groups) {
      if (group.length === 1 || group.length > HAND_SIZE || labels.has(keyOf(group))) continue;
      const others = groups.filter((other) => other !== group);
      if (groups.flat().length > HAND_SIZE) others.push(others.pop().slice(1));
      const answer = await evaluate(wildRank, {
        groups: [group, ...others.filter((other) => other.length)],
      });
      answer.groups.forEach((judged, index) => labels.set(keyOf(judged), answer.labels[index]));
      this.onAnswer();
    }
  }
}

function keyOf(cards) {
  return cards.toSorted().join();
}
