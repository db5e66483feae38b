"""Exact odds of a fresh shoe, by counting every way that its first six cards can fall."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

from msgspec import Struct

from games.baccarat.cards.tableau import (
    Tableau,
    Winner,
    banker_draws,
    is_natural,
    player_draws,
    value,
    winner_of,
)
from games.baccarat.rules import BaccaratRules, Spot
from games.core.cards import DECK, SUITS
from games.core.fields import BASIS_POINTS


class Combinations(Struct, frozen=True):
    """Ordered six-card draws, by who wins the deal that they start."""

    banker: int
    player: int
    tie: int


@cache
def combinations(decks: int, tableau: Tableau) -> Combinations:
    shoe = [sum(value(card) == points for card in DECK) * decks for points in range(10)]
    wins = Counter[Winner]()
    for player_total, player_ways, after_player in _two_card_hands(shoe):
        for banker_total, banker_ways, left in _two_card_hands(after_player):
            for winner, ways in _endings(tableau, player_total, banker_total, left):
                wins[winner] += player_ways * banker_ways * ways
    return Combinations(wins[Winner.BANKER], wins[Winner.PLAYER], wins[Winner.TIE])


def house_edges(rules: BaccaratRules) -> dict[Spot, Fraction]:
    """What the house expects to keep of a stake on each spot. A push counts as a stake played."""
    counts = combinations(rules.decks, rules.tableau)
    draws = counts.banker + counts.player + counts.tie
    banker, player, tie = (Fraction(n, draws) for n in (counts.banker, counts.player, counts.tie))
    pair = Fraction(len(SUITS) * rules.decks - 1, len(DECK) * rules.decks - 1)
    pair_edge = (1 - pair) - pair * rules.pair_pays
    return {
        Spot.PLAYER: banker - player,
        Spot.BANKER: player - banker * (1 - Fraction(rules.commission_bp, BASIS_POINTS)),
        Spot.TIE: (1 - tie) - tie * rules.tie_pays,
        Spot.PLAYER_PAIR: pair_edge,
        Spot.BANKER_PAIR: pair_edge,
    }


def _two_card_hands(shoe: list[int]) -> Iterator[tuple[int, int, list[int]]]:
    """Each hand's total, its ways to be drawn, and the shoe (cards by value) that it leaves."""
    for first, second in combinations_with_replacement(range(10), 2):
        after_first = _without(shoe, first)
        ways = shoe[first] * after_first[second] * (1 if first == second else 2)
        yield (first + second) % 10, ways, _without(after_first, second)


def _endings(
    tableau: Tableau, player: int, banker: int, shoe: list[int]
) -> Iterator[tuple[Winner, int]]:
    """The ways for the fifth and sixth cards to fall, whether or not the deal uses them."""
    size = sum(shoe)
    if is_natural(player) or is_natural(banker):
        yield winner_of(player, banker), size * (size - 1)
    elif not player_draws(player):
        draws = banker_draws(tableau, banker, None)
        yield from _bankers_turn(draws, player, banker, shoe, size - 1)
    else:
        for third, ways in enumerate(shoe):
            draws = banker_draws(tableau, banker, third)
            total = (player + third) % 10
            yield from _bankers_turn(draws, total, banker, _without(shoe, third), ways)


def _bankers_turn(
    draws: bool, player: int, banker: int, shoe: list[int], weight: int
) -> Iterator[tuple[Winner, int]]:
    if not draws:
        yield winner_of(player, banker), weight * sum(shoe)
        return
    by_final_total = shoe[-banker:] + shoe[:-banker]
    yield Winner.PLAYER, weight * sum(by_final_total[:player])
    yield Winner.TIE, weight * by_final_total[player]
    yield Winner.BANKER, weight * sum(by_final_total[player + 1 :])


def _without(shoe: list[int], points: int) -> list[int]:
    left = shoe.copy()
    left[points] -= 1
    return left
