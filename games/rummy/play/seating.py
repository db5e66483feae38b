"""Joining and leaving, before a match starts."""

from collections.abc import Collection, Iterator, Set

from games.core import standing
from games.core.actors import anonymous_name
from games.core.events import Event
from games.core.game import Context, History
from games.core.refusals import Refused, Sum
from games.rummy import events
from games.rummy.commands import Join
from games.rummy.play.matches import refund
from games.rummy.results import CallOffCause
from games.rummy.state import Match, Play, Table


def check_may_join(play: Play, player: str) -> None:
    if play.match and play.match.is_seated(player):
        raise Refused("already_seated", "You already have a seat at this table.")
    if play.match and not play.match.waiting:
        raise Refused("table_full", "Every seat is taken. Join when this match has ended.")


def match_of(play: Play, player: str) -> Match:
    if play.match is None or not play.match.is_seated(player):
        raise Refused("not_seated", "You have no seat at this table.")
    return play.match


def match_to_leave(play: Play, player: str) -> Match:
    match = match_of(play, player)
    if not match.waiting:
        raise Refused("match_started", "The match has started, and nobody leaves a started match.")
    return match


def join(table: Table, command: Join, context: Context) -> Iterator[Event]:
    match = table.play.match
    released = list(release(match, context.history)) if match else []
    yield from released
    if match and not any(isinstance(event, events.MatchVoided) for event in released):
        match_id, rules = match.id, match.rules
    else:
        match_id, rules = context.vault.new_id(), table.rules
        yield events.MatchOpened(match_id, rules)
    if command.entry_fee not in (None, rules.entry_fee):
        raise Refused(
            "fee_changed",
            lambda money: f"The entry fee is {money(rules.entry_fee)}, so no seat was taken.",
            "entry_fee",
            fee=Sum(rules.entry_fee),
        )
    yield events.SeatTaken(
        match_id,
        wager_id=context.vault.new_id(),
        player=context.actor.player,
        name=anonymous_name(context.actor.player),
        fee=rules.entry_fee,
        client_seed=command.client_seed,
    )


def leave(match: Match, player: str) -> Iterator[Event]:
    return _vacate(match, {player}, CallOffCause.LEFT)


def release(match: Match, history: History, named: Collection[str] = ()) -> Iterator[Event]:
    """The log does not say why: an exclusion is no other player's business."""
    if match.waiting:
        yield from _vacate(match, gone(match, history, named), CallOffCause.RELEASED)


def gone(match: Match, history: History, named: Collection[str]) -> set[str]:
    """Its players who must not be dealt in."""
    seated = [seat.player for seat in match.seats]
    return {*standing.barred(history, seated), *(one for one in seated if one in named)}


def _vacate(match: Match, players: Set[str], cause: CallOffCause) -> Iterator[Event]:
    for seat in match.seats:
        if seat.player in players:
            yield refund(match, seat, cause)
    if len(players) == len(match.seats):
        yield events.MatchVoided(match.id, cause, reason="", stacks=())
