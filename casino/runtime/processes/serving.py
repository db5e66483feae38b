"""`serve`: migrate, then run PostgreSQL, web, worker and beat until told to stop."""

import contextlib
import logging
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.utils.module_loading import import_string

from casino.runtime import database, rollbacks
from casino.runtime.errors import CannotStart
from casino.runtime.http.address import DEBUG_IS_LOCAL, Address
from casino.runtime.locks import FileLock
from casino.runtime.processes import broker
from casino.runtime.processes.children import spare_the_collector, spawn
from casino.runtime.processes.roles import (
    drop_garbage,
    fork,
    load_code,
    migrating,
    run_beat,
    run_feed,
    run_web,
    run_worker,
)
from casino.runtime.processes.supervisor import Child, Supervisor

logger = logging.getLogger(__name__)

ROLES = ("web", "worker", "beat")
TICK_SECONDS = 0.1
DEATHS_BEFORE_GIVING_UP = 3
SLOW_START_SECONDS = 60
OPEN_FILES = 16384


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """What a command adds to `serve`. Any hook may raise CannotStart."""

    before_migration: Callable[[], None] = lambda: None
    after_migration: Callable[[], None] = lambda: None
    # Is given the site's URL, or None where no web server runs.
    once_ready: Callable[[str | None], None] = lambda url: None
    # Arguments to Python by name, such as ["-m", "module"]; supervised after `once_ready`.
    companions: Mapping[str, Sequence[str]] = field(default_factory=dict)


def serve(*, host: str, port: int, roles: Collection[str] = ROLES, hooks: Hooks) -> None:
    folder = database.data_folder()
    folder.create()
    supervisor = Supervisor(folder.children)
    stop = StopRequest()
    with FileLock(folder.run / "serve.lock") as lock, contextlib.suppress(KeyboardInterrupt):
        if not lock.try_exclusive():
            raise CannotStart(
                f"Another casino server is already using {folder.path}; "
                "stop it, or set CASINO_DATA_DIR to another folder."
            )
        supervisor.end_leftovers()
        address = Address.claim(host, port) if "web" in roles else None
        if settings.DEBUG and address and not address.is_loopback:
            raise CannotStart(DEBUG_IS_LOCAL)
        if settings.CASINO_EMBEDDED_BROKER:
            broker.empty_embedded_broker(folder)
        elif set(roles) != {"web"}:
            broker.require_broker()
        _allow_many_connections()
        spare_the_collector()
        with database.owned_database() as postgres:
            try:
                if postgres:
                    supervisor.add(
                        Child("postgres", postgres.launch, postgres.process, ended_elsewhere=True)
                    )
                hooks.before_migration()
                with database.migration_lock():
                    with migrating():
                        load_code()
                    database.take_start_steps(to_serve=True)
                    rollbacks.notice()
                hooks.after_migration()
                if note_software := getattr(settings, "CASINO_NOTE_SOFTWARE", None):
                    import_string(note_software)()
                stop.interrupts = False
                for child in _children(roles, host, address):
                    supervisor.add(child)
                if _wait_until_ready(supervisor, stop, address, whole_site=set(roles) == {*ROLES}):
                    hooks.once_ready(address.url if address else None)
                    sys.stdout.flush()
                    database.disconnect()
                    for name, arguments in hooks.companions.items():
                        supervisor.add(Child(name, partial(_python, arguments)))
                while not stop.requested:
                    supervisor.tend()
                    time.sleep(TICK_SECONDS)
            finally:
                supervisor.stop()


class StopRequest:
    """Ctrl-C and its kin. The first may interrupt the start; none interrupts the shutdown."""

    def __init__(self) -> None:
        self.requested = False
        self.interrupts = True
        signal.signal(signal.SIGINT, self._receive)
        signal.signal(signal.SIGTERM, self._receive)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, self._receive)

    def _receive(self, *_: object) -> None:
        self.requested = True
        if self.interrupts:
            self.interrupts = False
            raise KeyboardInterrupt


def _children(roles: Collection[str], host: str, address: Address | None) -> Iterator[Child]:
    runs: dict[str, Callable[[], None]] = {}
    if address:
        runs["web"] = partial(run_web, address, _allowed_hosts(host, address))
    if "worker" in roles:
        runs["worker"] = partial(run_worker, settings.CASINO_DEADLINE_QUEUE, serves_players=True)
        runs["lobby"] = partial(run_worker, settings.CASINO_LOBBY_QUEUE)
        runs["jobs"] = partial(run_worker, settings.CELERY_TASK_DEFAULT_QUEUE)
        runs["feed"] = run_feed
    if "beat" in roles:
        runs["beat"] = run_beat
    drop_garbage()
    for name, run in runs.items():
        handover = settings.CASINO_HANDOVER_SECONDS if name == "web" else 0
        yield Child(name, partial(fork, name, run), more_seconds_to_stop=handover)


def _python(arguments: Sequence[str]) -> subprocess.Popen:
    inherited = {
        "CASINO_DATA_DIR": str(settings.CASINO_DATA_DIR),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    command = [sys.executable, "-P", *arguments]
    return spawn(command, if_orphaned=signal.SIGKILL, env=os.environ | inherited)


def _allowed_hosts(host: str, address: Address | None) -> list[str]:
    """Unless the operator lists them, the site also answers to the name it was started on."""
    if address is None or os.environ.get("ALLOWED_HOSTS"):
        return settings.ALLOWED_HOSTS
    if address.is_every_interface:
        logger.warning("Set ALLOWED_HOSTS to the names by which other machines reach this one.")
        return settings.ALLOWED_HOSTS
    return [*settings.ALLOWED_HOSTS, address.host, host]


def _wait_until_ready(
    supervisor: Supervisor, stop: StopRequest, address: Address | None, *, whole_site: bool
) -> bool:
    """False if told to stop first."""
    warn_at = time.monotonic() + SLOW_START_SECONDS
    while not stop.requested:
        supervisor.tend()
        for child in supervisor.children:
            if child.early_deaths >= DEATHS_BEFORE_GIVING_UP:
                raise CannotStart(f"The {child.name} process keeps failing; its errors are above.")
        if address is None or _is_ready(address, whole_site=whole_site):
            return True
        if time.monotonic() > warn_at:
            logger.warning("Still waiting for %s/healthz to report all well.", address.url)
            warn_at += SLOW_START_SECONDS
        time.sleep(TICK_SECONDS)
    return False


def _is_ready(address: Address, *, whole_site: bool) -> bool:
    """A part of the site does not wait for the rest, which another machine may start later."""
    allowed_host = settings.ALLOWED_HOSTS[0].lstrip(".").replace("*", "localhost")
    status = address.health_status(as_host=allowed_host)
    return status is not None and not (whole_site and status == HTTPStatus.SERVICE_UNAVAILABLE)


def _allow_many_connections() -> None:
    """Each open stream is a file, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
