"""Exact odds of a fresh shoe, by counting every way that its first six cards can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from msgspec import Struct

from games.baccarat.cards.outcomes import Outcome, Pairs
from games.baccarat.cards.pay_table import PayLine, line_for, lines_of
from games.baccarat.cards.tableau import (
    Tableau,
    Winner,
    banker_draws,
    is_natural,
    player_draws,
    value,
)
from games.baccarat.rules import BaccaratRules, Spot
from games.core.cards import DECK, RANKS, SUITS, Card
from games.core.fields import BASIS_POINTS

Values = tuple[int, ...]


class Combinations(Struct, frozen=True):
    """Ordered six-card draws, by who wins the deal that they start."""

    banker: int
    player: int
    tie: int


class Settlement(NamedTuple):
    """One way that a table's spots can be settled together, and the draws that lead to it."""

    lines: dict[Spot, PayLine | None]
    ways: int


def combinations(decks: int, tableau: Tableau) -> Combinations:
    wins = Counter[Winner]()
    for outcome, ways in outcomes(decks, tableau).items():
        wins[outcome.winner] += ways
    return Combinations(wins[Winner.BANKER], wins[Winner.PLAYER], wins[Winner.TIE])


def house_edges(rules: BaccaratRules) -> dict[Spot, Fraction]:
    """What the house expects to keep of a stake on each spot. A push counts as a stake played."""
    possible = settlements(rules)
    draws = sum(one.ways for one in possible)
    return {
        spot: Fraction(sum(one.ways * kept(rules, one.lines[spot]) for one in possible), draws)
        for spot in rules.spots
    }


def kept(rules: BaccaratRules, line: PayLine | None) -> Fraction:
    """What the house keeps of a stake of 1 that this line settles. Negative for a win."""
    if line is None:
        return Fraction(1)
    return -line.odds(rules) * (1 - Fraction(line.commission_bp(rules), BASIS_POINTS))


@lru_cache(maxsize=256)
def settlements(rules: BaccaratRules) -> tuple[Settlement, ...]:
    offered = {spot: lines_of(rules, spot) for spot in rules.spots}
    found: dict[tuple[int, ...], Settlement] = {}
    for outcome, ways in outcomes(rules.decks, rules.tableau).items():
        lines = {spot: line_for(own, outcome) for spot, own in offered.items()}
        key = tuple(map(id, lines.values()))
        found[key] = Settlement(lines, ways + (found[key].ways if key in found else 0))
    return tuple(found.values())


@cache
def outcomes(decks: int, tableau: Tableau) -> Mapping[Outcome, int]:
    """Each outcome that can happen, with the ordered six-card draws that give it."""
    shoe = [sum(value(card) == points for card in DECK) * decks for points in range(10)]
    ends = defaultdict[tuple[bool, Pairs], list[int]](lambda: [0] * 100)
    for (player, banker), by_pairs in _first_four_cards(decks).items():
        totals = sum(player) % 10, sum(banker) % 10
        endings = list(_endings(tableau, *totals, _without(shoe, *player, *banker)))
        for pairs, starts in by_pairs.items():
            by_totals = ends[any(map(is_natural, totals)), pairs]
            for player_total, banker_total, ways in endings:
                by_totals[10 * player_total + banker_total] += starts * ways
    return {
        Outcome.of_totals(totals // 10, totals % 10, natural, pairs): ways
        for (natural, pairs), by_totals in ends.items()
        for totals, ways in enumerate(by_totals)
        if ways
    }


def _first_four_cards(decks: int) -> Mapping[tuple[Values, Values], Mapping[Pairs, int]]:
    """The ways to deal them, by the values in each hand and then by their pairs."""
    found = defaultdict[tuple[Values, Values], dict[Pairs, int]](lambda: defaultdict(int))
    shoe = Counter(DECK * decks)
    for player, player_values, player_ways in _two_card_hands(shoe):
        for banker, banker_values, banker_ways in _two_card_hands(shoe - Counter(player)):
            perfect = player[0] == player[1] or banker[0] == banker[1]
            pairs = Pairs(player[0][0] == player[1][0], banker[0][0] == banker[1][0], perfect)
            found[player_values, banker_values][pairs] += player_ways * banker_ways
    return found


def _two_card_hands(shoe: Counter[Card]) -> Iterator[tuple[tuple[Card, Card], Values, int]]:
    """An example of each kind of hand, its values, and the ways to draw one of that kind."""
    held = {rank: sum(shoe[rank + suit] for suit in SUITS) for rank in RANKS}
    for first, second in combinations_with_replacement(RANKS, 2):
        hand = first + SUITS[0], second + SUITS[1]
        values = tuple(sorted(map(value, hand)))
        if first != second:
            yield hand, values, 2 * held[first] * held[second]
            continue
        perfect = sum(shoe[first + suit] * (shoe[first + suit] - 1) for suit in SUITS)
        yield hand, values, held[first] * (held[first] - 1) - perfect
        if perfect:
            yield (hand[0], hand[0]), values, perfect


def _endings(
    tableau: Tableau, player: int, banker: int, shoe: list[int]
) -> Iterator[tuple[int, int, int]]:
    """Final totals, with the ways for the fifth and sixth cards to fall, used or not."""
    size = sum(shoe)
    if is_natural(player) or is_natural(banker):
        yield player, banker, size * (size - 1)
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
) -> list[tuple[int, int, int]]:
    if not draws:
        return [(player, banker, weight * sum(shoe))]
    return [(player, (banker + third) % 10, weight * ways) for third, ways in enumerate(shoe)]


def _without(shoe: list[int], *values: int) -> list[int]:
    left = shoe.copy()
    for points in values:
        left[points] -= 1
    return left
