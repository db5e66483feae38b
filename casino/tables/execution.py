"""The one command path. Every change to a table, whoever asks for it, is made here.

lock the row -> read the clock -> decide -> append -> project -> post -> commit
"""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.db.models.functions import Least

from casino.players.admission import admit
from casino.players.funds import refusing_overdrafts
from casino.tables import heartbeats, log, projections, staff_log, timings
from casino.tables.history import StoredHistory
from casino.tables.models import Table
from casino.tables.registry import game_named
from casino.tables.vault import DatabaseVault
from games.core import codec, lifecycle
from games.core.actors import SYSTEM, Actor, Power
from games.core.books import Books
from games.core.commands import Command, Expire, Pause, Void
from games.core.events import TableCreated
from games.core.game import Context, Game
from games.core.lifecycle import Step
from games.core.money import parse_currency
from games.core.records import WagerOpened
from games.core.refusals import Forbidden, Malformed, Missing, Refused
from games.core.table import TableState
from ledger import clock, journal, sql
from ledger.identifiers import new_id
from ledger.models import CauseType

logger = logging.getLogger(__name__)

FAILURES_TO_PAUSE = 3
LOCK = """
    SELECT id::text, version, head, game, snapshot, deadline_failures FROM tables_table
    WHERE id = %s FOR NO KEY UPDATE
"""


@dataclass(frozen=True)
class TableNow:
    """A table at one moment."""

    game: Game
    state: TableState
    head: log.Head
    now: datetime
    deadline_failures: int = 0

    @classmethod
    def of(cls, table: Table, now: datetime) -> "TableNow":
        head = log.Head(str(table.id), table.version, table.head)
        return cls(game_named(table.game), table.state, head, now, table.deadline_failures)

    @property
    def overdue(self) -> bool:
        return self.state.deadline is not None and self.state.deadline <= self.now


def create_table(
    *, name: str, game: str, currency: str, rules: Mapping[str, Any], actor: Actor
) -> TableNow:
    if Power.MANAGE not in actor.powers:
        raise Forbidden("permission_denied", "Only managers can create a table.")
    if not name.strip():
        raise Malformed("blank", "A table needs a name.", "name")
    chosen = game_named(game)
    currency = parse_currency(currency)
    settings = msgspec.to_builtins(lifecycle.parse_rules(chosen, rules, currency))
    created = TableCreated(name.strip(), chosen.name, currency, settings)
    state = lifecycle.first_state(chosen, str(new_id()), created)
    with transaction.atomic():
        table = TableNow(chosen, state, log.Head(state.id), clock.now())
        steps = lifecycle.create(chosen, state, created, table.now, _context(table, actor))
        staff_log.record_creation(actor, state.id, created)
        return _store(table, steps, actor)


def execute(
    table_id: UUID | str,
    command: Command,
    *,
    actor: Actor,
    expected_version: int | None = None,
    ahead_of_deadline: bool = False,
) -> TableNow:
    """Returns the table after the command. A Rejection leaves it as it was.

    To commit something else with it, call this inside `sql.atomically`.
    `ahead_of_deadline` is for calling play off when what the deadline would do must not happen.
    """

    def work() -> TableNow:
        table = _lock(table_id)
        # Staff must be able to stop a table whose deadline cannot be applied.
        rescuing = table.deadline_failures and isinstance(command, Pause | Void)
        if table.overdue and not (rescuing or ahead_of_deadline):
            # In a transaction of its own, the deadline stands even if the command is refused.
            stuck = Refused("table_stuck", "The table cannot move on. Staff are told.")
            raise sql.StartAgain(partial(apply_deadline, table_id), stuck)
        if expected_version not in (None, table.head.version):
            raise Refused(
                "version_conflict",
                f"The table is at version {table.head.version}, not {expected_version}.",
                "expected_version",
            )
        return _run(table, command, actor)

    with timings.timing(command.action):
        return sql.atomically(work)


