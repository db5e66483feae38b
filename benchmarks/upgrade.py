"""From 0.1.0, on a history that its own code made. UPGRADE_EVENTS says how long a one."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psycopg

from benchmarks import databases, servers
from benchmarks.results import under
from benchmarks.scale import timed
from tests.install.releases import source_of
from tests.support.servers import wait_until

EVENTS = int(os.environ.get("UPGRADE_EVENTS", 1_000_000))
PLAY = f"from benchmarks.history import History; History().grow_to({EVENTS})"
SIGNED = "SELECT coalesce(max(split_part(checkpoint, E'\\n', 2)::bigint), 0) FROM audit_treehead"
PATIENCE_SECONDS = 3600


def upgrade(_: str) -> Iterator[str]:
    url = databases.create("released", template="template0")
    _play_under_release(url)
    with psycopg.connect(url, autocommit=True) as session:
        session.execute("VACUUM ANALYZE")
        [(rows,)] = session.execute("SELECT count(*) FROM audit_sealedrow")

        seconds, megabytes = timed(["migrate"], url)
        yield under(f"Migrating {EVENTS:,} events from 0.1.0", seconds, 300, "s")
        yield under("The same, peak memory", megabytes, 300, "MB")

        def is_caught_up() -> bool:
            return session.execute(SIGNED).fetchall()[0][0] >= rows

        started = time.perf_counter()
        with servers.ours(url):
            ready = time.perf_counter() - started
            wait_until(is_caught_up, "the checkpoint", PATIENCE_SECONDS, pause=0.25)
            caught_up = time.perf_counter() - started
    yield under("Then `serve`, until it is ready", ready, 60, "s")
    yield under(f"And until all {rows:,} old rows are in the checkpoint", caught_up, 600, "s")


def _play_under_release(url: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, "-m", "casino", "shell", "--no-imports", "-c", PLAY],
            cwd=source_of("0.1.0", Path(folder)),
            env=os.environ | {"DATABASE_URL": url},
            check=True,
        )
