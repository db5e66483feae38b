"""What the benchmarks send their requests to, all on loopback."""

import os
import resource
import socket
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from django.conf import settings
from django.db import connection

from tests.support.servers import CHECKOUT, Server, free_port, wait_until


def allow_many_connections() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(16_384, most_files), most_files))


def ours(url: str, **variables: str) -> Server:
    allow_many_connections()
    environment = {"DATABASE_URL": url} | variables
    return Server("serve", environment=environment, data_dir=settings.CASINO_DATA_DIR)


def cpu_seconds() -> Counter[str]:
    """So far, of every process that this one has started: PostgreSQL, the web, and the others."""
    used = Counter[str]()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            kind = (
                "postgres"
                if "postgres" in process.name()
                else "web"
                if "web" in process.name()
                else "other"
            )
            used[kind] += sum(process.cpu_times()[:4])
    return used


@contextmanager
def one_insert(url: str) -> Iterator[int]:
    """Yields its port."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TABLE IF NOT EXISTS benchmarks_note (id serial PRIMARY KEY, text text)"
        )
    port = free_port()
    options = f"--interface wsgi --blocking-threads 8 --log-level error --port {port}".split()
    command = [sys.executable, "-m", "granian", *options, "benchmarks.one_insert:application"]
    with subprocess.Popen(command, cwd=CHECKOUT, env=os.environ | {"DATABASE_URL": url}) as server:
        try:
            wait_until(lambda: _is_listening(port), "the one-insert view")
            yield port
        finally:
            server.terminate()


@contextmanager
def one_millisecond_away(url: str) -> Iterator[str]:
    """Yields the database's address through a relay that holds every message, both ways."""
    command = [sys.executable, "-m", "tests.support.relay", url, "0.001"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=CHECKOUT, text=True, **pipes) as relay:
        yield relay.stdout.readline().strip()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
