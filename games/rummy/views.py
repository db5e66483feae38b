"""What each viewer may see of a table and of its events."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from games.core.actors import Actor
from games.core.cards import Card
from games.core.events import Event
from games.core.game import History, Summary
from games.core.records import MatchStatus
from games.rummy import events
from games.rummy.commands import DrawSource
from games.rummy.records import match_summary
from games.rummy.results import RummyDealResult, RummyMatchSummary, ScoreReason
from games.rummy.rules import RummyRules
from games.rummy.state import Deal, Match, Seat, Table, rules_in_force


class RummyPhase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    BETWEEN_DEALS = "between_deals"
    BEFORE_TIEBREAKER = "before_tiebreaker"


class SeatView(Struct, frozen=True):
    """`out_because` and `points` are set for a player who has gone out of the running deal."""

    player: str
    name: str
    chips: int
    missed_turns: int = 0
    in_deal: bool = False
    out_because: ScoreReason | None = None
    points: int | None = None


class RummyView(Struct, frozen=True, kw_only=True):
    """`hand`, `drawn_card` and `drop_points` are the caller's own. The rest is public.

    `has_drawn` and `can_draw_open` are about the player on `turn`. Between deals, `deal_number`
    is that of the last one played. A started match has `commitments`, one for each deal in order
    and then one for a tiebreaker, and `seeds`, which go into them all. `open_deck` is bottom first,
    so `open_card` is its last.
    """

    phase: RummyPhase
    rules: RummyRules
    seats: tuple[SeatView, ...]
    deal_number: int
    tiebreaker: bool
    wild_rank: str | None = None
    cut_card: Card | None = None
    open_card: Card | None = None
    open_deck: tuple[Card, ...] = ()
    can_draw_open: bool = False
    closed_count: int = 0
    turn: str | None = None
    turn_number: int = 0
    has_drawn: bool = False
    hand: tuple[Card, ...] = ()
    drawn_card: Card | None = None
    drop_points: int | None = None
    match: RummyMatchSummary | None
    last_deal: RummyDealResult | None
    last_match: RummyMatchSummary | None
    commitments: tuple[str, ...] = ()
    seeds: tuple[str, ...] = ()


class Seated(Struct, frozen=True):
    player: str
    name: str


class RummyGlance(Struct, frozen=True):
    """What a lobby draws."""

    phase: RummyPhase
    rules: RummyRules
    seats: tuple[Seated, ...]


def glance(table: Table) -> RummyGlance:
    match = table.play.match
    seats = tuple(Seated(seat.player, seat.name) for seat in match.seats) if match else ()
    return RummyGlance(_phase(match), rules_in_force(table), seats)


def view(table: Table, viewer: Actor, history: History) -> RummyView:
    play, match = table.play, table.play.match
    seen = RummyView(
        phase=_phase(match),
        rules=rules_in_force(table),
        seats=tuple(_seat_view(seat, match.deal) for seat in match.seats) if match else (),
        deal_number=len(match.results) if match else 0,
        tiebreaker=match is not None and match.status is MatchStatus.TIEBREAK,
        match=match_summary(match) if match else None,
        last_deal=play.last_deal,
        last_match=match_summary(play.last_match) if play.last_match else None,
        commitments=match.commitments[: match.rules.deals + 1] if match else (),
        seeds=match.seeds if match else (),
    )
    return _with_deal(seen, play.deal, viewer) if play.deal else seen


def redact(event: Event, viewer: Actor, revealed: bool) -> Event:
    if revealed:
        return event
    match event:
        case events.HandsDealt() | events.DealScored() | events.DealAbandoned():
            own = tuple(hand for hand in event.hands if hand.player == viewer.id)
            return replace(event, hands=own)
        case events.CardDrawn(source=DrawSource.CLOSED) if event.player != viewer.id:
            return replace(event, card=None)
        case events.HandDeclared() if event.player != viewer.id:
            face_up = None if event.valid else event.card
            return replace(event, card=face_up, groups=None, ungrouped=None, reason=None)
    return event


def summary(table: Table) -> Summary:
    play, rules = table.play, rules_in_force(table)
    return Summary(
        deal_id=play.deal.id if play.deal else None,
        match_id=play.match.id if play.match else None,
        last_deal_id=play.last_deal.id if play.last_deal else None,
        last_match_id=play.last_match.id if play.last_match else None,
        stake=rules.entry_fee,
        free_seats=rules.seats - (len(play.match.seats) if play.match else 0),
        turn=play.deal.turn if play.deal else None,
    )


def _phase(match: Match | None) -> RummyPhase:
    if match is None or match.waiting:
        return RummyPhase.WAITING
    if match.deal:
        return RummyPhase.PLAYING
    if match.status is MatchStatus.TIEBREAK:
        return RummyPhase.BEFORE_TIEBREAKER
    return RummyPhase.BETWEEN_DEALS


def _seat_view(seat: Seat, deal: Deal | None) -> SeatView:
    seen = SeatView(seat.player, seat.name, seat.chips)
    if hand := deal and deal.hand_of(seat.player):
        return replace(
            seen,
            missed_turns=hand.missed_turns,
            in_deal=hand.out_because is None,
            out_because=hand.out_because,
            points=hand.points,
        )
    return seen


def _with_deal(seen: RummyView, deal: Deal, viewer: Actor) -> RummyView:
    own = deal.hand_of(viewer.id)
    return replace(
        seen,
        deal_number=deal.number,
        wild_rank=deal.wild_rank,
        cut_card=deal.cut_card,
        open_card=deal.open_card,
        open_deck=deal.open_deck,
        can_draw_open=deal.can_draw_open,
        closed_count=deal.closed_count,
        turn=deal.turn,
        turn_number=deal.turn_number,
        has_drawn=deal.drawn_card is not None,
        hand=own.cards if own else (),
        drawn_card=deal.drawn_card if viewer.id == deal.turn else None,
        drop_points=own.drop_points if own and deal.allows_drops and not own.out_because else None,
    )
