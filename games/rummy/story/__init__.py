"""Deals Rummy in words: a deal move by move, and a match deal by deal."""

from collections.abc import Sequence

from games.core.events import Event
from games.core.story import Source, Story
from games.rummy import events
from games.rummy.deal_story import tell_deal
from games.rummy.match_story import tell_match
from games.rummy.referee import card_faults

TOLD: tuple[type[Event], ...] = events.EVENTS


def tell(source: Source) -> Story:
    first = source.happenings[0].event
    return tell_deal(source, first) if isinstance(first, events.HandsDealt) else tell_match(source)


def follows_from(source: Source, secret: str, seeds: Sequence[str]) -> bool:
    dealt, *moves = (happening.event for happening in source.happenings)
    return isinstance(dealt, events.HandsDealt) and not any(
        card_faults(dealt, moves, secret, seeds)
    )
