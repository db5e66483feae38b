"""Exposure: the most that a deal can pay in wins, whatever its result.

It is worked out from the total on each spot, so its cost does not depend on the crowd. No losing
stake is set against the wins, since that stake could be cancelled.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from games.baccarat.cards.odds import kept, settlements
from games.baccarat.rules import BaccaratRules, Spot

# A proposed cap lets this many players back every spot at its maximum.
PLAYERS_AT_THE_MAXIMA = 3

Totals = Mapping[Spot, int]
Odds = dict[Spot, tuple[int, int]]  # of each spot that wins, as so many to so many


def exposure(rules: BaccaratRules, totals: Totals) -> int:
    """Wins count before commission."""
    return max(_wins(odds, totals) for odds in _worst_results(rules))


def net_loss(rules: BaccaratRules, totals: Totals) -> int:
    """The most that the house can be down if no wager changes, after all that it would keep."""
    results = (
        sum(totals.get(spot, 0) * kept(rules, line) for spot, line in one.lines.items())
        for one in settlements(rules)
    )
    return max(0, -int(min(results)))


def room_on(rules: BaccaratRules, totals: Totals, spot: Spot, cap: int) -> int:
    """The most that could be added to that spot alone, with the exposure staying within `cap`."""
    return min(
        (cap - _wins(odds, totals)) // Fraction(*odds[spot])
        for odds in _worst_results(rules)
        if spot in odds
    )


def proposed_cap(rules: BaccaratRules) -> int:
    most = {spot: rules.most_on(spot) for spot in rules.spots}
    return PLAYERS_AT_THE_MAXIMA * exposure(rules, most)


def _wins(odds: Odds, totals: Totals) -> int:
    return sum(totals.get(spot, 0) * pays // per for spot, (pays, per) in odds.items())


@lru_cache(maxsize=256)
def _worst_results(rules: BaccaratRules) -> list[Odds]:
    """Leaves out a result if another pays as much on every spot. Only a few remain."""
    results = {
        tuple(line.odds(rules) if line else Fraction() for line in one.lines.values())
        for one in settlements(rules)
    }
    worst: list[tuple[Fraction, ...]] = []
    for result in sorted(results, reverse=True):
        if not any(all(map(Fraction.__ge__, other, result)) for other in worst):
            worst.append(result)
    return [
        {spot: odds.as_integer_ratio() for spot, odds in zip(rules.spots, one, strict=True) if odds}
        for one in worst
    ]
