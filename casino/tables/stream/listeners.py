"""An open stream as the event loop knows it, and how the tasks that serve streams run."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import Error, connection

from casino.tables.stream.grants import Grant

T = TypeVar("T")
logger = logging.getLogger(__name__)

READER_THREADS = 4
RETRY_SECONDS = 0.5
_WOKEN_AT_ONCE = 64

_readers = ThreadPoolExecutor(READER_THREADS, "stream")


@dataclass(eq=False)
class Listener:
    """`outbox` has the frames that are ready. `on_end` frees a stream that is stuck in a write."""

    grant: Grant
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False
    outbox: list[bytes] = field(default_factory=list)
    written_at: float = field(default_factory=time.monotonic)
    on_end: Callable[[], None] = lambda: None

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self.wake.set()
            self.on_end()


async def deliver(news: Mapping[Listener, bytes]) -> None:
    """An empty frame only wakes. A few at a time, or requests would wait for all of a crowd."""
    for count, (listener, frame) in enumerate(news.items(), start=1):
        if frame:
            listener.outbox.append(frame)
        listener.wake.set()
        if not count % _WOKEN_AT_ONCE:
            await asyncio.sleep(0)


async def read(function: Callable[..., T], *arguments: Any) -> T:
    """In a thread, with a connection to the database."""

    def borrowing_a_connection() -> T:
        try:
            return function(*arguments)
        finally:
            connection.close()

    return await asyncio.wrap_future(_readers.submit(borrowing_a_connection))


async def for_ever(work: Callable[..., Awaitable[None]], *arguments: Any) -> None:
    """Starts it again whenever it ends: without it, streams would stay open and hear nothing."""
    while True:
        try:
            await work(*arguments)
        except Error as error:
            logger.debug("Streams lost the database: %s", error)
        except Exception:
            logger.exception("A task of the streams failed, and starts again.")
        await asyncio.sleep(RETRY_SECONDS)
