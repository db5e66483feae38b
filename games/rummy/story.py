"""Deals Rummy in words: a deal move by move, and a match deal by deal."""

from collections.abc import Sequence

from games.core.cards import Card
from games.core.events import Event
from games.core.story import Source, Story
from games.rummy import deck, events
from games.rummy.commands import DrawSource
from games.rummy.deal_story import tell_deal
from games.rummy.match_story import tell_match

TOLD: tuple[type[Event], ...] = events.EVENTS


def tell(source: Source) -> Story:
    first = source.happenings[0].event
    return tell_deal(source, first) if isinstance(first, events.HandsDealt) else tell_match(source)


def follows_from(source: Source, secret: str, seeds: Sequence[str]) -> bool:
    closed: list[Card] = []
    for happening in source.happenings:
        match event := happening.event:
            case events.HandsDealt():
                layout = deck.lay_out(secret, seeds, len(event.players))
                closed = layout.closed
                dealt = [hand.cards for hand in event.hands], event.cut_card, event.open_card
                toss = deck.toss(secret, seeds, event.players)
                if layout[:3] != dealt or toss != event.toss_winner:
                    return False
            case events.DeckReshuffled():
                closed = deck.reshuffle(secret, seeds, event.number, event.cards)
            case events.CardDrawn(source=DrawSource.CLOSED):
                if not closed or closed.pop(0) != event.card:
                    return False
    return True
