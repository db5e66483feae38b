"""A traced deal in words, for the page and the workbook. Players are ids, so no file names one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from casino.audit.samples.tracing import Trace
from casino.tables.stories import Telling
from games.core.actors import Actor, Power, anonymous_name
from games.core.story import Story

_AUDITOR = Actor(None, "An auditor", frozenset({Power.OVERSEE}))


@dataclass(frozen=True)
class Sums:
    currency: str
    staked: int
    paid: int
    posted: int


@dataclass(frozen=True)
class SampleRow:
    number: int
    trace: Trace

    @cached_property
    def story(self) -> Story:
        try:
            return Telling(self.trace.deal, _AUDITOR, names=_anonymous).story()
        except Exception:  # a storyteller assumes sound events
            if not self.trace.findings:
                raise
            return Story("Its events cannot be read.")

    @property
    def hands(self) -> list[tuple[str, list[Any]]]:
        return [
            (one.title, [card for group in one.groups for card in group.cards])
            for one in self.story.reckonings
            if one.groups
        ]

    @property
    def sums(self) -> list[Sums]:
        """One for each currency that was wagered."""
        staked, paid, posted = Counter[str](), Counter[str](), Counter[str]()
        for wager in self.trace.wagers:
            staked[wager.row.currency] += wager.row.amount
            paid[wager.row.currency] += wager.row.payout or 0
            posted[wager.row.currency] += wager.posted
        return [Sums(one, staked[one], paid[one], posted[one]) for one in sorted(staked)]

    @property
    def remarks(self) -> list[str]:
        return [*map(str, self.trace.findings), *self.trace.notes]


def _anonymous(ids: Iterable[str]) -> Mapping[str, str]:
    return {id: anonymous_name(id) for id in ids}
