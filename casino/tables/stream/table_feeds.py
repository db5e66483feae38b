"""Sees which tables have moved, and reads each once for all who listen to it."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

from casino.runtime.http.punctuality import Delays
from casino.tables.path import timings
from casino.tables.registry import game_named
from casino.tables.stream import frames, live
from casino.tables.stream.grants import Grant
from casino.tables.stream.listeners import RETRY_SECONDS, Listener, deliver, for_ever, read
from ledger import sql

RECENT_EVENTS = 1024
# Asking, not LISTEN: a commit that sends a notice holds a lock that every other such commit needs.
_MOVED = """
    SELECT place FROM unnest(%s::uuid[], %s::bigint[]) WITH ORDINALITY AS seen(id, version, place)
    WHERE version < (SELECT t.version FROM tables_table t WHERE t.id = seen.id)
"""
_LOOK_SECONDS = 0.05
# A table with more listeners is read by itself, so that it holds up no other.
_CROWD = 50
# A crowd hears of wagers less often: in one process, five hundred listeners once a second.
_PAUSE_PER_LISTENER_SECONDS = 0.002
_EVENTS_PAUSE_PER_LISTENER_SECONDS = 0.000125
_LONGEST_PAUSE_SECONDS = 3.5  # short of a heartbeat, which would cost as much
_LONGEST_GIVING_WAY_SECONDS = 0.5


@dataclass(eq=False)
class _EventFeed:
    """A table's latest events."""

    table_id: str
    version: int
    recent: deque[frames.Loaded] = field(default_factory=lambda: deque(maxlen=RECENT_EVENTS))
    listeners: set[Listener] = field(default_factory=set)
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    follower: asyncio.Task | None = None


@dataclass(eq=False)
class _LiveFeed:
    """A table's live view. A crowd's has a `follower` of its own, until the last has left."""

    table: live.LiveTable
    listeners: dict[live.Watcher, Listener] = field(default_factory=dict)
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    follower: asyncio.Task | None = None
    told_all_at: float = 0
    checked_at: float = 0  # its balances

    @property
    def table_id(self) -> str:
        return self.table.id

    @property
    def version(self) -> int:
        return self.table.version or 0


