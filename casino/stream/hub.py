"""One per web process: hears of commits, reads each event once, and wakes the streams."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

import psycopg
from django.db import Error, connection

from casino.stream import frames, grants
from casino.stream.grants import Grant
from casino.tables import log
from casino.tables.registry import game_named

T = TypeVar("T")

logger = logging.getLogger(__name__)

READER_THREADS = 3
RECENT_EVENTS = 256
RETRY_SECONDS = 0.5
GRANT_CHECK_SECONDS = 1


@dataclass(eq=False)
class Listener:
    grant: Grant
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.wake.set()


@dataclass
class Feed:
    """The latest events of a table that somebody is listening to."""

    version: int
    recent: deque[frames.Loaded] = field(default_factory=lambda: deque(maxlen=RECENT_EVENTS))
    listeners: set[Listener] = field(default_factory=set)
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    follower: asyncio.Task | None = None


class Hub:
    def __init__(self) -> None:
        self._feeds: dict[str, Feed] = {}
        self._readers = ThreadPoolExecutor(READER_THREADS, "stream")
        self._tasks: list[asyncio.Task] = []

    @contextmanager
    def listening(self, grant: Grant) -> Iterator[Listener]:
        self._tasks = self._tasks or [
            asyncio.create_task(_for_ever(self._hear_commits)),
            asyncio.create_task(_for_ever(self._end_lapsed_streams)),
        ]
        if (feed := self._feeds.get(grant.table_id)) is None:
            feed = self._feeds[grant.table_id] = Feed(grant.version)
            feed.follower = asyncio.create_task(_for_ever(self._follow, grant, feed))
        listener = Listener(grant)
        feed.listeners.add(listener)
        try:
            yield listener
        finally:
            feed.listeners.remove(listener)
            if not feed.listeners and feed.follower:
                feed.follower.cancel()
                del self._feeds[grant.table_id]

    async def events_after(self, grant: Grant, version: int) -> list[frames.Loaded]:
        """From memory for a stream that keeps up, and from the log for one that is behind."""
        feed = self._feeds[grant.table_id]
        behind = feed.version - version
        if behind > len(feed.recent):
            return await self._load(grant, version)
        return list(islice(reversed(feed.recent), max(behind, 0)))[::-1]

    async def _follow(self, grant: Grant, feed: Feed) -> None:
        feed.stale.set()  # for whatever committed since the view, or a failed attempt, looked
        while await feed.stale.wait():
            feed.stale.clear()
            events = await self._load(grant, feed.version)
            if len(events) == frames.PAGE_EVENTS:
                feed.stale.set()
            if events:
                feed.recent.extend(events)
                feed.version = events[-1].stored.version
                for listener in feed.listeners:
                    listener.wake.set()

    async def _hear_commits(self) -> None:
        # Django's cursor class is no good to an asynchronous connection.
        parameters: Any = connection.get_connection_params() | {"cursor_factory": None}
        async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as session:
            await session.execute(f"LISTEN {log.CHANNEL}")
            # A notice says only "look again", so none that we missed matters.
            for feed in self._feeds.values():
                feed.stale.set()
            async for notice in session.notifies():
                if notice.payload in self._feeds:
                    self._feeds[notice.payload].stale.set()

    async def _end_lapsed_streams(self) -> None:
        while True:
            await asyncio.sleep(GRANT_CHECK_SECONDS)
            listeners = [one for feed in self._feeds.values() for one in feed.listeners]
            if not listeners:
                continue
            lapsed = await self._read(grants.lapsed, {one.grant for one in listeners})
            for listener in listeners:
                if listener.grant in lapsed:
                    listener.end()

    async def _load(self, grant: Grant, after: int) -> list[frames.Loaded]:
        return await self._read(frames.load, game_named(grant.game), grant.table_id, after)

    async def _read(self, function: Callable[..., T], *arguments: Any) -> T:
        def borrowing_a_connection() -> T:
            try:
                return function(*arguments)
            finally:
                connection.close()

        return await asyncio.wrap_future(self._readers.submit(borrowing_a_connection))


async def _for_ever(work: Callable[..., Awaitable[None]], *arguments: Any) -> None:
    """Starts it again whenever it ends: without it, streams would stay open and hear nothing."""
    while True:
        try:
            await work(*arguments)
        except (Error, psycopg.Error) as error:
            logger.debug("Streams lost the database: %s", error)
        except Exception:
            logger.exception("A task of the streams failed, and starts again.")
        await asyncio.sleep(RETRY_SECONDS)
