import random
import statistics
import timeit
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.results import at_least, at_most, medians
from games.core.cards import DECK, JOKER, RANKS, SUITS, Card
from games.rummy.hands.scoring import best_arrangement
from tests.support.exhaustive import exhaustive_score

Hand = tuple[list[Card], str]
TWO_DECKS = [*DECK, JOKER] * 2


def scorer(url: str) -> Iterator[str]:
    dice = random.Random(1)
    hands = [(dice.sample(TWO_DECKS, 13), dice.choice(RANKS)) for _ in range(1000)]

    def rate(score: Callable[..., object]) -> float:
        return 1 / statistics.mean(_seconds(score, hand, repeat=1) for hand in hands[:20])

    rates = medians(partial(rate, best_arrangement), partial(rate, exhaustive_score))
    yield at_least("Best arrangement, against the exhaustive search", *rates, 100)

    microseconds = lambda hand: 1e6 * _seconds(best_arrangement, hand)  # noqa: E731
    worst = max(microseconds(_joker_heavy(dice)) for _ in range(10_000))
    median = statistics.median(map(microseconds, hands))
    yield at_most("Worst of 10,000 joker-heavy hands, against the median", worst, median, 20, "µs")


def _seconds(score: Callable[..., object], hand: Hand, repeat: int = 3) -> float:
    return min(timeit.repeat(partial(score, *hand), number=1, repeat=repeat))


def _joker_heavy(dice: random.Random) -> Hand:
    """Three to eight jokers, and other cards from few suits, so that many groups are possible."""
    wild_rank, suits = dice.choice(RANKS), dice.sample(SUITS, dice.randint(1, 4))
    jokers = [card for card in TWO_DECKS if card == JOKER or card[0] == wild_rank]
    others = [card for card in TWO_DECKS if card not in jokers and card[1] in suits]
    count = dice.randint(3, 8)
    return dice.sample(jokers, count) + dice.sample(others, 13 - count), wild_rank
