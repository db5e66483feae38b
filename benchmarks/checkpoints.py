"""How far the public checkpoint is behind what has committed."""

import asyncio
import time
from collections import deque

from django.db import connection

from benchmarks import wire
from ledger import sql

_COMMITTED = """
    SELECT (SELECT coalesce(max(place), 0) FROM audit_placedrow) + count(*) FROM ledger_unsealedrow
"""


async def watch(port: int, token: str, delays: list[float]) -> None:
    """Twice a second, until it is cancelled."""
    uncovered: deque[tuple[float, int]] = deque()
    while True:
        uncovered.append((time.perf_counter(), await asyncio.to_thread(_committed)))
        _, text = await wire.once(port, wire.request("GET", "/api/v1/evidence/checkpoint", token))
        size = int(text.splitlines()[1])
        while uncovered and uncovered[0][1] <= size:
            delays.append(time.perf_counter() - uncovered.popleft()[0])
        await asyncio.sleep(0.5)


def _committed() -> int:
    try:
        return sql.run(_COMMITTED)[0][0]
    finally:
        connection.close()
