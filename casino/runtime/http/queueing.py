"""Which requests get a thread. Each kind has a lane of its own, so no kind can starve another."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, NamedTuple

from django.dispatch import Signal

logger = logging.getLogger(__name__)

DOWNLOAD_THREADS = 4
_LONGEST_WAIT_SECONDS = 1.2
# Whoever joined a queue that is this far behind would only wait to be refused.
_BEHIND_AFTER_SECONDS = 1
_WATCH_SECONDS = 0.2  # most requests are over before it would be worth a task
_LARGEST_BATCH = 256
_LONGEST_GATHERING_SECONDS = 0.05
_GATHERING_STEP_SECONDS = 0.002
_LOG_EVERY_SECONDS = 5

wait_ended = Signal()  # with lane, outcome and seconds

# From the items of one batch, a result for each.
Work = Callable[[Sequence[Any]], Sequence[Any]]


class Overloaded(Exception):
    """Nothing of the request was done, and it may be sent again."""


class QueuedRequest:
    """One request, from when all of it has arrived. `hangs_up` ends when its sender has gone."""

    def __init__(self, hangs_up: Callable[[], Awaitable[object]]) -> None:
        self.loop = asyncio.get_running_loop()
        self.arrived = time.monotonic()
        self.gone = False
        self.waited_for_threads = 0.0
        self.waiting: asyncio.Future | None = None  # its result, until its work begins
        self.leave_lane: Callable[[], None] = lambda: None  # and keep its thread, for a download
        self._hangs_up = hangs_up
        self._watcher: asyncio.Task | None = None
        self._timer = self.loop.call_later(_WATCH_SECONDS, self._watch)

    @property
    def age(self) -> float:
        return time.monotonic() - self.arrived

    def end(self) -> None:
        self._timer.cancel()
        if self._watcher:
            self._watcher.cancel()
        self._watcher = self.waiting = None  # each may hold this in a cycle

    def _watch(self) -> None:
        self._watcher = self._watcher or asyncio.create_task(self._until_gone())
        self._timer = self.loop.call_later(_WATCH_SECONDS, self._watch)
        gives_up = self.gone or self.age >= _LONGEST_WAIT_SECONDS
        if gives_up and self.waiting and not self.waiting.done():
            self.waiting.set_exception(Overloaded())

    async def _until_gone(self) -> None:
        await self._hangs_up()
        self.gone = True


class _Place(NamedTuple):
    request: QueuedRequest
    item: Any
    result: asyncio.Future


class Lane:
    """Some threads, and the requests that wait for them. It is used only on the event loop.

    No turn runs out while a lane for play refuses requests, or a move fails through our fault.
    """

    def __init__(self, name: str, threads: int, *, play: bool = False, moves: bool = False) -> None:
        self.name, self.is_for_play, self.is_for_moves = name, play or moves, moves
        self.threads: Executor = ThreadPoolExecutor(threads + DOWNLOAD_THREADS, name)
        self._free = asyncio.Semaphore(threads)
        self._queues: dict[Hashable, deque[_Place]] = {}
        self._room: dict[Hashable, float] = {}  # how many a queue can serve in time
        self._tasks: set[asyncio.Task] = set()  # the loop alone would not keep them
        self._unlogged, self._logged_at = 0, -math.inf

    async def alone(self, request: QueuedRequest, job: Callable[[], Any]) -> Any:
        """What the job returns, in a thread of the lane."""
        return await self.in_batch(request, request, None, lambda _: [job()])

    async def in_batch(
        self, request: QueuedRequest, key: Hashable, item: Any, work: Work, every_seconds: float = 0
    ) -> Any:
        """The item's result. Raises Overloaded if no thread comes soon, or nobody waits for it.

        The items of one key go in order, one batch at a time: all that came during the last.
        `every_seconds` spaces the batches, where no lock would make items gather.
        """
        if (queue := self._queues.get(key)) is None:
            queue = self._queues[key] = deque()
            task = asyncio.create_task(self._drain(key, queue, work, every_seconds))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        request.waiting = request.loop.create_future()
        queue.append(_Place(request, item, request.waiting))
        return await request.waiting

    def is_behind(self, key: Hashable) -> bool:
        queue = self._queues.get(key, ())
        if len(queue) > self._room.get(key, math.inf):
            return True
        first = next((place for place in queue if not place.result.done()), None)
        return bool(first and first.request.age > _BEHIND_AFTER_SECONDS)

    def report(self, outcome: str, seconds: float) -> None:
        wait_ended.send(None, lane=self.name, outcome=outcome, seconds=seconds)
        if outcome == "refused":
            now = time.monotonic()
            self._unlogged += 1
            if now - self._logged_at > _LOG_EVERY_SECONDS:
                logger.warning("Overloaded: refused %d %s requests.", self._unlogged, self.name)
                self._unlogged, self._logged_at = 0, now

    async def _drain(self, key: Hashable, queue: deque[_Place], work: Work, every: float) -> None:
        try:
            while queue:
                async with self._free:
                    began = time.monotonic()
                    if batch := _next_batch(queue):
                        await self._run(work, batch)
                seconds = time.monotonic() - began
                self._note_pace(key, len(batch), seconds)
                if every:
                    await asyncio.sleep(every - seconds)
                elif len(batch) > 1:
                    await _gather(queue, len(batch), seconds)
        finally:
            del self._queues[key]
            self._room.pop(key, None)

    def _note_pace(self, key: Hashable, served: int, seconds: float) -> None:
        """A refusal that has first waited in the queue costs several times one made at once."""
        is_full = served == _LARGEST_BATCH
        self._room[key] = served * max(1, _BEHIND_AFTER_SECONDS / seconds) if is_full else math.inf

    async def _run(self, work: Work, batch: list[_Place]) -> None:
        def hand_out(done: asyncio.Future) -> None:
            over.set()
            error = done.exception()
            for number, (_, _, result) in enumerate(batch):
                if result.done():  # cancelled, as the server stops
                    continue
                if error:
                    result.set_exception(error)
                else:
                    result.set_result(done.result()[number])

        first, over = batch[0].request, asyncio.Event()
        first.leave_lane = over.set
        items = [place.item for place in batch]
        first.loop.run_in_executor(self.threads, work, items).add_done_callback(hand_out)
        await over.wait()


async def _gather(queue: deque[_Place], answered: int, seconds: float) -> None:
    """A batch costs as much as several of its items, so a crowd is served in fewer and larger ones.

    Waits for as many more as were just answered, but no longer than answering them took.
    """
    wanted = min(len(queue) + answered, _LARGEST_BATCH)
    until = time.monotonic() + min(seconds, _LONGEST_GATHERING_SECONDS)
    while len(queue) < wanted and time.monotonic() < until:
        await asyncio.sleep(_GATHERING_STEP_SECONDS)


def _next_batch(queue: deque[_Place]) -> list[_Place]:
    """Without those who have been refused, or have gone."""
    batch: list[_Place] = []
    while queue and len(batch) < _LARGEST_BATCH:
        request, _, result = place = queue.popleft()
        if result.done():
            continue
        if request.gone:
            result.set_exception(Overloaded())
        else:
            request.waiting, request.waited_for_threads = None, request.age
            batch.append(place)
    return batch
