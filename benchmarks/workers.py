"""Clients in processes of their own, since one process may not open enough connections."""

import asyncio
import multiprocessing
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection

_PER_PROCESS = 5000
_fork = multiprocessing.get_context("fork")


class Clients:
    """Each process calls `all_connected` once its share of them has, and then plays on."""

    def __init__(self, processes: int) -> None:
        self._connected, self._results = _fork.Barrier(processes + 1), _fork.SimpleQueue()
        self._processes = processes

    async def all_connected(self) -> None:
        await asyncio.to_thread(self._connected.wait)

    async def results(self) -> list[Any]:
        found = [await asyncio.to_thread(self._results.get) for _ in range(self._processes)]
        for one in found:
            if isinstance(one, BaseException):
                raise one
        return found

    def run(self, play: Callable[["Clients", Sequence[Any]], Awaitable[Any]], share: Any) -> None:
        try:
            self._results.put(asyncio.run(play(self, share)))
        except BaseException as error:
            self._connected.abort()
            self._results.put(error)
            raise


@contextmanager
def clients(
    play: Callable[[Clients, Sequence[Any]], Awaitable[Any]], people: Sequence[Any]
) -> Iterator[Clients]:
    count = -(-len(people) // _PER_PROCESS)
    group = Clients(count)
    connection.close()
    processes = [
        _fork.Process(target=group.run, args=(play, people[n::count])) for n in range(count)
    ]
    for process in processes:
        process.start()
    try:
        yield group
    finally:
        for process in processes:
            process.kill()
            process.join()
