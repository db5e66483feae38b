"""Which rule answers which command, and what the clock is waiting for."""

from collections.abc import Iterator

from games.core.actors import Actor
from games.core.commands import Command, Expire, Void
from games.core.events import Event
from games.core.game import Context, History, Vault
from games.core.records import MatchStatus
from games.core.table import Countdown
from games.rummy.commands import (
    Declare,
    Discard,
    Draw,
    Drop,
    Join,
    Leave,
    Move,
    ReleaseSeats,
    SeatPlayers,
    SeedSeat,
)
from games.rummy.play import deals, matches, seating, tiers, turns
from games.rummy.results import CallOffCause
from games.rummy.rules import SEED_SECONDS
from games.rummy.state import Deal, Match, Play, Table

_TURN_CHECKS = {
    Draw: turns.check_may_draw,
    Drop: turns.check_may_drop,
    Discard: turns.check_has_drawn,
    Declare: turns.check_has_drawn,
}


def permit(table: Table, action: type[Command], actor: Actor, history: History) -> None:
    if table.tier and action in (Join, Leave):
        raise tiers.not_by_choice()
    if action is SeatPlayers:
        tiers.check_is_free(table)
    elif action is SeedSeat:
        tiers.check_may_seed(seating.match_of(table.play, actor.player), actor.player)
    elif action is Join:
        seating.check_may_join(table.play, actor.player)
    elif action is Leave:
        seating.match_to_leave(table.play, actor.player)
    elif action is not ReleaseSeats:
        match = seating.match_of(table.play, actor.player)
        _TURN_CHECKS[action](turns.deal_to_move_in(match, actor.player))


def decide(table: Table, command: Command, context: Context) -> Iterator[Event]:
    match = table.play.match
    if isinstance(command, Join):
        yield from seating.join(table, command, context)
    elif isinstance(command, SeatPlayers):
        yield from tiers.seat(table, command, context.vault)
    elif match is None:
        return  # the system's commands find nothing to do at an empty table
    elif isinstance(command, Leave):
        yield from seating.leave(match, context.actor.player)
    elif isinstance(command, SeedSeat):
        yield tiers.seed(table, match, command, context.actor.player)
    elif isinstance(command, ReleaseSeats) and table.tier:
        yield from tiers.release(match, context, command.named)
    elif isinstance(command, ReleaseSeats):
        yield from seating.release(match, context.history, command.named)
    elif isinstance(command, Void):
        yield from matches.call_off(match, CallOffCause.VOIDED, context.vault, command.reason)
    elif isinstance(command, Expire):
        yield from _expire(table, match, context.vault)
    elif match.deal and isinstance(command, Move):
        turns.check_is_meant(match.deal, command)
        yield from _move(match, match.deal, command, context.vault)


def proceed(table: Table, context: Context) -> Iterator[Event]:
    if table.play.match:
        yield from matches.proceed(table, table.play.match, context.vault)


def countdown(play: Play) -> Countdown | None:
    match = play.match
    if match is None:
        return None
    if match.seeds_awaited:
        return Countdown("waiting for seeds", SEED_SECONDS, protects_players=True)
    if match.waiting:
        return Countdown("waiting for players", match.rules.wait_seconds)
    if match.deal:
        name = f"deal {match.deal.number}, turn {match.deal.turn_number}"
        return Countdown(name, match.rules.turn_seconds, protects_players=True)
    if match.status is MatchStatus.TIEBREAK:
        return Countdown("before the tiebreaker", match.rules.tiebreak_seconds)
    return Countdown("between deals", match.rules.pause_seconds)


def _expire(table: Table, match: Match, vault: Vault) -> Iterator[Event]:
    if match.seeds_awaited:
        return matches.start(table, match)
    if match.waiting:
        return matches.call_off(match, CallOffCause.WAITED_TOO_LONG, vault)
    if match.deal:
        return turns.miss_turn(match.deal)
    return deals.start(match, vault)


def _move(match: Match, deal: Deal, command: Move, vault: Vault) -> Iterator[Event]:
    match command:
        case Draw():
            return turns.draw(match, deal, command, vault)
        case Discard():
            return turns.discard(deal, command)
        case Declare():
            return turns.declare(deal, command)
        case Drop():
            return turns.drop(deal)
    raise TypeError(f"Deals Rummy has no command {command.action!r}.")
