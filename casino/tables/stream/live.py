"""The live view: frames that keep each listener's picture of a table whole."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, astuple

from casino.players.seamless.balances import SHOWN
from casino.tables import display_names, visibility
from casino.tables.api import answers
from casino.tables.path.history import StoredHistory
from casino.tables.path.orders import TableNow
from casino.tables.registry import game_named
from casino.tables.storage import event_store, snapshots
from casino.tables.stream import frames
from games.core import codec, lifecycle
from games.core.actors import Actor, Power
from games.core.books import wallet
from games.core.game import Game
from ledger import clock, sql
from ledger.failures import failure_of
from ledger.prepared import Rows

logger = logging.getLogger(__name__)

# Stands for every player who has no part in the table.
_ANYBODY = Actor(str(UUID(int=0)), "", frozenset({Power.PLAY}))
_TABLES = """
    SELECT id::text, version, head, game, snapshot FROM tables_table WHERE id = ANY(%s::uuid[])
"""
_WAGERS = """
    SELECT table_id::text, id::text, player_id::text, spot, amount, deal_id::text, match_id::text,
        currency
    FROM unnest(%s::uuid[], %s::uuid[]) AS wanted(table_id, player_id)
    JOIN tables_wager w USING (table_id, player_id) WHERE status = 'open'
"""
_SHOWN = SHOWN.format(code="told.code")
_BALANCES = f"SELECT code, coalesce({_SHOWN}, 0) FROM unnest(%s::text[]) AS told(code)"
_OUT_OF_DATE = f"""
    SELECT place FROM unnest(%s::text[], %s::bigint[]) WITH ORDINALITY AS told(code, balance, place)
    WHERE balance <> {_SHOWN}
"""

_Picture = dict[tuple[str, str], Any]  # by "table" or "state", and the field's name
_ACTIONS = ("table", "legal_actions")
_OPERATORS = ("table", "operators")
_VERSION = attrgetter("stored.version")


class LiveFrame(Struct, frozen=True):
    """Each field of `table` and of `state` replaces the one that you have. The first has them all.

    `events` are those since the last frame, without other players' wagers and seeds. `balance` is
    the caller's wallet in the stream's currency, whenever it has changed.
    """

    table: dict[str, Any]
    state: dict[str, Any]
    events: Sequence[Any]
    balance: int | UnsetType = UNSET


@dataclass(eq=False, slots=True)
class Watcher:
    """What one listener has been told: the shared picture, but for the fields that are `apart`."""

    viewer: Actor
    currency: str
    apart: _Picture | None = None  # until their first frame
    balance: int | None = None
    balance_is_stale: bool = False
    unheard: Sequence[frames.Loaded] = ()  # their own events, which wait for the next frame
    wallet_code: str | None = field(init=False)

    def __post_init__(self) -> None:
        plays = Power.PLAY in self.viewer.powers
        self.wallet_code = wallet(self.viewer.player, self.currency).code if plays else None

    def needs_own_frame(self, shared_news: frozenset[tuple[str, str]]) -> bool:
        """Whether the frame that everybody else gets would be wrong for this one."""
        if self.apart is None or self.balance_is_stale or self.unheard:
            return True
        if self.wallet_code is None:  # staff
            return bool(shared_news)
        return not shared_news.isdisjoint(self.apart)


@dataclass(eq=False)
class LiveTable:
    """What a table's watchers have in common. `untold` has changed since they were all told."""

    id: str
    version: int | None = None
    shared: _Picture = field(default_factory=dict)
    untold: frozenset[tuple[str, str]] = frozenset()
    failed_at: float = -math.inf  # by `time.monotonic`

    @property
    def has_match(self) -> bool:
        return bool(self.shared.get(("table", "match_id")))


@dataclass
class Audience:
    """Without `tell_all`, only newcomers get a frame, unless the deal itself has moved on."""

    table: LiveTable
    watchers: Collection[Watcher]
    tell_all: bool = True


class News(NamedTuple):
    """`happened` is the time of the oldest event for everybody, by `time.monotonic`."""

    frames: dict[Watcher, bytes]
    happened: float | None


