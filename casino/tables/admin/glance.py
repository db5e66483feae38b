"""What staff may know of a table at one moment. Templates get this, and never the snapshot."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from casino.adminkit.templatetags.kit import badge
from casino.tables import display_names
from casino.tables.models import Table
from casino.tables.moments import Moment
from casino.tables.path.history import StoredHistory
from casino.tables.registry import exposure_of, game_named
from games.core import lifecycle
from games.core.actors import Actor
from games.core.game import Exposure, Game, Summary
from games.core.table import Status

TONES = {Status.OPEN: "good", Status.PAUSED: "warn", Status.CLOSING: "info", Status.CLOSED: ""}


@dataclass(frozen=True)
class Glance:
    table: Table
    now: datetime
    past: StoredHistory | None = None

    @classmethod
    def back(cls, table: Table, moment: Moment) -> Self:
        """With a copy of the row as it was then."""
        then, state = copy(table), moment.table.state
        then.state, then.status, then.deadline_failures = state, state.status, 0
        return cls(then, moment.table.now, moment.history)

    @cached_property
    def game(self) -> Game:
        return game_named(self.table.game)

    @cached_property
    def summary(self) -> Summary:
        return self.game.summary(self.table.state)

    @cached_property
    def exposure(self) -> Exposure | None:
        return exposure_of(self.game, self.table.state)

    @property
    def exposures(self) -> dict[str, Exposure]:
        """By currency, the table's own first."""
        own = self.exposure
        return {self.table.currency: own, **own.currencies} if own else {}

    @property
    def wins(self) -> dict[str, int]:
        """The exposure in each currency that has any."""
        return {currency: one.wins for currency, one in self.exposures.items() if one.wins}

    @property
    def status_badge(self) -> str:
        if self.table.deadline_failures:
            return badge(f"{self.table.get_status_display()}: deadline failing", "bad")
        return badge(self.table.get_status_display(), TONES[Status(self.table.status)])

    @property
    def activity(self) -> str:
        if self.summary.deal_id:
            return "Deal running"
        if self.summary.match_id:
            return "Waiting for players" if self.summary.free_seats else "Between deals"
        return "Idle"

    @property
    def holds_play(self) -> bool:
        """It is paused in the middle of a deal or match, which closing would set going."""
        running = self.summary.deal_id or (self.summary.match_id and not self.summary.free_seats)
        return self.table.status == Status.PAUSED and bool(running)

    @property
    def seconds_left(self) -> float | None:
        state = self.table.state
        left = state.deadline - self.now if state.deadline else state.time_left
        return None if left is None else max(left.total_seconds(), 0)

    def view(self, viewer: Actor) -> Any:
        return display_names.named_record(self.game.view(self.table.state, viewer, self._history))

    def legal_actions(self, actor: Actor) -> list[str]:
        return lifecycle.legal_actions(self.game, self.table.state, actor, self._history)

    @cached_property
    def _history(self) -> StoredHistory:
        return self.past or StoredHistory(self.game, self.table.state)
