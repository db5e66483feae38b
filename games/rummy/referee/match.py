"""The referee's reading of the rules of a match: seats, fees, chips, ranks, prize and rake."""

from collections.abc import Iterator, Set
from functools import partial

from games.core.events import ShufflesTaken
from games.core.fields import BASIS_POINTS
from games.core.money import format_money
from games.core.records import MatchStatus
from games.core.table import Status
from games.rummy import events
from games.rummy.referee.deal import unless
from games.rummy.results import CallOffCause
from games.rummy.rules import CHIPS_PER_DEAL
from games.rummy.state import Match, Table


def match_faults(
    before: Table, event: events.MatchEvent, taken: ShufflesTaken | None, refunded: Set[str]
) -> Iterator[str]:
    match = before.play.match
    if isinstance(event, events.MatchOpened):
        yield from unless(match is None, "it opened during another match.")
        yield from unless(event.rules == before.rules, "its settings are not the table's.")
        return
    if match is None or match.id != event.match_id:
        yield f"{event.type_name()} came while it was not running."
        return
    match event:
        case events.SeatTaken():
            free = before.status is Status.OPEN and len(match.seats) < match.rules.seats
            may_sit = free and not match.is_seated(event.player)
            yield from unless(may_sit, f"{event.player} could not take a seat.")
            yield from _fee_faults(match, event, before.currency)
            yield from unless(
                event.by_ticket == bool(before.tier),
                "a tier's seats, and only those, take tickets.",
            )
            yield from unless(
                not (before.tier and (event.client_seed or before.seeds)),
                "a seed came before the table was chosen.",
            )
        case events.SeatSeeded():
            due = match.full and event.player in match.seeds_awaited
            yield from unless(due, f"no seed was due from {event.player}.")
        case events.FeeRefunded():
            seats = {(seat.player, seat.wager_id) for seat in match.seats}
            held = (event.player, event.wager_id) in seats and event.wager_id not in refunded
            yield from unless(held, f"{event.player} had no fee to get back.")
            yield from _fee_faults(match, event, before.currency)
            yield from _call_off_faults(match, event.cause)
        case events.MatchStarted():
            yield from _start_faults(match, event, taken)
        case events.TiebreakScheduled():
            due = _deals_are_over(match) and match.status is MatchStatus.PLAYING
            tied = len(match.leaders) > 1 and event.players == match.leaders
            yield from unless(due and tied, "no tiebreaker was due between those players.")
        case events.MatchFinished():
            kept = not any(seat.wager_id in refunded for seat in match.seats)
            yield from unless(kept, "it paid a prize after a refund.")
            yield from _finish_faults(match, event, before.currency)
        case events.MatchVoided():
            repaid = all(seat.wager_id in refunded for seat in match.seats)
            stacks = tuple(events.Stack(s.player, s.chips) for s in match.seats if s.chips)
            yield from unless(repaid, "it was voided without returning every fee.")
            yield from unless(not match.deal, "it was voided with its deal left running.")
            yield from unless(event.stacks == stacks, "the chips retired are not those held.")
            yield from _call_off_faults(match, event.cause)


def _fee_faults(
    match: Match, event: events.SeatTaken | events.FeeRefunded, currency: str
) -> Iterator[str]:
    fee = match.rules.entry_fee
    if event.fee != fee:
        found, due = format_money(event.fee, currency), format_money(fee, currency)
        yield f"{event.player}'s fee is {found}, not {due}."


def _call_off_faults(match: Match, cause: CallOffCause) -> Iterator[str]:
    if cause is CallOffCause.NOBODY_MOVED:
        applies = _deals_are_over(match) and not match.anybody_moved
    else:
        applies = match.waiting or cause is CallOffCause.VOIDED
    yield from unless(applies, f"the cause {cause} does not apply.")


def _start_faults(
    match: Match, event: events.MatchStarted, taken: ShufflesTaken | None
) -> Iterator[str]:
    chips = CHIPS_PER_DEAL * match.rules.deals
    yield from unless(
        match.waiting and len(match.seats) == match.rules.seats, "it was not ready to start."
    )
    yield from unless(
        event.stacks == tuple(events.Stack(seat.player, chips) for seat in match.seats),
        f"each player should start with {chips} chips.",
    )
    yield from unless(
        taken == ShufflesTaken(event.commitments, event.seeds),
        "its shuffles are not those taken for it.",
    )


def _finish_faults(match: Match, event: events.MatchFinished, currency: str) -> Iterator[str]:
    winner = match.leaders[0] if len(match.leaders) == 1 else match.tiebreak_winner
    if winner is None or not _deals_are_over(match):
        yield "it was paid before it was decided."
        return
    yield from unless(match.anybody_moved, "it was paid although nobody ever moved.")
    yield from unless(
        (event.winner, event.wager_id) == (winner, match.seat_of(winner).wager_id),
        f"the prize belongs to {winner}.",
    )
    fees = match.rules.entry_fee * match.rules.seats
    rake = fees * match.rules.rake_bp // BASIS_POINTS
    if (event.prize, event.rake) != (fees - rake, rake):
        money = partial(format_money, currency=currency)
        yield (
            f"the prize and rake are {money(event.prize)} and {money(event.rake)}, "
            f"not {money(fees - rake)} and {money(rake)}."
        )
    counts = sorted((seat.chips for seat in match.seats), reverse=True)
    due = [
        (s.player, s.chips, 1 if s.player == winner else max(2, counts.index(s.chips) + 1))
        for s in match.seats
    ]
    found = [(s.player, s.chips, s.rank or 0) for s in event.standings]
    yield from unless(sorted(found) == sorted(due), "the standings do not follow from the chips.")


def _deals_are_over(match: Match) -> bool:
    return not match.deal and len(match.results) >= match.rules.deals
