"""What each child of `casino serve` runs. They are forked from it, and share its code."""

import gc
import logging
import os
import signal
import socket
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.utils.module_loading import import_string

from casino.runtime import database
from casino.runtime.environment import database_limits
from casino.runtime.http.address import Address
from casino.runtime.keys.site_keys import read_keys
from casino.runtime.processes.children import (
    Forked,
    give_back_free_memory,
    spare_the_collector,
    tie_to_parent,
)

OPEN_CONNECTIONS_PER_PROCESS = 15_000
FINISH_REQUESTS_SECONDS = 7
# A move in a match gives up the interpreter at each query, and then waits this long for each
# thread that is busy with a crowd.
_TURN_SECONDS = 0.001
_LIBRARIES = ("granian", "celery.apps.beat", "celery.apps.worker", "celery.worker.consumer")


def load_code() -> None:
    """Once, before any child is forked, so that none needs a copy of its own."""
    from casino.celery import app

    for name in (settings.ROOT_URLCONF, *_LIBRARIES):
        import_module(name)
    app.autodiscover_tasks(force=True)


@contextmanager
def migrating() -> Iterator[None]:
    """In a child, while the block runs. Here its garbage would cost the site 25 MB for good."""

    def migrate() -> None:
        try:
            database.migrate()
        except Exception:
            sys.exit(1)

    child = fork("migrate", migrate)
    try:
        yield
        child.wait()
    finally:
        child.terminate()
        child.wait()
    if child.poll():
        database.migrate()  # which fails here too, where its error can be told


def drop_garbage() -> None:
    gc.unfreeze()
    gc.collect()
    give_back_free_memory()


def fork(name: str, run: Callable[[], None]) -> Forked:
    def with_todays_keys() -> None:
        for key, value in read_keys(database.data_folder()).items():
            setattr(settings, key, value)
        run()

    database.disconnect()  # no two processes may share a connection
    return Forked(name, with_todays_keys)


def run_web(address: Address, allowed_hosts: list[str]) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels

    settings.ALLOWED_HOSTS = allowed_hosts
    settings.CASINO_DATABASE_LIMITS_SECONDS = database_limits(serves_players=True)
    server = Granian(
        settings.ASGI_APPLICATION,
        address=address.ip,
        port=address.port,
        interface=Interfaces.ASGI,
        websockets=False,
        workers=settings.CASINO_WEB_PROCESSES,
        backpressure=OPEN_CONNECTIONS_PER_PROCESS,
        workers_kill_timeout=FINISH_REQUESTS_SECONDS + settings.CASINO_HANDOVER_SECONDS,
        # The wait for the next request's headers is what ends an idle connection.
        http1_settings=HTTP1Settings(header_read_timeout=settings.CASINO_KEEP_ALIVE_SECONDS * 1000),
        log_level=LogLevels.error,
        log_dictconfig=settings.LOGGING,
    )
    server.serve(target_loader=partial(_load_site, os.getpid()), wrap_loader=False)


def _load_site(parent: int) -> Any:
    tie_to_parent(signal.SIGKILL, parent)()
    application = import_string(settings.ASGI_APPLICATION)
    spare_the_collector()
    sys.setswitchinterval(_TURN_SECONDS)
    return application


def run_worker(queue: str, *, serves_players: bool = False) -> None:
    settings.CASINO_DATABASE_LIMITS_SECONDS = database_limits(serves_players=serves_players)
    # Not through Celery's command line, whose imports are 10 MB for each worker.
    worker = _celery().Worker(
        queues=[queue],
        hostname=f"{queue}@{socket.gethostname()}",
        pool_cls=settings.CELERY_WORKER_POOL,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        quiet=True,
    )
    worker.start()
    sys.exit(worker.exitcode)


def run_beat() -> None:
    _celery().Beat(quiet=True).start_scheduler()


def run_feed() -> None:
    call_command("feed")


def _celery() -> Any:
    from celery.signals import setup_logging, worker_ready

    from casino.celery import app

    # Celery prints its greetings and farewells; its log goes to standard error.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # `serve` has run them
    # Celery's worry about root is pickled messages; ours are JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    # Celery leaves logging alone if this signal has a receiver.
    setup_logging.connect(lambda **_: logging.captureWarnings(True), weak=False)
    worker_ready.connect(spare_the_collector)
    return app
