"""The same work with 1,000,000 stored events as with 100,000."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

import psutil
import psycopg

from benchmarks import crews, databases, history
from benchmarks.results import at_most, medians

SMALL, LARGE = 100_000, 1_000_000
TARGET = 1.3


def scale(url: str) -> Iterator[str]:
    play = history.History()
    play.grow_to(SMALL)
    small = databases.create("small", template=url.rpartition("/")[2])
    play.grow_to(LARGE)
    for database in (url, small):
        with psycopg.connect(database, autocommit=True) as session:
            session.execute("VACUUM ANALYZE")

    last_day = history.FIRST_DAY + history.DAY * LARGE / history.EVENTS_A_DAY
    with tempfile.TemporaryDirectory() as folder:
        export = ["export", f"--from={history.FIRST_DAY:%F}", f"--to={last_day:%F}", f"{folder}/b"]
        for command in (["audit"], export):
            (seconds, megabytes), (base_seconds, base_megabytes) = (
                timed(command, database) for database in (url, small)
            )
            per_event = 1e6 * seconds / LARGE, 1e6 * base_seconds / SMALL
            yield at_most(f"`{command[0]}`, time per event", *per_event, TARGET, "µs")
            yield at_most(f"`{command[0]}`, peak memory", megabytes, base_megabytes, TARGET, "MB")

    for work, workload, count in (
        ("A balance read", "balance_reads", 200),
        ("An admin list", "admin_lists", 10),
        ("A day's report", "day_reports", 6),
        ("A wager command", "wagers", 300),
    ):
        with crews.ours(workload, url) as large_crew, crews.ours(workload, small) as small_crew:
            rates = medians(partial(large_crew.rate, count), partial(small_crew.rate, count))
        yield at_most(work, *(1000 / rate for rate in rates), TARGET, "ms")


def timed(command: list[str], url: str) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "casino", *command],
        env=os.environ | {"DATABASE_URL": url},
        stdout=sys.stderr,
    )
    # Sampled, because the kernel's own figure would count this process's memory too.
    memory, peak = psutil.Process(process.pid), 0
    while process.poll() is None:
        peak = max(peak, memory.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"casino {command[0]} failed.")
    return time.perf_counter() - started, peak / 2**20