class TableFeeds:
    def __init__(self) -> None:
        self._events: dict[str, _EventFeed] = {}
        self._live: dict[str, _LiveFeed] = {}
        self._looked_at = time.monotonic()
        self.delays = Delays()

    @contextmanager
    def at_events(self, listener: Listener) -> Iterator[None]:
        grant = listener.grant
        if (feed := self._events.get(grant.table_id)) is None:
            feed = self._events[grant.table_id] = _EventFeed(grant.table_id, grant.version)
            feed.follower = asyncio.create_task(for_ever(self._follow_events, grant, feed))
        feed.listeners.add(listener)
        try:
            yield
        finally:
            feed.listeners.remove(listener)
            if not feed.listeners and feed.follower:
                feed.follower.cancel()
                del self._events[grant.table_id]

    @contextmanager
    def at_live_view(self, listener: Listener) -> Iterator[None]:
        grant = listener.grant
        if (feed := self._live.get(grant.table_id)) is None:
            feed = self._live[grant.table_id] = _LiveFeed(live.LiveTable(grant.table_id))
        watcher = live.Watcher(grant.viewer, grant.currency)
        feed.listeners[watcher] = listener
        feed.stale.set()
        try:
            yield
        finally:
            del feed.listeners[watcher]
            if not feed.listeners:
                del self._live[grant.table_id]
                if feed.follower:
                    feed.follower.cancel()

    async def events_after(self, grant: Grant, version: int) -> list[frames.Loaded]:
        """From memory for a stream that keeps up, and from the log for one that is behind."""
        feed = self._events[grant.table_id]
        behind = feed.version - version
        if behind > len(feed.recent):
            return await _load(grant, version)
        return list(islice(reversed(feed.recent), max(behind, 0)))[::-1]

    def note_any_stall(self) -> None:
        """A reading that never ends would never be found late."""
        if self._live or self._events:
            self.delays.note(time.monotonic() - self._looked_at)

    async def look_for_commits(self) -> None:
        while True:
            started = time.monotonic()
            feeds: list[_EventFeed | _LiveFeed] = [*self._events.values(), *self._live.values()]
            if unsure := [feed for feed in feeds if not feed.stale.is_set()]:
                seen = [one.table_id for one in unsure], [one.version for one in unsure]
                for (place,) in await read(sql.run, _MOVED, sql.as_arrays(seen)):
                    unsure[place - 1].stale.set()
            for feed in self._live.values():
                if len(feed.listeners) > _CROWD and not feed.follower:
                    feed.follower = asyncio.create_task(for_ever(self._follow_crowd, feed))
            stale = (one for one in self._live.values() if one.stale.is_set() and not one.follower)
            if small := [one for one in stale if started - one.table.failed_at > RETRY_SECONDS]:
                await self._advance(small)
            self._looked_at = time.monotonic()
            # In a busy process more tables share each reading, and play has most of the time.
            await asyncio.sleep(min(_LOOK_SECONDS + self._looked_at - started, 3 * _LOOK_SECONDS))

    async def check_balances(self) -> None:
        """A wallet also changes with no event at the table."""
        # A crowd that is wagering would hear of it no sooner for being asked after more often.
        due = [
            feed
            for feed in self._live.values()
            if not feed.table.untold or feed.checked_at < feed.told_all_at
        ]
        for feed in due:
            feed.checked_at = time.monotonic()
        feeds = {watcher: feed for feed in due for watcher in feed.listeners}
        for watcher in await read(live.out_of_date, feeds) if feeds else ():
            watcher.balance_is_stale = True
            feeds[watcher].stale.set()

    async def _follow_crowd(self, feed: _LiveFeed) -> None:
        while await feed.stale.wait():
            started = time.monotonic()
            pause = min(len(feed.listeners) * _PAUSE_PER_LISTENER_SECONDS, _LONGEST_PAUSE_SECONDS)
            is_due = started - feed.told_all_at >= pause
            await self._advance([feed], tell_all=is_due)
            if is_due:
                feed.told_all_at = started
            else:
                feed.stale.set()  # for what has been kept back
            giving_way = min(2 * (time.monotonic() - started), _LONGEST_GIVING_WAY_SECONDS)
            await asyncio.sleep(max(giving_way, 2 * _LOOK_SECONDS))

    async def _follow_events(self, grant: Grant, feed: _EventFeed) -> None:
        feed.stale.set()  # for whatever a failed attempt missed
        while await feed.stale.wait():
            feed.stale.clear()
            started = time.monotonic()
            page = await _load(grant, feed.version)
            if page:
                feed.recent.extend(page)
                feed.version = page[-1].stored.version
                await deliver(dict.fromkeys(feed.listeners, b""))
                if page[-1].stored.match_id:
                    self.delays.note(time.monotonic() - started)
            if len(page) == frames.PAGE_EVENTS:
                feed.stale.set()
            if not feed.stale.is_set():
                await asyncio.sleep(len(feed.listeners) * _EVENTS_PAUSE_PER_LISTENER_SECONDS)

    async def _advance(self, feeds: Sequence[_LiveFeed], *, tell_all: bool = True) -> None:
        listeners = {watcher: one for feed in feeds for watcher, one in feed.listeners.items()}
        audiences = [live.Audience(feed.table, list(feed.listeners), tell_all) for feed in feeds]
        for feed in feeds:
            feed.stale.clear()
        try:
            news = await read(live.advance, audiences)
        except Exception:
            for feed in feeds:
                feed.stale.set()
            raise
        await deliver({listeners[watcher]: frame for watcher, frame in news.frames.items()})
        if news.happened is not None:
            timings.report_stream_lag(lag := time.monotonic() - news.happened)
            if any(feed.table.has_match for feed in feeds):
                self.delays.note(lag)


async def _load(grant: Grant, after: int) -> list[frames.Loaded]:
    return await read(frames.load, game_named(grant.game), grant.table_id, after)