def advance(audiences: Sequence[Audience]) -> News:
    """Reads any number of tables in the same few round trips. It passes over a damaged one."""
    by_id = {one.table.id: one for one in audiences}
    known = {id: one.table.version for id, one in by_id.items() if one.table.version is not None}
    with sql.consistent_read():
        queries = [sql.BY_INDEX, (_TABLES, [sql.as_array(by_id)]), event_store.reading_after(known)]
        (_, rows, event_rows), now = clock.after(queries)
        read_at = time.monotonic()
        events = event_store.opened(event_rows)
        ended, by_table = visibility.ended_deals(events), defaultdict(list)
        for event in events:
            by_table[event.table_id].append(event)
        readings = []
        for id, *row in rows:
            try:
                readings.append(_Reading(by_id[id], row, by_table[UUID(id)], ended, now))
            except Exception as error:
                if failure_of(error):
                    raise
                logger.exception("Table %s cannot be read for its streams.", id)
                by_id[id].table.failed_at = read_at
        wagers, balances = _own_rows(readings)
        news: dict[Watcher, bytes] = {}
        for reading in readings:
            news |= reading.frames(wagers[reading.live.id], balances)
    names = display_names.look_up(set(news.values()))

    # Only now: had a query failed, the next attempt would owe them all of this too.
    for reading in readings:
        reading.remember(balances)
    if names:
        news = {one: display_names.filled(frame, names) for one, frame in news.items()}
    oldest = min((one.public[0].stored.at for one in readings if one.public), default=None)
    return News(news, read_at - (now - oldest).total_seconds() if oldest else None)


class _Reading:
    """One table as it is now. A crowd's wagers look alike to all but their owners."""

    def __init__(
        self,
        audience: Audience,
        row: Sequence[Any],
        events: Sequence[event_store.StoredEvent],
        ended: visibility.EndedDeals,
        now: datetime,
    ) -> None:
        version, head, game_name, snapshot = row
        self.live, self.watchers, game = audience.table, audience.watchers, game_named(game_name)
        state = snapshots.decode(game, snapshot)
        self.table = TableNow(game, state, event_store.Head(self.live.id, version, head), now)
        self.history = StoredHistory(game, state).knowing([_ANYBODY.player], [])
        self.shared = _picture(answers.table(self.table, _ANYBODY, self.history))
        self.moved = _changes(self.live.shared, self.shared).keys() | self.live.untold

        self.public: list[frames.Loaded] = []
        self.personal: dict[str | None, list[frames.Loaded]] = {}
        listening = {watcher.viewer.id for watcher in self.watchers}
        for stored in events:
            if stored.type not in _personal_types(game):
                self.public.append(frames.Loaded(stored, stored.decode(game), ended))
            elif (actor := str(stored.actor_id)) in listening:
                one = frames.Loaded(stored, stored.decode(game), ended)
                self.personal.setdefault(actor, []).append(one)

        # The time alone is no news.
        self.untold = frozenset(self.moved if events or self.live.untold else ())
        self.tells_all = audience.tell_all or bool(self.public)
        self.own = list(filter(self._gets_own_frame, self.watchers))
        self.apart: dict[Watcher, _Picture] = {}

    def frames(self, wagers: Rows, balances: Mapping[str | None, int]) -> dict[Watcher, bytes]:
        self.history.knowing([watcher.viewer.player for watcher in self.own], wagers)
        news, moved, whole = {}, self._parts(self.moved), None
        if self.tells_all and self.untold and len(self.own) < len(self.watchers):
            frame = frames.framed(
                self.table.head.version, LiveFrame(moved["table"], moved["state"], [])
            )
            news = dict.fromkeys(self.watchers, frame)
        for watcher in self.own:
            self.apart[watcher] = self._apart(watcher.viewer)
            if watcher.apart is None:
                whole = whole or self._parts(self.shared)
            common = whole if whole and watcher.apart is None else moved
            news[watcher] = self._own_frame(watcher, common, balances.get(watcher.wallet_code))
        return news

    def remember(self, balances: Mapping[str | None, int]) -> None:
        self.live.version, self.live.shared = self.table.head.version, self.shared
        self.live.untold = frozenset() if self.tells_all else self.untold
        for watcher in self.watchers if self.personal and not self.tells_all else ():
            if watcher.viewer.id in self.personal:
                watcher.unheard = [*watcher.unheard, *self.personal[watcher.viewer.id]]
        for watcher, apart in self.apart.items():
            watcher.apart, watcher.balance = apart, balances.get(watcher.wallet_code)
            watcher.balance_is_stale, watcher.unheard = False, ()

    def _gets_own_frame(self, watcher: Watcher) -> bool:
        if not self.tells_all:
            return watcher.apart is None
        has_events = bool(self.public) or watcher.viewer.id in self.personal
        return has_events or watcher.needs_own_frame(self.untold)

    def _parts(self, names: Iterable[tuple[str, str]]) -> dict[str, dict[str, Any]]:
        """Those shared fields as JSON, which is written once however many frames hold it."""
        parts: dict[str, dict[str, Any]] = {"table": {}, "state": {}}
        for name in filter(set(names).__contains__, self.shared):  # in the answer's own order
            parts[name[0]][name[1]] = msgspec.Raw(msgspec.json.encode(self.shared[name]))
        return parts

    def _apart(self, viewer: Actor) -> _Picture:
        game, state, shared = self.table.game, self.table.state, self.shared
        view = game.view(state, viewer, self.history)
        own = zip(_field_names(type(view)), astuple(view), strict=True)
        apart = {name: one for name, one in own if one is not shared[name] and one != shared[name]}
        if viewer.oversees:
            apart[_OPERATORS] = state.operators
        actions = lifecycle.legal_actions(game, state, viewer, self.history)
        return apart if actions == shared[_ACTIONS] else apart | {_ACTIONS: actions}

    def _own_frame(
        self, watcher: Watcher, common: dict[str, dict[str, Any]], balance: int | None
    ) -> bytes:
        parts = {part: fields.copy() for part, fields in common.items()}
        told, apart = watcher.apart or {}, self.apart[watcher]
        for name in told | apart:
            value = apart[name] if name in apart else self.shared[name]
            if name in told and told[name] == value:
                parts[name[0]].pop(name[1], None)
            else:
                parts[name[0]][name[1]] = value
        heard = [*watcher.unheard, *self.public, *self.personal.get(watcher.viewer.id, ())]
        seen = [
            visibility.visible_event(self.table.game, stored, event, watcher.viewer, ended)
            for stored, event, ended, _ in sorted(heard, key=_VERSION)
            if watcher.apart is not None
        ]
        new_balance = UNSET if balance is None or balance == watcher.balance else balance
        frame = LiveFrame(parts["table"], parts["state"], seen, new_balance)
        return frames.framed(self.table.head.version, frame)


