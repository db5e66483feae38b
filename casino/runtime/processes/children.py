"""Child processes that do not outlive the process that started them."""

import contextlib
import ctypes
import gc
import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

PR_SET_PDEATHSIG = 1


def spawn(
    command: Sequence[str | Path], *, if_orphaned: signal.Signals, **options: Any
) -> subprocess.Popen:
    """Start a child in a session of its own, so that Ctrl-C reaches only its parent.

    Linux sends it `if_orphaned` when the calling thread ends, however that happens.
    """
    return subprocess.Popen(
        command,
        stdin=options.pop("stdin", subprocess.DEVNULL),
        start_new_session=True,
        preexec_fn=tie_to_parent(if_orphaned, os.getpid()),
        **options,
    )


class Forked:
    """A child that begins as a copy of this process, and so shares all the code that is loaded.

    It is started and tied as `spawn` does it. This process must have no other thread.
    """

    def __init__(self, name: str, run: Callable[[], None]) -> None:
        tie = tie_to_parent(signal.SIGKILL, os.getpid())

        def begin() -> None:
            os.setsid()
            tie()
            for inherited in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(inherited, signal.SIG_DFL)
            # For `ps` and `top`, where its command line is its parent's.
            with contextlib.suppress(OSError):
                Path("/proc/self/comm").write_text(f"casino {name}")
            run()

        spare_the_collector()  # which would write to every page, and so copy it
        self._process = multiprocessing.get_context("fork").Process(target=begin, name=name)
        self._process.start()
        self.pid: int = self._process.pid or 0
        self.terminate, self.wait = self._process.terminate, self._process.join

    def poll(self) -> int | None:
        return self._process.exitcode


Process = subprocess.Popen | Forked


def kill_group(process: Process) -> None:
    """End a child and whatever it forked."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def wait_or_kill(process: Process, *, patience_seconds: float) -> None:
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(patience_seconds)
    kill_group(process)


def tie_to_parent(death_signal: signal.Signals, parent: int) -> Callable[[], None]:
    """A function for the child to call. It loads nothing, so it is safe right after a fork."""
    if sys.platform != "linux":
        return lambda: None
    prctl = ctypes.CDLL(None).prctl

    def tie() -> None:
        prctl(PR_SET_PDEATHSIG, int(death_signal))
        if os.getppid() != parent:
            os._exit(1)

    return tie


def spare_the_collector(**_: object) -> None:
    """A collection stops every thread, so it passes over all that is loaded, and comes seldom."""
    gc.freeze()
    gc.set_threshold(20_000)


def give_back_free_memory() -> None:
    """glibc keeps what has been freed, and each forked child would copy it as it used it again."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
