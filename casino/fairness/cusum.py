"""Page's CUSUM test, which notices when results begin to stray from their odds.

Each *tally* is of one suspicion: that the odds lean so far to one side. It adds up the logarithm of
how much likelier each result is under that suspicion, and starts again when it falls to zero. Under
the true odds that ratio has a mean of 1, so a tally reaches log(N) at most once in N results on
average. That holds however often it is looked at, and a long fair past does not dull it.
"""

from collections.abc import Sequence
from math import exp, log, sqrt

from msgspec import Struct

RESULTS_PER_FALSE_ALARM = 10_000_000
# Each is about the shift of the mean, in standard deviations, that its tally is quickest to find.
LEANS = (0.05, 0.2, 0.8, -0.05, -0.2, -0.8)


class Odds:
    """The values that one result can have, each with its chance."""

    def __init__(self, chances: Sequence[tuple[float, float]]) -> None:
        self.mean = sum(value * chance for value, chance in chances)
        self.spread = sqrt(sum((value - self.mean) ** 2 * chance for value, chance in chances))
        self.is_certain = len({value for value, _ in chances}) == 1
        self._costs = [
            log(sum(chance * exp(lean * self._score(value)) for value, chance in chances))
            for lean in LEANS
        ]

    def evidence(self, value: float) -> list[float]:
        """For each lean, the logarithm of the likelihood ratio."""
        score = self._score(value)
        return [lean * score - cost for lean, cost in zip(LEANS, self._costs, strict=True)]

    def _score(self, value: float) -> float:
        return 0 if self.is_certain else (value - self.mean) / self.spread


class Tally(Struct, array_like=True):
    """With the results since it last stood at zero: how many, their sum, and its expectation."""

    evidence: float = 0
    results: int = 0
    observed: int = 0
    expected: float = 0


def add(tallies: list[Tally], odds: Odds, value: int) -> Tally | None:
    """Returns the tally that has reached the alarm, if one has. All of them then start again."""
    tallies[:] = tallies or [Tally() for _ in LEANS]
    for place, evidence in enumerate(odds.evidence(value)):
        tally = tallies[place]
        tally.evidence += evidence
        tally.results += 1
        tally.observed += value
        tally.expected += odds.mean
        if tally.evidence <= 0:
            tallies[place] = Tally()
        elif tally.evidence >= log(RESULTS_PER_FALSE_ALARM * len(LEANS)):
            tallies.clear()
            return tally
    return None