def _own_rows(readings: Sequence[_Reading]) -> tuple[dict[str, Rows], dict[str | None, int]]:
    """Of those who get frames of their own: open wagers by table, and balances by wallet."""
    places = {(one.live.id, watcher.viewer.player) for one in readings for watcher in one.own}
    codes = {watcher.wallet_code for one in readings for watcher in one.own if watcher.wallet_code}
    wagers, balances = (
        defaultdict[str, Rows](list),
        dict[str | None, int]((one, 0) for one in codes),
    )
    if places:
        reading = (_WAGERS, sql.as_arrays(list(zip(*places, strict=True))))
        wager_rows, balance_rows = sql.together([reading, (_BALANCES, [sql.as_array(codes)])])
        for row in wager_rows:
            wagers[row[0]].append(row[1:])
        balances.update(balance_rows)
    return wagers, balances


def out_of_date(watchers: Iterable[Watcher]) -> list[Watcher]:
    """Those whose wallet does not hold what they were last told. Asked every second, of all."""
    told = [one for one in watchers if one.wallet_code and one.balance is not None]
    columns = [one.wallet_code or "" for one in told], [one.balance or 0 for one in told]
    places = sql.run(_OUT_OF_DATE, sql.as_arrays(columns)) if told else []
    return [told[place - 1] for (place,) in places]


def _picture(table: answers.Table) -> _Picture:
    fields = {name: value for name, value in asdict(table).items() if value is not UNSET}
    state = fields.pop("state")
    picture = dict(zip(_field_names(state.__class__), astuple(state), strict=True))
    return {("table", name): value for name, value in fields.items()} | picture


@cache
def _personal_types(game: Game) -> set[str]:
    """Of the events that only their actor hears of."""
    return {one.type_name() for one in codec.event_types(game) if one.personal}


@cache
def _field_names(view_type: Any) -> list[tuple[str, str]]:
    return [("state", name) for name in view_type.__struct_fields__]


def _changes(before: _Picture, after: _Picture) -> _Picture:
    return {
        name: value
        for name, value in after.items()
        if (old := before.get(name, UNSET)) is not value and old != value
    }
