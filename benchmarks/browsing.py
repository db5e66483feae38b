"""Thousands of people who only look at the lobby, as the reference client has them do."""

import asyncio
import random
import re
from collections import Counter
from collections.abc import Iterator

from benchmarks import servers, wire
from benchmarks.crowd import Timed
from benchmarks.results import under, within
from benchmarks.stage import CURRENCY, Stage, tokens_of
from casino.tables.rummy import tiers

PEOPLE = 5000
TABLES = 50
SECONDS = 60
TABLES_EVERY_SECONDS = 10
TIERS_EVERY_SECONDS = 60
_TABLES = "/api/v1/tables?view=lobby&status=open&limit=48"
_TIERS = "/api/v1/rummy/tiers?is_open=true&limit=200"


def browsing(url: str) -> Iterator[str]:
    stage = Stage()
    tokens, reads = tokens_of(stage.players(PEOPLE)), Timed()
    for number in range(TABLES):
        stage.late_in_a_shoe(rest_after_deals=None) if number % 5 else stage.table("rummy")
    for fee in (1000, 5000, 25_000):
        tiers.create(currency=CURRENCY, rules={"entry_fee": fee}, name=str(fee), by=stage.user)

    async def run(port: int) -> Counter[str]:
        people = [await _arrive(port, token) for token in tokens]
        used = servers.cpu_seconds()
        await asyncio.gather(*(_browse(*one, reads) for one in people))
        return servers.cpu_seconds() - used

    with servers.ours(url) as server:
        used = asyncio.run(run(server.port))
    work = f"Reads of {PEOPLE:,} people in a lobby of {TABLES} tables, {reads.refused} refused"
    yield within(work, reads.seconds, 1, sound=not reads.refused)
    yield under("The whole site's processor time meanwhile", used.total() / SECONDS, 2, "cores")


async def _arrive(port: int, token: str) -> tuple[wire.Line, wire.Line, str]:
    stream = await wire.Line.to(port)
    await stream.open_stream(wire.request("GET", "/api/v1/me/stream", token))
    return stream, await wire.Line.to(port), token


async def _browse(stream: wire.Line, line: wire.Line, token: str, reads: Timed) -> None:
    async def listen() -> None:
        while await stream.next_message():
            pass

    listening, known = asyncio.create_task(listen()), ""
    rounds = SECONDS // TABLES_EVERY_SECONDS
    reads_tiers_in = random.randrange(TIERS_EVERY_SECONDS // TABLES_EVERY_SECONDS)
    await asyncio.sleep(random.uniform(0, TABLES_EVERY_SECONDS))
    for number in range(rounds):
        await asyncio.sleep(TABLES_EVERY_SECONDS if number else 0)
        await reads.send(line, wire.request("GET", _TABLES, token, headers=known))
        if etag := re.search(rb"etag: (\S+)", line.last_head):
            known = f"If-None-Match: {etag[1].decode()}\r\n"
        if number == reads_tiers_in:
            await reads.send(line, wire.request("GET", _TIERS, token))
    if not listening.cancel():
        listening.result()  # the stream has ended, which it must not
