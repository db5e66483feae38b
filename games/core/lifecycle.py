"""A table's life, for any game: `decide` turns a command into events, `evolve` folds one in."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from games.core import commands, events
from games.core.actors import Actor, Power
from games.core.commands import Command
from games.core.events import Event
from games.core.game import Context, Game, History
from games.core.money import refusing_in
from games.core.parsing import parse
from games.core.refusals import Forbidden, Malformed, Refused, Rejection
from games.core.table import Seed, Status, TableState

MAX_SEEDS = 64
MAX_STEPS = 100

_TABLE_EVENTS = frozenset(events.TABLE_EVENTS)
WHO = {
    Power.PLAY: "players",
    Power.DEAL: "dealers",
    Power.MANAGE: "managers",
    Power.SYSTEM: "the system",
}


class Transition(NamedTuple):
    event: Event
    after: TableState


def parse_rules(game: Game, settings: Mapping[str, Any], currency: str | None = None) -> Any:
    with refusing_in(currency):
        rules = parse(settings, game.rules_type)
        if currency in other_currencies(rules):
            detail = f"{currency} is the table's own currency, and has the limits above."
            raise Malformed("invalid", detail, "currencies")
        game.check_rules(rules)
    return rules


def other_currencies(rules: Any) -> list[str]:
    """Those that a table takes beside its own, where its game has a `currencies` setting."""
    return sorted(getattr(rules, "currencies", ()))


def as_stored(rules: Any) -> dict[str, Any]:
    """Settings as an event's JSON gives them back, which has lists in place of tuples."""
    return msgspec.json.decode(msgspec.json.encode(rules), type=dict)


def parse_name(name: str) -> str:
    if not name.strip():
        raise Malformed("blank", "A table needs a name.", "name")
    return name.strip()


def create(
    game: Game, table: TableState, created: events.TableCreated, now: datetime, context: Context
) -> list[Transition]:
    return [Transition(created, table), *_fold(game, table, _commit(game, context), now)]


def first_state(game: Game, table_id: str, created: events.TableCreated) -> TableState:
    rules = msgspec.convert(created.rules, game.rules_type)
    return TableState(
        table_id, created.name, created.currency, rules, game.new_play(), tier=created.tier
    )


def require_power(action: type[Command], actor: Actor) -> None:
    if action.power not in actor.powers:
        raise Forbidden("permission_denied", f"Only {WHO[action.power]} can do this.")


def permit(
    game: Game, table: TableState, action: type[Command], actor: Actor, history: History
) -> None:
    require_power(action, actor)
    if action not in game.commands and action not in commands.TABLE_COMMANDS:
        raise Refused("wrong_game", f"A {game.title} table has no {action.action} action.")
    if table.status not in action.statuses:
        allowed = " or ".join(status for status in Status if status in action.statuses)
        raise Refused(
            f"table_{table.status}", f"The table is {table.status}. This needs it {allowed}."
        )
    if action is commands.Void and not game.summary(table).running:
        raise Refused("nothing_to_void", "No deal or match is running at this table.")
    if table.tier and action in (commands.ChangeRules, commands.Reserve):
        raise Refused("tier_table", "This table has its tier's settings.")
    if table.tier and action is commands.AddSeed:
        raise Refused("tier_table", "This table takes seeds only from those who are seated at it.")
    if action is commands.AddSeed and _no_room_for_seed(table, actor):
        raise Refused("too_many_seeds", f"The next shuffle already has {MAX_SEEDS} seeds.")
    if action in game.commands:
        game.permit(table, action, actor, history)


def legal_actions(game: Game, table: TableState, actor: Actor, history: History) -> list[str]:
    legal = []
    for action in _routed_for(game, frozenset(actor.powers)):
        try:
            permit(game, table, action, actor, history)
        except Rejection:
            continue
        legal.append(action.action)
    return legal


@cache
def _routed_for(game: Game, powers: frozenset[Power]) -> list[type[Command]]:
    actions = (*commands.TABLE_COMMANDS, *game.commands)
    return [action for action in actions if action.routed and action.power in powers]


def decide(
    game: Game, table: TableState, command: Command, now: datetime, context: Context
) -> list[Transition]:
    """The command's events, then all that follows from them, each with the state after it."""
    with refusing_in(table.currency):
        permit(game, table, type(command), context.actor, context.history)
        steps = _fold(game, table, _obey(game, table, command, context), now)
    for _ in range(MAX_STEPS):
        table = steps[-1].after if steps else table
        following = _fold(game, table, _proceed(game, table, context), now)
        if not following:
            return steps
        steps += following
    raise RuntimeError(f"{game.title} did not come to rest in {MAX_STEPS} steps.")


