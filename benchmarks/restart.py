"""Two web machines are restarted in turn, under thousands of streams."""

import asyncio
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle

from django.conf import settings

from benchmarks import served, servers, wire
from benchmarks.results import under
from benchmarks.stage import Deal, Stage, tokens_of
from casino.runtime.folder import DataFolder
from casino.runtime.keys.site_keys import read_keys
from tests.support.servers import Server

STREAMS = 3000
TABLES = 100
WAGER_EVERY_SECONDS = 1
_PAUSE_SECONDS = 0.125, 0.25  # the reference client's, before it connects again
_BROKEN = (OSError, EOFError, RuntimeError)


def restart(url: str) -> Iterator[str]:
    stage = Stage()
    tokens, deals = tokens_of(stage.players(STREAMS)), [stage.betting_deal() for _ in range(TABLES)]
    keys = read_keys(DataFolder(settings.CASINO_DATA_DIR))
    shared = {name: key.hex() if isinstance(key, bytes) else key for name, key in keys.items()}
    servers.allow_many_connections()
    first, second = machines = [
        Server("serve", "--only", "web", environment=shared | {"DATABASE_URL": url})
        for _ in range(2)
    ]
    ports, gaps = [one.port for one in machines], list[float]()

    async def run() -> None:
        work = [
            asyncio.create_task(_wager(ports, *pair)) for pair in zip(deals, tokens, strict=False)
        ]
        for deal, token in zip(cycle(deals), tokens):
            work.append(asyncio.create_task(_listen(ports, deal, token, gaps)))
            await asyncio.sleep(0.004)
        await asyncio.sleep(5)
        gaps.clear()
        for machine in machines:
            await asyncio.to_thread(machine.stop)
            await asyncio.to_thread(machine.start)
        await asyncio.sleep(5)
        for task in work:
            if not task.cancel():
                task.result()

    with first, second:
        asyncio.run(run())
    work = f"The longest without a frame, of {len(gaps):,} reconnections in a rolling restart"
    yield under(work, max(gaps) if len(gaps) >= STREAMS else float("inf"), 3, "s")


async def _connect(ports: Sequence[int]) -> wire.Line:
    """As a balancer does: to any machine, and to the other if that one is not listening."""
    one, other = random.sample(ports, 2)
    try:
        return await wire.Line.to(one)
    except OSError:
        return await wire.Line.to(other)


async def _listen(ports: Sequence[int], deal: Deal, token: str, gaps: list[float]) -> None:
    """A gap runs from the last frame of one connection to the first of the next."""
    request = wire.request("GET", f"/api/v1/tables/{deal.table_id}/stream?view=live", token)
    heard_at = None
    while True:
        line, is_new = await _connect(ports), True
        with suppress(*_BROKEN):
            await line.open_stream(request)
            while True:
                if wire.version_in(await line.next_message()):
                    if is_new and heard_at:
                        gaps.append(time.monotonic() - heard_at)
                    heard_at, is_new = time.monotonic(), False
        line.close()
        await asyncio.sleep(random.uniform(*_PAUSE_SECONDS))


async def _wager(ports: Sequence[int], deal: Deal, token: str) -> None:
    """Keeps frames coming, so that a stream which is open and silent counts as cut off."""
    await asyncio.sleep(random.uniform(0, WAGER_EVERY_SECONDS))
    while True:
        with suppress(*_BROKEN):
            line = await _connect(ports)
            await line.send(*served.wagers_from(deal, [token], 1))
            line.close()
        await asyncio.sleep(WAGER_EVERY_SECONDS)
