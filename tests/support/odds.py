"""Whole shoes of Baccarat, dealt without a database, under the watch on the odds.

As a program, it gives the figures of docs/test-lab.md: python -m tests.support.odds
"""

from collections import Counter
from itertools import count, islice
from random import Random
from statistics import median
from unittest.mock import patch

from casino.fairness import cusum
from casino.fairness.measures import Play, Tallies
from games.baccarat.cards.payouts import pay
from games.baccarat.cards.shoe import CARDS_BEHIND_CUT_CARD
from games.baccarat.cards.tableau import lay_out
from games.baccarat.records import _finished
from games.baccarat.results import Place, Result
from games.baccarat.rules import STANDARD_SPOTS, BaccaratRules, Spot
from games.core.cards import DECK
from games.core.records import WagerOpened


def shoes(dice, rules, pack=DECK):
    while True:
        shoe = dice.sample(pack * rules.decks, len(pack) * rules.decks)
        while len(shoe) >= CARDS_BEHIND_CUT_CARD:
            hands = lay_out(rules.tableau, shoe)
            del shoe[: len(hands.cards)]
            yield Result.of(hands, Place(1, 1, None))


def guessing(dice, result):
    spots = dice.sample(STANDARD_SPOTS, dice.randint(1, 3))
    return {spot: dice.choice([100, 100, 100, 500, 500, 5000]) for spot in spots}


def told_now_and_then(dice, result):
    """One deal in ten, somebody who knows the winner stakes heavily on it."""
    knows = dice.random() < 0.1 and result.winner != "tie"
    return guessing(dice, result) | ({Spot(result.winner.value): 50_000} if knows else {})


def fair(dice, rules):
    return shoes(dice, rules)


def leaning_to_banker(dice, rules):
    """Three in ten of Player's wins are dealt again, so that Banker wins 53% in place of 46%."""
    return (one for one in shoes(dice, rules) if one.winner != "player" or dice.random() > 0.3)


def without_nines(dice, rules):
    return shoes(dice, rules, tuple(card for card in DECK if card[0] != "9"))


def alarms(seed, deals, *, decks=8, dealing=fair, staking=guessing):
    """Each with the number of its deal."""
    dice, rules, tallies = Random(seed), BaccaratRules(decks=decks), Tallies()
    for number, result in zip(count(1), islice(dealing(dice, rules), deals)):
        stakes = staking(dice, result)
        paid = (pay(rules, result, WagerOpened("", "", *one)).paid for one in stakes.items())
        play = Play(stakes, sum(paid) - sum(stakes.values()))
        recorded = _finished("", result, 0).result
        yield from ((number, one) for one in tallies.add(rules, recorded, {"INR": play}))


def false_alarms(deals, decks, *, one_in):
    """By measure, with the alarm set so low that there are enough to count."""
    with patch.object(cusum, "RESULTS_PER_FALSE_ALARM", one_in):
        return Counter(one.measure for _, one in alarms(decks, deals, decks=decks))


if __name__ == "__main__":
    for decks in (1, 8):
        found = false_alarms(200_000, decks, one_in=100)
        print(f"{decks}-deck shoes, 200,000 deals, 2,000 allowed of each:", dict(found))
    for cheat in (
        {"dealing": leaning_to_banker},
        {"dealing": without_nines},
        {"staking": told_now_and_then},
    ):
        took = [next(alarms(seed, 10**6, **cheat))[0] for seed in range(7)]
        print(next(iter(cheat.values())).__name__, min(took), median(took), max(took))
