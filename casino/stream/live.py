"""The live view: frames that keep each listener's picture of a table whole."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter
from typing import Any
from uuid import UUID

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from casino.stream import frames
from casino.tables import history, naming, visibility
from casino.tables.api import answers
from casino.tables.history import StoredHistory
from casino.tables.models import Table
from casino.tables.orders import TableNow
from games.core.actors import Actor, Power
from games.core.books import wallet
from ledger import clock, sql

# Stands for every player who has no part in the table.
_ANYBODY = Actor(str(UUID(int=0)), "", frozenset({Power.PLAY}))
_BALANCES = """
    SELECT code, balance FROM ledger_account
    WHERE code = ANY(ARRAY(SELECT json_array_elements_text(%s)))
"""

_Picture = dict[tuple[str, str], Any]  # by "table" or "state", and the field's name
_ByActor = dict[str | None, list[frames.Loaded]]
_VERSION = attrgetter("stored.version")


class LiveFrame(Struct, frozen=True):
    """Each field of `table` and of `state` replaces the one that you have. The first has them all.

    `events` are those since the last frame, without other players' wagers and seeds. `balance` is
    the caller's wallet in the table's currency, whenever it has changed.
    """

    table: dict[str, Any]
    state: dict[str, Any]
    events: Sequence[Any]
    balance: int | UnsetType = UNSET


@dataclass(eq=False)
class Watcher:
    """What one listener has been told."""

    viewer: Actor
    currency: str
    picture: _Picture | None = None
    balance: int | None = None
    balance_is_stale: bool = False

    @cached_property
    def wallet_code(self) -> str | None:
        plays = Power.PLAY in self.viewer.powers
        return wallet(self.viewer.player, self.currency).code if plays else None


class LiveTable:
    """A crowd's wagers look alike to all but their owners, so one frame serves everybody else."""

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.version: int | None = None
        self._shared: _Picture = {}

    def advance(self, watchers: Collection[Watcher]) -> dict[Watcher, bytes]:
        """Reads the table as it is now, and returns a frame for each who has news."""
        with sql.consistent_read():
            table = TableNow.of(Table.objects.get(id=self._table_id), clock.now())
            events = self._events_up_to(table)
            stored = StoredHistory(table.game, table.state).knowing([_ANYBODY.player], [])
            shared = _picture(table, _ANYBODY, stored)
            changed = _changes(self._shared, shared) if events else {}
            public, personal = _sorted_out(events)
            own = {
                watcher
                for watcher in watchers
                if public or watcher.viewer.id in personal or self._differs(watcher, changed)
            }
            players = [watcher.viewer.player for watcher in own]
            stored.knowing(players, sql.run(*history.reading_wagers(self._table_id, players)))
            balances = balances_of(own)
            pictures = {watcher: _picture(table, watcher.viewer, stored) for watcher in own}

        self.version, self._shared = table.head.version, shared
        news, common = {}, _frame(table, changed, [], UNSET)
        for watcher in watchers:
            if watcher in own:
                mine = sorted([*public, *personal.get(watcher.viewer.id, ())], key=_VERSION)
                news[watcher] = _tell(
                    watcher, table, pictures[watcher], mine, balances.get(watcher)
                )
            elif changed and watcher.picture:
                watcher.picture |= changed
                news[watcher] = common
        names = naming.look_up(set(news.values()))
        return {watcher: naming.filled(frame, names) for watcher, frame in news.items()}

    def _events_up_to(self, table: TableNow) -> list[frames.Loaded]:
        events: list[frames.Loaded] = []
        version = table.head.version if self.version is None else self.version
        while version < table.head.version:
            page = frames.load(table.game, self._table_id, version)
            events, version = events + page, page[-1].stored.version
        return events

    def _differs(self, watcher: Watcher, changed: _Picture) -> bool:
        """Whether the frame that everybody else gets would be wrong for this one."""
        if watcher.picture is None or watcher.balance_is_stale:
            return True
        if Power.PLAY not in watcher.viewer.powers:
            return bool(changed)
        own = (name for name in changed if name[1] != "server_time")
        return any(watcher.picture[name] != self._shared[name] for name in own)


def balances_of(watchers: Iterable[Watcher]) -> dict[Watcher, int]:
    codes = {watcher: code for watcher in watchers if (code := watcher.wallet_code)}
    found: dict[str, int] = (
        dict(sql.run(_BALANCES, (sql.as_json(list(codes.values())),))) if codes else {}
    )
    return {watcher: found.get(code, 0) for watcher, code in codes.items()}


def _sorted_out(events: Iterable[frames.Loaded]) -> tuple[list[frames.Loaded], _ByActor]:
    """Those for everybody, and those that only their actor hears of."""
    public: list[frames.Loaded] = []
    personal: _ByActor = {}
    for one in events:
        heard = personal.setdefault(str(one.stored.actor_id), []) if one.event.personal else public
        heard.append(one)
    return public, personal


def _picture(table: TableNow, viewer: Actor, stored: StoredHistory) -> _Picture:
    answer = answers.table(table, viewer, stored)
    values = (*astuple(answer), *astuple(answer.state))
    picture = dict(zip(_field_names(answer.state.__class__), values, strict=True))
    del picture["table", "state"]
    return picture


@cache
def _field_names(view_type: Any) -> list[tuple[str, str]]:
    parts: dict[str, Any] = {"table": answers.Table, "state": view_type}
    return [(part, name) for part, record in parts.items() for name in record.__struct_fields__]


def _changes(before: _Picture, after: _Picture) -> _Picture:
    return {
        name: value
        for name, value in after.items()
        if (old := before.get(name, UNSET)) is not value and old != value
    }


def _tell(
    watcher: Watcher,
    table: TableNow,
    picture: _Picture,
    events: Iterable[frames.Loaded],
    balance: int | None,
) -> bytes:
    viewer = watcher.viewer
    seen = [
        visibility.visible_event(table.game, stored, event, viewer, ended)
        for stored, event, ended, _ in (events if watcher.picture else ())
    ]
    new_balance = UNSET if balance is None or balance == watcher.balance else balance
    frame = _frame(table, _changes(watcher.picture or {}, picture), seen, new_balance)
    watcher.picture, watcher.balance, watcher.balance_is_stale = picture, balance, False
    return frame


def _frame(
    table: TableNow, changed: _Picture, events: Sequence[Any], balance: int | UnsetType
) -> bytes:
    parts: dict[str, dict[str, Any]] = {"table": {}, "state": {}}
    for (part, name), value in changed.items():
        parts[part][name] = value
    return frames.framed(table.head.version, LiveFrame(**parts, events=events, balance=balance))
