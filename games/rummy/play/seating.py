"""Joining and leaving, before a match starts."""

from collections.abc import Iterator

from games.core.events import Event
from games.core.game import Context
from games.core.refusals import Refused
from games.rummy import events
from games.rummy.commands import Join
from games.rummy.play.matches import refund
from games.rummy.results import CallOffCause
from games.rummy.state import Match, Play, Table, rules_in_force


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
    if table.play.match:
        match_id = table.play.match.id
    else:
        match_id = context.vault.new_id()
        yield events.MatchOpened(match_id, table.rules)
    yield events.SeatTaken(
        match_id,
        wager_id=context.vault.new_id(),
        player=context.actor.player,
        name=context.actor.name,
        fee=rules_in_force(table).entry_fee,
        client_seed=command.client_seed,
    )


def leave(match: Match, player: str) -> Iterator[Event]:
    yield refund(match, match.seat_of(player), CallOffCause.LEFT)
    if len(match.seats) == 1:
        yield events.MatchVoided(match.id, CallOffCause.LEFT, reason="", stacks=())
