"""A match, from its start to its prize or its void."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.core.actors import anonymous_name
from games.core.events import Event
from games.core.fields import BASIS_POINTS
from games.core.game import Vault
from games.core.lifecycle import take_shuffles
from games.core.records import MatchStatus
from games.core.table import Status
from games.rummy import events
from games.rummy.play import deals
from games.rummy.results import CallOffCause, Standing
from games.rummy.rules import CHIPS_PER_DEAL
from games.rummy.state import Match, Seat, Table


def proceed(table: Table, match: Match, vault: Vault) -> Iterator[Event]:
    if match.waiting:
        if table.status is Status.CLOSING:
            yield from call_off(match, CallOffCause.TABLE_CLOSED, vault)
        elif match.full and not match.seeds_awaited:
            yield from start(table, match)
    elif match.deal:
        yield from deals.proceed(match, match.deal, vault)
    elif len(match.results) < match.rules.deals:
        if not match.results or not match.rules.pause_seconds:
            yield from deals.start(match, vault)
    elif match.tiebreak_winner:
        yield from _finish(match, match.tiebreak_winner, vault)
    elif len(match.leaders) == 1:
        yield from _finish(match, match.leaders[0], vault)
    elif match.status is not MatchStatus.TIEBREAK:
        yield events.TiebreakScheduled(match.id, match.leaders)


def call_off(match: Match, cause: CallOffCause, vault: Vault, reason: str = "") -> Iterator[Event]:
    if match.deal:
        yield from deals.abandon(match, match.deal, vault)
    for seat in match.seats:
        yield refund(match, seat, cause)
    stacks = tuple(events.Stack(seat.player, seat.chips) for seat in match.seats if seat.chips)
    yield events.MatchVoided(match.id, cause, reason, stacks)


def refund(match: Match, seat: Seat, cause: CallOffCause) -> events.FeeRefunded:
    return events.FeeRefunded(match.id, seat.wager_id, seat.player, match.rules.entry_fee, cause)


def standings(match: Match) -> tuple[Standing, ...]:
    """Best first. Equal counts share a rank, and ranks skip."""

    def merit(seat: Seat) -> tuple[int, bool]:
        return seat.chips, seat.player == match.tiebreak_winner

    def rank(seat: Seat) -> int | None:
        if match.status in (MatchStatus.WAITING, MatchStatus.VOID):
            return None
        return 1 + sum(merit(other) > merit(seat) for other in match.seats)

    ranked = sorted(match.seats, key=merit, reverse=True)
    return tuple(Standing(seat.player, seat.name, seat.chips, rank(seat)) for seat in ranked)


def start(table: Table, match: Match) -> Iterator[Event]:
    taken = take_shuffles(table, (seat.client_seed for seat in match.seats if seat.client_seed))
    chips = CHIPS_PER_DEAL * match.rules.deals
    stacks = tuple(events.Stack(seat.player, chips) for seat in match.seats)
    yield taken
    yield events.MatchStarted(match.id, stacks, taken.commitments, taken.seeds)


def _finish(match: Match, winner: str, vault: Vault) -> Iterator[Event]:
    if not match.anybody_moved:
        yield from call_off(match, CallOffCause.NOBODY_MOVED, vault)
        return
    fees = match.rules.entry_fee * len(match.seats)
    rake = fees * match.rules.rake_bp // BASIS_POINTS
    wager_id = match.seat_of(winner).wager_id
    # A seat that was taken under 0.1.0 holds a username.
    ranked = tuple(replace(one, name=anonymous_name(one.player)) for one in standings(match))
    yield events.MatchFinished(match.id, winner, wager_id, fees - rake, rake, ranked)
