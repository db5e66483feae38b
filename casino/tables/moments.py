"""A table as it stood at any version or time."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from casino.tables import visibility
from casino.tables.models import Deal, Event, Table
from casino.tables.path.history import StoredHistory
from casino.tables.path.orders import TableNow
from casino.tables.registry import game_named
from casino.tables.storage import event_store, keyframes
from casino.tables.storage.event_store import Head, StoredEvent
from games.core.actors import Actor
from games.core.cards import Card
from games.core.game import Game
from games.core.records import WagerOpened
from games.core.refusals import Malformed, Missing
from games.core.table import TableState
from ledger import clock, sql

Version = Annotated[int, Meta(ge=1, le=2**53, description="As it was after this event.")]
Time = Annotated[datetime, Meta(tz=True, description="As it was at this time.")]

# Anybody may ask, and after an upgrade a whole log may be waiting to be replayed.
MOST_REPLAY_SECONDS = 5

_TIME_OF = "SELECT at FROM tables_event WHERE table_id = %s AND version = %s"


class When(Struct, frozen=True):
    version: Version | None = None
    at: Time | None = None


class PastHistory(StoredHistory):
    """A player's open wagers as they were at a version, from that player's own events."""

    def __init__(self, game: Game, table: TableState, version: int) -> None:
        super().__init__(game, table)
        self._version = version

    def wagers_of(self, player: str) -> Sequence[WagerOpened]:
        if player not in self._wagers:
            self.knowing([player], [])
            for stored in self._events_by(player):
                self.after(self._game.records(stored.decode(self._game), self._table))
        return self._wagers[player]

    def _events_by(self, player: str) -> list[StoredEvent]:
        summary = self._game.summary(self._table)
        if not summary.running:
            return []
        running = {"match_id" if summary.match_id else "deal_id": summary.running}
        # By that index alone: the table's would lead through its whole history.
        own = Event.objects.filter(**running, actor=UUID(player))
        events = (one for one in event_store.load(own) if one.version <= self._version)
        return sorted(events, key=lambda one: one.version)


@dataclass(frozen=True)
class Moment:
    """`event` is the last that had happened, unredacted."""

    table: TableNow
    event: StoredEvent
    history: PastHistory

    def hands(self, viewer: Actor) -> Mapping[str, tuple[Card, ...]]:
        """What each player held, if the viewer may see the cards of that deal today."""
        game, state = self.table.game, self.table.state
        if not (hasattr(game, "hands") and (deal_id := game.summary(state).deal_id)):
            return {}
        deal = Deal.objects.only("status", "players").get(id=deal_id)
        return game.hands(state.play) if visibility.may_see_cards(viewer, deal) else {}


def find(table: Table, when: When) -> Moment:
    if when.version and when.at:
        raise Malformed("invalid", "Give either version or at, and not both.", "at")
    version = _version_at(table, when.at) if when.at else when.version or table.version
    if version > table.version:
        detail = f"The table's versions run from 1 to {table.version}."
        raise Missing("no_such_moment", detail, "version")
    game = game_named(table.game)
    state = keyframes.state_at(game, table.id, version, within_seconds=MOST_REPLAY_SECONDS)
    [event] = event_store.page(table.id, after=version - 1, limit=1)
    time = min(when.at, clock.now()) if when.at else event.at
    then = TableNow(game, state, Head(state.id, version, event.hash), time)
    return Moment(then, event, PastHistory(game, state, version))


def _version_at(table: Table, at: datetime) -> int:
    """The clock is read under the table's lock, so its events are in order of time."""

    def time_of(version: int) -> datetime:
        return sql.run(_TIME_OF, (str(table.id), version))[0][0]

    if version := bisect_right(range(1, table.version + 1), at, key=time_of):
        return version
    detail = f"The table was not made until {table.created_at.isoformat()}."
    raise Missing("no_such_moment", detail, "at")
