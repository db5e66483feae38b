"""More than the site can take: for ten seconds, and from senders who do not wait for each other."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from itertools import cycle

from benchmarks import servers, wire
from benchmarks.crowd import Rivals, Timed
from benchmarks.results import under, within
from benchmarks.served import closed_loop_rate, wagers_from
from benchmarks.stage import Stage, tokens_of
from casino.players.registration import register_player
from casino.tables.models import Event, Wager

SECONDS = 10
TIMES_CAPACITY = 3
MOST_LINES = 12_000  # opened beforehand, within a process's limit on files
SIGN_INS = 300
PASSWORD = "correct horse battery"


def overload(url: str) -> Iterator[str]:
    stage = Stage()
    tokens, deal, rivals = tokens_of(stage.players(1000)), stage.betting_deal(), Rivals(stage)
    answers: dict[int, list[float]] = {200: [], 503: []}
    moves = Timed()

    async def flood(port: int, rate: float) -> float:
        """Returns how long after it ended the site answered promptly again."""
        idle = asyncio.LifoQueue[wire.Line]()
        for _ in range(MOST_LINES):
            idle.put_nowait(await wire.Line.to(port))

        async def send(request: bytes) -> None:
            """Its wait for a free line counts."""
            started, line = time.perf_counter(), await idle.get()
            status, _ = await line.send(request)
            answers[status].append(time.perf_counter() - started)
            idle.put_nowait(line)

        playing = asyncio.create_task(rivals.play(port, moves))
        sent, began = [], time.perf_counter()
        for number, request in enumerate(wagers_from(deal, tokens, int(rate * SECONDS))):
            if (early := began + number / rate - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            sent.append(asyncio.create_task(send(request)))
        ended = time.perf_counter()
        while await _seconds_to_read(port, tokens[0]) > 0.1:
            pass
        recovered = time.perf_counter() - ended
        await asyncio.gather(*sent)
        playing.cancel()
        return recovered

    with servers.ours(url) as server:
        # The best of several, since the first share the cores with workers that are still loading.
        capacity = max(
            closed_loop_rate(server.port, stage.betting_deal(), tokens) for _ in range(4)
        )
        recovered = asyncio.run(flood(server.port, TIMES_CAPACITY * capacity))
    staked = Wager.objects.filter(deal_id=deal.id).count()
    if staked != len(answers[200]) or Event.objects.filter(type="turn_missed").exists():
        raise SystemExit(f"{staked} were staked, and {len(answers[200])} accepted.")
    work = f"Refusals at {TIMES_CAPACITY * capacity:,.0f} wagers/s, {staked:,} accepted"
    yield within(work, answers[503], 2)
    yield within("Rummy moves meanwhile", moves.seconds, 1, per_cent=95, sound=not moves.refused)
    yield under("Back to normal after it", recovered, 5, "s")


def sign_ins(url: str) -> Iterator[str]:
    names = [f"player{number}" for number in range(SIGN_INS)]
    for name in names:
        register_player(username=name, password=PASSWORD, by=None)
    [token] = tokens_of(Stage().players(1))

    async def sign_in(port: int, name: str) -> None:
        request = wire.request(
            "POST", "/api/v1/auth/login", "", {"username": name, "password": PASSWORD}
        )
        for pause in cycle((1, 2)):
            if (await wire.once(port, request))[0] == 200:
                return
            await asyncio.sleep(pause)

    async def run(port: int) -> Sequence[float]:
        await _seconds_to_read(port, token)
        rush, reads = asyncio.gather(*(sign_in(port, name) for name in names)), []
        async with asyncio.timeout(120):
            while not rush.done():
                reads.append(await _seconds_to_read(port, token))
                await asyncio.sleep(0.05)
        await rush
        return reads

    with servers.ours(url) as server:
        started = time.perf_counter()
        reads = asyncio.run(run(server.port))
        work = f"GET me while {SIGN_INS} sign in at once, in {time.perf_counter() - started:.0f} s"
    yield within(work, reads, 0.25)


async def _seconds_to_read(port: int, token: str) -> float:
    started = time.perf_counter()
    status, _ = await wire.once(port, wire.request("GET", "/api/v1/me", token))
    return time.perf_counter() - started if status == 200 else float("inf")
