"""What is measured of each Baccarat deal, and the exact odds that it is held to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from casino.fairness import cusum
from casino.fairness.cusum import Odds, Tally
from games.baccarat.cards import odds
from games.baccarat.cards.tableau import Tableau, Winner
from games.baccarat.records import BaccaratDealResult
from games.baccarat.rules import BaccaratRules, Spot

# Each with the fact of a result that it counts, and that fact's value.
RESULTS = {
    "Banker wins": ("winner", Winner.BANKER),
    "Player wins": ("winner", Winner.PLAYER),
    "Ties": ("winner", Winner.TIE),
    "Naturals": ("natural", True),
    "Player pairs": ("player_pair", True),
    "Banker pairs": ("banker_pair", True),
}
RETURN, RETURN_ON_LARGE_STAKES = "Players' net win", "Players' net win on large stakes"
# Somebody who knows a result stakes heavily on it, and would be lost among the other deals.
LARGE_IS_TIMES_USUAL = 2
USUAL_OF_DEALS = 100


class Play(NamedTuple):
    """All that was staked on a deal in one currency, and what its players won, net."""

    stakes: Mapping[Spot, int]
    net: int


class Alarm(NamedTuple):
    """`currency` is empty for a measure of results."""

    measure: str
    currency: str
    tally: Tally


class Tallies(Struct):
    """All that is kept of one table's past. `usual` is a deal's spread in each currency."""

    by_measure: dict[str, list[Tally]] = {}
    usual: dict[str, float] = {}

    def add(
        self, rules: BaccaratRules, result: BaccaratDealResult, plays: Mapping[str, Play]
    ) -> list[Alarm]:
        alarms = []
        for measure, currency, chances, value in self._measured(rules, result, plays):
            tallies = self.by_measure.setdefault(f"{measure} {currency}", [])
            if reached := cusum.add(tallies, chances, value):
                alarms.append(Alarm(measure, currency, reached))
        return alarms

    def _measured(
        self, rules: BaccaratRules, result: BaccaratDealResult, plays: Mapping[str, Play]
    ) -> Iterator[tuple[str, str, Odds, int]]:
        for measure, chances in _odds_of_results(rules.decks, rules.tableau).items():
            fact, value = RESULTS[measure]
            yield measure, "", chances, int(getattr(result, fact) == value)
        for currency, play in plays.items():
            chances = _odds_of_net(rules, play.stakes)
            usual = self.usual.get(currency, chances.spread)
            self.usual[currency] = usual + (chances.spread - usual) / USUAL_OF_DEALS
            yield RETURN, currency, chances, play.net
            if chances.spread > LARGE_IS_TIMES_USUAL * usual:
                yield RETURN_ON_LARGE_STAKES, currency, chances, play.net


@cache
def _odds_of_results(decks: int, tableau: Tableau) -> dict[str, Odds]:
    outcomes, found = odds.outcomes(decks, tableau), {}
    for measure, (fact, value) in RESULTS.items():
        ways = sum(ways for one, ways in outcomes.items() if getattr(one, fact) == value)
        chance = ways / sum(outcomes.values())
        found[measure] = Odds([(1, chance), (0, 1 - chance)])
    return found


def _odds_of_net(rules: BaccaratRules, stakes: Mapping[Spot, int]) -> Odds:
    ways_to_settle = _ways_to_settle(rules, tuple(stakes))
    return Odds(
        [
            (sum(win * stake for win, stake in zip(wins, stakes.values(), strict=True)), chance)
            for wins, chance in ways_to_settle.items()
        ]
    )


@lru_cache(maxsize=1024)
def _ways_to_settle(
    rules: BaccaratRules, spots: tuple[Spot, ...]
) -> dict[tuple[float, ...], float]:
    """The chance of each set of net wins on a stake of 1. One deal settles all of them together."""
    possible, chances = odds.settlements(rules), defaultdict[tuple[float, ...], float](float)
    draws = sum(one.ways for one in possible)
    for one in possible:
        wins = tuple(-float(odds.kept(rules, one.lines[spot])) for spot in spots)
        chances[wins] += one.ways / draws
    return chances
