"""A command on its way through the command path, and the table that it meets there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from casino.api.idempotency import Key
from casino.players.seamless.debits import Debit
from casino.tables.models import Table
from casino.tables.registry import game_named
from casino.tables.storage import event_store
from games.core.actors import Actor
from games.core.commands import Command
from games.core.events import Event
from games.core.game import Game, History
from games.core.table import TableState


@dataclass(frozen=True)
class TableNow:
    """A table at one moment."""

    game: Game
    state: TableState
    head: event_store.Head
    now: datetime
    deadline_failures: int = 0

    @classmethod
    def of(cls, table: Table, now: datetime) -> "TableNow":
        head = event_store.Head(str(table.id), table.version, table.head)
        return cls(game_named(table.game), table.state, head, now, table.deadline_failures)

    @property
    def overdue(self) -> bool:
        return self.state.deadline is not None and self.state.deadline <= self.now


class Effect(NamedTuple):
    """What one order did. `balance` is the actor's, if the order moved their wallet."""

    table: TableNow
    actor: Actor
    events: Sequence[Event]
    balance: int | None
    history: History


@dataclass(eq=False, slots=True)
class Order:
    """Its `outcome` is the table after it, or its `answer` as JSON, or why it failed.

    `arrived` is when the server had the request, by `time.monotonic`. With a `key`, the answer is
    stored with the events, and a retry gets it again: `abridged`, if that is given, to a form that
    holds no cards.
    """

    command: Command
    actor: Actor
    expected_version: int | None = None
    ahead_of_deadline: bool = False
    arrived: float | None = None
    answer: Callable[[Effect], Any] | None = None
    key: Key | None = None
    is_wanted: Callable[[], bool] = lambda: True
    outcome: TableNow | bytes | Exception | None = None
    is_retry: bool = False
    abridged: Callable[[Any], Any] | None = None
    debit: Debit | None = None  # what a seamless player's operator was asked for it
    reality_check_due_at: datetime | None = None  # of the sign-in that sent it

    @property
    def currency(self) -> str:
        """The one that its command names, if any."""
        return getattr(self.command, "currency", None) or ""

    def result(self) -> Any:
        if isinstance(self.outcome, Exception):
            raise self.outcome
        return self.outcome
