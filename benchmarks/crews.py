"""Starts client processes and times their rounds."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
PEERS_ENVIRONMENT = CHECKOUT / ".venv-bench"


class Crew:
    def __init__(self) -> None:
        self.clients: list[subprocess.Popen[str]] = []

    def rate(self, each: int, clients: int = 1) -> float:
        """Operations a second, from a common start to the last client's finish."""
        working = self.clients[:clients]
        _tell(working, str(each), "ready")
        started = time.perf_counter()
        _tell(working, "go", "done")
        return each * clients / (time.perf_counter() - started)


def ours(workload: str, url: str, clients: int = 1) -> AbstractContextManager[Crew]:
    return _crew([sys.executable, "-m", "benchmarks.client", workload], url, clients)


def peer(module: str, workload: str, url: str, clients: int = 1) -> AbstractContextManager[Crew]:
    return _crew([_peers_python(), "-m", f"benchmarks.peers.{module}", workload], url, clients)


@contextmanager
def _crew(command: Sequence[str], url: str, clients: int) -> Iterator[Crew]:
    crew = Crew()
    with ExitStack() as stack:
        for _ in range(clients):
            client = subprocess.Popen(
                command,
                cwd=CHECKOUT,
                env=os.environ | {"DATABASE_URL": url},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            crew.clients.append(stack.enter_context(client))
            _expect(client, "started")  # one at a time, since the first may make tables
        yield crew


def _tell(clients: Sequence[subprocess.Popen[str]], line: str, answer: str) -> None:
    for client in clients:
        print(line, file=client.stdin, flush=True)
    for client in clients:
        _expect(client, answer)


def _expect(client: subprocess.Popen[str], answer: str) -> None:
    if not client.stdout or client.stdout.readline() != f"{answer}\n":
        raise SystemExit("A client failed; its error is above.")


@cache
def _peers_python() -> str:
    python = PEERS_ENVIRONMENT / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS_ENVIRONMENT], check=True)
    requirements = Path(__file__).with_name("peers") / "requirements.txt"
    subprocess.run([python, "-m", "pip", "install", "-qq", "-r", requirements], check=True)
    return str(python)
