"""How long `make demo` takes to be ready, against 0.1.0's, which had no history to make."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.results import at_most
from tests.install.releases import source_of
from tests.support.servers import CHECKOUT

ROUNDS = 3
# With the most that each may take, as a multiple of 0.1.0's time.
STARTS = {
    "`make demo` in a fresh clone": 1.5,
    "The same again": 1.5,
    "The same with an empty data folder": 2,
}


def demo(_: str) -> Iterator[str]:
    rounds = [(_starts(_clone), _starts(partial(source_of, "0.1.0"))) for _ in range(ROUNDS)]
    for place, (work, most) in enumerate(STARTS.items()):
        ours, theirs = (statistics.median(one[side][place] for one in rounds) for side in (0, 1))
        yield at_most(work, ours, theirs, most, "s")


def _clone(folder: Path) -> Path:
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, folder / "clone"], check=True)
    return folder / "clone"


def _starts(fetch_into: Callable[[Path], Path]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        source, data = fetch_into(Path(folder)), Path(folder, "data")
        seconds = [_seconds_to_start(source, data) for _ in range(2)]
        shutil.rmtree(data)
        return [*seconds, _seconds_to_start(source, data)]


def _seconds_to_start(source: Path, data: Path) -> float:
    environment = os.environ | {"CASINO_DATA_DIR": str(data)}
    for inherited in ("MAKEFLAGS", "PYTHONDONTWRITEBYTECODE"):
        environment.pop(inherited, None)
    command, started = ["make", "demo", "ARGS=--port 0"], time.perf_counter()
    with subprocess.Popen(
        command, cwd=source, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as make:
        printed = []
        for line in make.stdout:
            if line.startswith(b"Ready"):
                seconds = time.perf_counter() - started
                make.terminate()
                make.communicate()
                return seconds
            printed.append(line.decode())
    raise RuntimeError(f"`make demo` ended:\n{''.join(printed)}")
