"""A real `casino serve` or `casino demo`, on a free loopback port with a data folder of its own.

with Server("demo", "--no-bots") as server:
    httpx.get(f"{server.url}/healthz")
    assert server.run("audit").returncode == 0
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from casino.runtime.folder import DataFolder
from casino.runtime.processes.children import kill_group, spawn, wait_or_kill
from casino.runtime.processes.postgres import EmbeddedPostgres
from tests.support.database import removed_afterwards

CHECKOUT = Path(__file__).parents[2]
CASINO = [sys.executable, str(CHECKOUT / "manage.py")]
SETTINGS = re.compile(
    r"CASINO_.*|CELERY_.*|DJANGO_.*|(DATABASE|EMAIL)_URL|SECRET_KEY|DEBUG|ALLOWED_HOSTS"
)
PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, what, seconds=PATIENCE_SECONDS, pause=0.05):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} seconds for {what}."
        time.sleep(pause)
    return value


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    """Entering starts it; leaving stops it and removes its data. `run` works in either state."""

    def __init__(
        self, command="serve", *arguments, environment=None, data_dir=None, program=CASINO
    ):
        self._cleanup = ExitStack()
        self._scratch = Path(tempfile.mkdtemp(prefix="casino-server-")).resolve()
        self._cleanup.enter_context(removed_afterwards(self._scratch))
        self.program = program
        self.command = command
        self.arguments = arguments
        self.data_dir = data_dir or self._scratch
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        inherited = {
            name: text for name, text in os.environ.items() if not SETTINGS.fullmatch(name)
        }
        self.environment = inherited | {"CASINO_DATA_DIR": str(self.data_dir)} | (environment or {})

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception):
        self.close()

    @property
    def database_url(self):
        embedded = EmbeddedPostgres(DataFolder(self.data_dir))
        return self.environment.get("DATABASE_URL") or embedded.url

    @property
    def demo(self):
        """The logins and addresses in demo.json."""
        return json.loads((self.data_dir / "demo.json").read_text())

    @property
    def output(self):
        """All that the latest start has printed and logged."""
        return (self._scratch / "output.txt").read_text()

    @property
    def pids(self):
        """Of postgres, web, worker, beat and any companion."""
        recorded = json.loads(DataFolder(self.data_dir).children.read_text())
        return {name: child["pid"] for name, child in recorded.items()}

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def launch(self):
        """Start it without waiting."""
        with (self._scratch / "output.txt").open("w") as output:
            self.process = spawn(
                [*self.program, self.command, "--port", str(self.port), *self.arguments],
                if_orphaned=signal.SIGTERM,
                env=self.environment,
                stdout=output,
                stderr=output,
            )

    def wait_until_ready(self):
        def has_announced_itself():
            assert self.process.poll() is None, f"casino {self.command} ended:\n{self.output}"
            return re.search(rf"^Ready |^[^{{].*{re.escape(self.url)}", self.output, re.MULTILINE)

        wait_until(has_announced_itself, f"casino {self.command} to be ready")

    def start(self):
        self.launch()
        self.wait_until_ready()
        return self

    def stop(self, how=signal.SIGTERM):
        """Its exit status. The data stays, for another `start`."""
        self.process.send_signal(how)
        wait_or_kill(self.process, patience_seconds=PATIENCE_SECONDS)
        return self.process.returncode

    def kill_child(self, name):
        """SIGKILL one child, and wait until another process has taken its place."""
        pid = self.pids[name]
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: self.pids.get(name, pid) != pid, f"a new {name}")

    def run(self, *arguments, environment=None, **options):
        """Another `casino` command on the same data, with its output captured as text."""
        return subprocess.run(
            [*self.program, *arguments],
            env=self.environment | (environment or {}),
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            **options,
        )

    def close(self):
        if self.process and self.process.poll() is None:
            self.stop()
        self._cleanup.close()


class Redis:
    """A real redis-server on a free loopback port, which stores nothing."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        self.process = spawn(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            if_orphaned=signal.SIGKILL,
            stdout=subprocess.DEVNULL,
        )
        wait_until(lambda: is_listening(self.port), "Redis to listen")

    def kill(self):
        kill_group(self.process)