def apply_deadline(table_id: UUID | str, *, wait: bool = True) -> bool:
    """Applies the table's deadline if it has passed, so calling it twice or late does no harm.

    Returns False if that failed. Without `wait`, leaves a locked table to whoever holds it.
    """
    try:
        with transaction.atomic():
            table = _try_lock(table_id, "" if wait else " SKIP LOCKED")
            if table and table.state.deadline and table.overdue:
                timings.report_lateness(table.now - table.state.deadline)
                with timings.timing(Expire.action):
                    _run(table, Expire(interrupted=_was_interrupted(table)), SYSTEM)
    except (OperationalError, InterfaceError):
        raise  # the database's trouble, not this table's
    except Exception:
        logger.exception("The deadline of table %s failed.", table_id)
        _count_failure(table_id)
        return False
    return True


def _lock(table_id: UUID | str) -> TableNow:
    table = _try_lock(table_id)
    if table is None:
        raise Missing("not_found", "There is no such table.")
    return table


def _try_lock(table_id: UUID | str, option: str = "") -> TableNow | None:
    for own_id, version, head, name, snapshot, failures in sql.run(LOCK + option, (str(table_id),)):
        game = game_named(name)
        state = codec.decode_state(game, snapshot)
        return TableNow(game, state, log.Head(own_id, version, head), clock.now(), failures)
    return None


def _context(table: TableNow, actor: Actor) -> Context:
    return Context(actor, DatabaseVault(), StoredHistory(table.game, table.state))


def _run(table: TableNow, command: Command, actor: Actor) -> TableNow:
    steps = lifecycle.decide(table.game, table.state, command, table.now, _context(table, actor))
    if not steps:
        if isinstance(command, Expire):
            raise RuntimeError("The deadline led to no event.")
        return table
    if command.enters_play:
        records = (record for step in steps for record in table.game.records(*step))
        stake = sum(record.amount for record in records if isinstance(record, WagerOpened))
        admit(player_id=actor.player, currency=table.state.currency, stake=stake, now=table.now)
    if table.deadline_failures and not isinstance(command, Pause):
        Table.objects.filter(id=table.state.id).update(deadline_failures=0)
    if command.power is Power.MANAGE:
        staff_log.record_command(actor, command, table.game, table.state, steps[-1].after)
    return _store(table, steps, actor)


def _store(table: TableNow, steps: Sequence[Step], actor: Actor) -> TableNow:
    game, now, state = table.game, table.now, steps[-1].after
    events = [step.event for step in steps]
    head, ids, append = log.appending(table.head, events, actor_id=actor.id, at=now)
    changes = [change for step in steps for change in projections.changes(game, step, now)]
    sql.write([append, *projections.writes([*changes, projections.snapshot(game, state, head)])])
    books = Books(state.id, state.currency)
    postings = (
        (journal.Cause(CauseType.EVENT, event_id), posting)
        for event_id, step in zip(ids, steps, strict=True)
        for posting in game.postings(step.event, books)
    )
    with refusing_overdrafts():
        journal.post(postings, at=now)
    return TableNow(game, state, head, now)


def _was_interrupted(table: TableNow) -> bool:
    countdown, deadline = table.state.countdown, table.state.deadline
    if not (countdown and deadline and countdown.protects_players):
        return False
    started = deadline - timedelta(seconds=countdown.seconds)
    return heartbeats.web_was_down(since=started, now=table.now)


def _count_failure(table_id: UUID | str) -> None:
    row = Table.objects.filter(id=table_id)
    row.update(deadline_failures=Least(F("deadline_failures") + 1, FAILURES_TO_PAUSE))
    if not row.filter(deadline_failures=FAILURES_TO_PAUSE).exists():
        return
    try:
        with transaction.atomic():
            if (table := _lock(table_id)).overdue:
                _run(table, Pause(f"Its deadline failed {table.deadline_failures} times."), SYSTEM)
                logger.critical("Table %s is paused: its deadline keeps failing.", table_id)
    except Exception:
        # Its very state is unreadable. The sweep must still go on to the other tables.
        logger.exception("Table %s cannot even be paused.", table_id)
