"""Which requests get a thread. Each kind has a lane of its own, so no kind can starve another."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any

from django.dispatch import Signal

logger = logging.getLogger(__name__)

MOST_ASIDE = 256
_LONGEST_WAIT_SECONDS = 1.5
_WATCH_AFTER_SECONDS = 0.05
_LOG_EVERY_SECONDS = 5

wait_ended = Signal()  # with lane, outcome and seconds
current_visit: ContextVar["Visit | None"] = ContextVar("visit", default=None)


class Overloaded(Exception):
    """The request was not begun, and may be sent again."""


class Lane:
    """Used only on the event loop.

    No turn runs out while a lane for play refuses requests, or a move fails through our fault.
    """

    def __init__(self, name: str, threads: int, *, play: bool = False, moves: bool = False) -> None:
        self.name, self.threads = name, threads
        self.is_for_play, self.is_for_moves = play or moves, moves
        self._free = threads
        self._waiting: deque[asyncio.Future[bool]] = deque()
        self._unlogged, self._logged_at = 0, -float("inf")

    def join(self) -> asyncio.Future[bool] | None:
        """None if a thread is free. Otherwise a place in line, which gets True with a thread."""
        if self._free:
            self._free -= 1
            return None
        while self._waiting and self._waiting[0].done():
            self._waiting.popleft()
        self._waiting.append(asyncio.get_running_loop().create_future())
        return self._waiting[-1]

    def leave(self) -> None:
        while self._waiting:
            if not (place := self._waiting.popleft()).done():
                return place.set_result(True)
        self._free += 1
        return None

    def report(self, outcome: str, seconds: float) -> None:
        wait_ended.send(None, lane=self.name, outcome=outcome, seconds=seconds)
        if outcome == "refused":
            self._unlogged += 1
            if time.monotonic() - self._logged_at > _LOG_EVERY_SECONDS:
                logger.warning("Overloaded: refused %d %s requests.", self._unlogged, self.name)
                self._unlogged, self._logged_at = 0, time.monotonic()


class Visit:
    """One request, from when all of it has arrived. `hangs_up` ends when its sender has gone."""

    _aside = 0

    def __init__(self, hangs_up: Callable[[], Awaitable[None]]) -> None:
        self.arrived = time.monotonic()
        self.gone = False
        self._hangs_up = hangs_up
        self._loop = asyncio.get_running_loop()
        self._lane: Lane | None = None
        self._is_aside = False
        self._place: asyncio.Future[bool] | None = None
        # Most requests are over before it would be worth a task.
        self._watch: Any = self._loop.call_later(_WATCH_AFTER_SECONDS, self._start_watching)

    async def enter(self, lane: Lane) -> None:
        """Gives up any other lane. Raises Overloaded if no thread comes soon, or nobody waits."""
        started = time.monotonic()
        self._leave()
        if (place := lane.join()) is not None:
            self._place, patience = (
                place,
                self._loop.call_later(_LONGEST_WAIT_SECONDS, self._give_up),
            )
            admitted = await place
            patience.cancel()
            if not admitted:
                lane.report("abandoned" if self.gone else "refused", time.monotonic() - started)
                raise Overloaded
        self._lane = lane
        lane.report("served", time.monotonic() - started)

    def step_aside(self) -> None:
        """From its thread: it now only waits for another request's work, and frees its place."""
        self._loop.call_soon_threadsafe(self._step_aside)

    def end(self) -> None:
        self._watch.cancel()
        if self._place and not self._place.done():
            self._place.cancel()
        self._leave()
        Visit._aside -= self._is_aside

    def _step_aside(self) -> None:
        if self._lane and Visit._aside < MOST_ASIDE:
            Visit._aside += 1
            self._is_aside = True
            self._leave()

    def _leave(self) -> None:
        lane, self._lane = self._lane, None
        if lane:
            lane.leave()

    def _give_up(self) -> None:
        if self._place and not self._place.done():
            self._place.set_result(False)

    def _start_watching(self) -> None:
        async def watch() -> None:
            await self._hangs_up()
            self.gone = True
            self._give_up()

        self._watch = self._loop.create_task(watch())