def evolve(game: Game, table: TableState, event: Event, at: datetime) -> TableState:
    if type(event) not in _TABLE_EVENTS:
        play = game.evolve(table.play, event)
        countdown = game.countdown(play)
        if countdown == table.countdown:
            return replace(table, play=play)
        return _start_clock(replace(table, play=play, countdown=countdown), at)
    match event:
        case events.TableRenamed():
            return replace(table, name=event.name)
        case events.TableReserved():
            return replace(table, operators=event.operators)
        case events.RulesChanged():
            return replace(table, rules=msgspec.convert(event.after, game.rules_type))
        case events.TableOpened():
            return replace(table, status=Status.OPEN)
        case events.TablePaused():
            time_left = table.deadline and max(table.deadline - at, timedelta())
            paused = replace(table, status=Status.PAUSED, resumes_as=table.status)
            return replace(paused, deadline=None, time_left=time_left)
        case events.TableResumed():
            return _unfreeze(table, table.resumes_as, at)
        case events.TableClosing():
            return _unfreeze(table, Status.CLOSING, at)
        case events.TableClosed():
            return replace(table, status=Status.CLOSED)
        case events.ClockRestarted():
            return _start_clock(table, at)
        case events.ShufflesCommitted():
            return replace(table, commitments=event.commitments, seeds=())
        case events.SeedAdded():
            others = (seed for seed in table.seeds if seed.player != event.player)
            return replace(table, seeds=(*others, Seed(event.player, event.seed)))
        case events.ShufflesTaken():
            return replace(table, commitments=(), seeds=())
    return table


def take_shuffles(table: TableState, more_seeds: Iterable[str] = ()) -> events.ShufflesTaken:
    """For a game to yield as a shoe or match starts. The next ones are committed straight after."""
    seeds = (*(seed.seed for seed in table.seeds), *more_seeds)
    return events.ShufflesTaken(table.commitments, seeds)


def redact(game: Game, event: Event, viewer: Actor, revealed: bool) -> Event:
    if type(event) not in _TABLE_EVENTS:
        return game.redact(event, viewer, revealed)
    if isinstance(event, events.ShuffleRetired) and event.deal_id and not revealed:
        return replace(event, secret=None)
    if isinstance(event, events.TableReserved) and not viewer.oversees:
        return replace(event, operators=())  # no operator learns of another
    return event


def _obey(game: Game, table: TableState, command: Command, context: Context) -> Iterator[Event]:
    match command:
        case commands.Open():
            if not all(map(context.vault.secret_if_readable, table.commitments)):
                yield from _commit(game, context)  # the key that they were kept under is lost
            yield events.TableOpened(command.reason)
        case commands.Recommit():
            yield from _commit(game, context)
        case commands.PublishSecret(commitment):
            yield events.ShuffleRetired(commitment, context.vault.secret_if_readable(commitment))
        case commands.Pause():
            yield events.TablePaused(command.reason)
        case commands.Resume():
            yield events.TableResumed(command.reason)
        case commands.Close():
            yield from _before_closing(game, table, command, context)
            yield events.TableClosing(command.reason)
        case commands.ChangeRules():
            before = as_stored(table.rules)
            after = as_stored(parse_rules(game, before | command.changes, table.currency))
            if after != before:
                yield events.RulesChanged(before, after, command.reason)
        case commands.Rename():
            if (name := parse_name(command.name)) != table.name:
                yield events.TableRenamed(name, table.name, command.reason)
        case commands.Reserve():
            if command.operators != table.operators:
                yield events.TableReserved(command.operators, command.reason)
        case commands.AddSeed():
            yield events.SeedAdded(context.actor.player, command.client_seed)
        case commands.Void() if not command.reason.strip():
            raise Malformed("required", "A void needs a reason.", "reason")
        case commands.Void() if command.target not in (None, game.summary(table).running):
            raise Refused("nothing_to_void", "That deal or match is no longer running.", "target")
        case commands.Expire(True) if table.countdown and table.countdown.protects_players:
            yield events.ClockRestarted()
        case _:
            yield from game.decide(table, command, context)


def _before_closing(
    game: Game, table: TableState, close: commands.Close, context: Context
) -> Iterator[Event]:
    summary = game.summary(table)
    if close.running == "void":
        if summary.running or close.target:
            yield from _obey(game, table, commands.Void(close.reason, close.target), context)
    elif close.target:
        raise Malformed("invalid", 'A target goes only with running: "void".', "target")
    elif table.status is Status.PAUSED and summary.free_seats == 0 and not close.running:
        detail = (
            "A match is paused here, and its players may have left. Choose what becomes of it: "
            "void returns every fee, and play_on starts the clock again."
        )
        raise Refused("match_paused", detail, "running")


def _proceed(game: Game, table: TableState, context: Context) -> list[Event]:
    if not table.commitments:
        return _commit(game, context)
    if table.status not in commands.RUNNING:
        return []
    following = list(game.proceed(table, context))
    if not following and table.status is Status.CLOSING and not game.summary(table).running:
        return [events.TableClosed()]
    return following


def _commit(game: Game, context: Context) -> list[Event]:
    commitments = tuple(context.vault.commit() for _ in range(game.shuffles_ahead))
    return [events.ShufflesCommitted(commitments)]


def _fold(
    game: Game, table: TableState, happened: Iterable[Event], now: datetime
) -> list[Transition]:
    steps = []
    for event in happened:
        table = evolve(game, table, event, now)
        steps.append(Transition(event, table))
    return steps


def _no_room_for_seed(table: TableState, actor: Actor) -> bool:
    return sum(seed.player != actor.id for seed in table.seeds) >= MAX_SEEDS


def _start_clock(table: TableState, at: datetime) -> TableState:
    if table.countdown is None:
        return replace(table, deadline=None, time_left=None)
    duration = timedelta(seconds=table.countdown.seconds)
    if table.status is Status.PAUSED:
        return replace(table, time_left=duration)
    return replace(table, deadline=at + duration)


def _unfreeze(table: TableState, status: Status, at: datetime) -> TableState:
    deadline = table.deadline if table.time_left is None else at + table.time_left
    return replace(table, status=status, deadline=deadline, time_left=None)
