"""Deals Rummy in words: a deal move by move, and a match deal by deal."""

from collections.abc import Sequence

from games.core.events import Event
from games.core.story import Source, Story
from games.rummy import events
from games.rummy.referee import card_faults
from games.rummy.story.deal import tell_deal
from games.rummy.story.match import tell_match
from games.rummy.story.showing import showing

__all__ = ["TOLD", "follows_from", "showing", "tell"]

TOLD: tuple[type[Event], ...] = events.EVENTS


def tell(source: Source) -> Story:
    first = source.happenings[0].event
    return tell_deal(source, first) if isinstance(first, events.HandsDealt) else tell_match(source)


def follows_from(source: Source, secret: str, seeds: Sequence[str]) -> bool:
    dealt, *moves = (happening.event for happening in source.happenings)
    return isinstance(dealt, events.HandsDealt) and not any(
        card_faults(dealt, moves, secret, seeds)
    )
