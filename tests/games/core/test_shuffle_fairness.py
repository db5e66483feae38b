"""Chi-square tests on fixed secrets. Each is shown to fail on a shuffle that is known to lean."""

import hashlib
from collections import Counter
from statistics import NormalDist

import pytest

from games.baccarat.cards import shoe
from games.core.cards import DECK
from games.core.shuffle import FairDice
from games.rummy.play import deck

FALSE_ALARM = 1e-4


class SwapsWithAnyCard(FairDice):
    def shuffled(self, items):
        order = list(items)
        for place in range(len(order)):
            other = self.below(len(order))
            order[place], order[other] = order[other], order[place]
        return order


class NeverLeavesACard(FairDice):
    def below(self, bound):
        return super().below(max(bound - 1, 1))


class TakesARemainder(FairDice):
    def below(self, bound):
        return super().below(16) % bound


def secrets(count):
    return (hashlib.sha256(b"%d" % number).hexdigest() for number in range(count))


def chi_square(counts, cells):
    expected = counts.total() / cells
    return sum(count**2 for count in counts.values()) / expected - counts.total()


def limit(freedom):
    """The Wilson-Hilferty approximation of the chi-square quantile."""
    spread = 2 / (9 * freedom)
    return freedom * (1 - spread + NormalDist().inv_cdf(1 - FALSE_ALARM) * spread**0.5) ** 3


def positions_are_even(order_of, size):
    counts = Counter(cell for secret in secrets(2500) for cell in enumerate(order_of(secret)))
    # A shuffle fills each row and column exactly once, which widens the statistic by this much.
    return chi_square(counts, size**2) * (size - 1) / size < limit((size - 1) ** 2)


def baccarat_is_even():
    return positions_are_even(lambda secret: shoe.shuffled_shoe(secret, ["seed"], 1), len(DECK))


def rummy_is_even():
    def order_of(secret):
        hands, cut_card, open_card, closed = deck.lay_out(secret, ["seed"], 2)
        return [*hands[0], *hands[1], cut_card, open_card, *closed]

    return positions_are_even(order_of, len(deck.pack(2)))


def toss_is_even(seats):
    counts = Counter(deck.toss(secret, ["seed"], range(seats)) for secret in secrets(6000))
    return chi_square(counts, seats) < limit(seats - 1)


def test_every_card_is_as_likely_in_every_position():
    assert baccarat_is_even()
    assert rummy_is_even()


@pytest.mark.parametrize("biased", [SwapsWithAnyCard, NeverLeavesACard])
def test_a_biased_shuffle_fails_the_same_test(biased, monkeypatch):
    for game in (shoe, deck):
        monkeypatch.setattr(game, "FairDice", biased)
    assert not baccarat_is_even()
    assert not rummy_is_even()


@pytest.mark.parametrize("seats", range(2, 7))
def test_every_seat_is_as_likely_to_win_the_toss(seats):
    assert toss_is_even(seats)


@pytest.mark.parametrize("seats", [3, 5, 6])
def test_a_biased_toss_fails_the_same_test(seats, monkeypatch):
    monkeypatch.setattr(deck, "FairDice", TakesARemainder)
    assert not toss_is_even(seats)
