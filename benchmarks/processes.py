"""What the processes cost: time for each wager and move as more are added, and memory at rest."""

import asyncio
import os
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import psutil
import psycopg

from benchmarks import matches, served, servers
from benchmarks.results import at_most, medians, under
from benchmarks.stage import Stage, tokens_of
from tests.support.servers import Server

COUNTS = (1, 2, 4)
ROUNDS = 5
MATCHES = 750
TURNS = 4
IDLE_SECONDS = 65
SNAPSHOT_SECONDS = 80


def processes(url: str) -> Iterator[str]:
    stage = Stage()
    tokens = tokens_of(stage.players(2 * served.CLIENTS))
    for count in COUNTS:
        tables = matches.waiting_matches(stage, MATCHES)
        with servers.ours(url, CASINO_WEB_PROCESSES=str(count)) as server:
            rates, used = [], Counter[str]()
            for _ in range(ROUNDS):
                deal, before = stage.next_deal(), servers.cpu_seconds()
                rates.append(served.closed_loop_rate(server.port, deal, tokens))
                used += servers.cpu_seconds() - before
                deal.finish()
            wagers = ROUNDS * served.CLIENTS * served.REQUESTS_EACH
            yield _row(f"A wager, {count} web", used, wagers, f"{statistics.median(rates):,.0f}/s")

            room, before = matches.Room(server.port), servers.cpu_seconds()
            asyncio.run(room.play(tables, TURNS))
            slowest = f"99% in {statistics.quantiles(room.delays, n=100)[98]:.2f} s"
            used = servers.cpu_seconds() - before
            yield _row(f"A move with its streams, {count} web", used, len(room.delays), slowest)


def analyst(url: str) -> Iterator[str]:
    """Somebody begins a transaction in `psql`, and walks away."""
    stage = Stage()
    tokens = tokens_of(stage.players(2 * served.CLIENTS))

    def cost() -> float:
        deal, before = stage.next_deal(), servers.cpu_seconds()
        served.closed_loop_rate(server.port, deal, tokens)
        used = servers.cpu_seconds() - before
        deal.finish()
        return used["postgres"] / used["web"]  # which cancels the machine's own swings

    with servers.ours(url) as server, closing(psycopg.connect(url)) as session:
        [before] = medians(cost)
        session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        session.execute("SELECT count(*) FROM tables_wager")
        end = time.monotonic() + SNAPSHOT_SECONDS
        while time.monotonic() < end:
            cost()
        [after] = medians(cost)
    work = f"PostgreSQL's share of a wager, {SNAPSHOT_SECONDS} s after a transaction was left open"
    yield at_most(work, after, before, 1.5, "of the web's")


def memory(url: str) -> Iterator[str]:
    """Of a new site with its own embedded database, a minute after it is ready."""
    with Server("serve") as server:
        time.sleep(IDLE_SECONDS)
        everything = [psutil.Process(server.process.pid), *server.descendants()]
        shares = sum(one.memory_full_info().pss for one in everything)
    yield under("An idle site's memory (PSS), PostgreSQL included", shares / 1e6, 450, "MB")


def _row(work: str, used: Counter[str], count: int, pace: str) -> str:
    parts = ", ".join(f"{name} {1e6 * used[name] / count:,.0f} µs" for name in ("web", "postgres"))
    return f"| {work} on {os.cpu_count()} cores | {parts} | | {pace} | | |"
