"""What each event means for the Deal, Match and Wager rows."""

from collections.abc import Iterator

from games.core.events import Event
from games.core.records import (
    DealBegan,
    DealEnded,
    DealStatus,
    MatchChanged,
    Record,
    WagerClosed,
    WagerOpened,
    WagerStatus,
)
from games.rummy import events
from games.rummy.play.matches import standings
from games.rummy.results import RummyDealCards, RummyMatchSummary
from games.rummy.state import Match, Table

SEAT_SPOT = "seat"

_MOVES = (
    events.CardDrawn,
    events.CardDiscarded,
    events.HandDeclared,
    events.TurnMissed,
    events.PlayerDropped,
    events.DeckReshuffled,
)


def records(event: Event, after: Table) -> Iterator[Record]:
    match = after.play.match or after.play.last_match
    if match is None or not isinstance(event, events.MatchEvent) or isinstance(event, _MOVES):
        return
    yield MatchChanged(match.id, match.status, match.rules, match_summary(match))
    match event:
        case events.SeatTaken():
            yield WagerOpened(event.wager_id, event.player, SEAT_SPOT, event.fee, match_id=match.id)
        case events.FeeRefunded():
            status = WagerStatus.CANCELLED if event.cause.cancels else WagerStatus.VOID
            yield WagerClosed(event.wager_id, status, event.fee)
        case events.HandsDealt():
            yield DealBegan(
                event.deal_id, event.number, match.rules, event.commitment, match.id, event.players
            )
        case events.DealScored() | events.DealAbandoned():
            result = match.results[-1]
            cards = RummyDealCards(result.wild_rank, result.cut_card, event.hands)
            yield DealEnded(event.deal_id, result.status, result, cards)
        case events.MatchFinished():
            for seat in match.seats:
                if seat.player == event.winner:
                    yield WagerClosed(seat.wager_id, WagerStatus.WON, event.prize, event.rake)
                else:
                    yield WagerClosed(seat.wager_id, WagerStatus.LOST, 0)


def match_summary(match: Match) -> RummyMatchSummary:
    running = (match.deal.result(DealStatus.RUNNING),) if match.deal else ()
    return RummyMatchSummary(
        id=match.id,
        status=match.status,
        winner=match.winner,
        winner_name=match.seat_of(match.winner).name if match.winner else None,
        prize=match.prize,
        rake=match.rake,
        standings=standings(match),
        deals=match.results + running,
        void_cause=match.void_cause,
        void_reason=match.void_reason,
    )
