"""Keeps named child processes running, and ends them all."""

import contextlib
import json
import logging
import os
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from casino.runtime.errors import CannotStart
from casino.runtime.files import whole_file
from casino.runtime.processes.children import Process, kill_group, wait_or_kill

logger = logging.getLogger(__name__)

STEADY_SECONDS = 10
LONGEST_PAUSE_SECONDS = 5
STOP_SECONDS = 9


@dataclass
class Child:
    name: str
    launch: Callable[[], Process]
    process: Process | None = None
    ended_elsewhere: bool = False
    more_seconds_to_stop: float = 0
    early_deaths: int = 0
    launched_at: float = field(default_factory=time.monotonic)
    relaunch_at: float = 0

    def schedule_relaunch(self) -> None:
        """At once after a steady run; ever later while it keeps dying young."""
        now = time.monotonic()
        self.early_deaths = self.early_deaths + 1 if now - self.launched_at < STEADY_SECONDS else 0
        self.relaunch_at = now + min(self.early_deaths**2 / 10, LONGEST_PAUSE_SECONDS)


class Supervisor:
    def __init__(self, record: Path) -> None:
        self.record = record
        self.children: list[Child] = []

    def end_leftovers(self) -> None:
        """Kill the children of a supervisor that was killed where the system does not do so."""
        try:
            recorded = json.loads(self.record.read_text())
        except (FileNotFoundError, ValueError):
            return
        recorded.pop("postgres", None)  # it is shut down in good order by its next owner
        for child in recorded.values():
            with contextlib.suppress(psutil.Error, ProcessLookupError, PermissionError):
                if psutil.Process(child["pid"]).create_time() == child["started"]:
                    os.killpg(child["pid"], signal.SIGKILL)

    def add(self, child: Child) -> None:
        self.children.append(child)
        child.process = child.process or child.launch()
        self._write_record()

    def tend(self) -> None:
        """Notice who has died, and launch again whoever is due."""
        for child in self.children:
            if child.process and (status := child.process.poll()) is not None:
                kill_group(child.process)
                logger.warning("%s ended with status %s; starting it again.", child.name, status)
                child.process = None
                child.schedule_relaunch()
            if child.process is None and time.monotonic() >= child.relaunch_at:
                self._relaunch(child)

    def stop(self) -> None:
        end = time.monotonic() + STOP_SECONDS
        running = {
            child.process: end + child.more_seconds_to_stop
            for child in self.children
            if child.process and not child.ended_elsewhere
        }
        for process in reversed(running):
            process.terminate()
        for process in sorted(running, key=running.__getitem__):
            wait_or_kill(process, patience_seconds=max(0, running[process] - time.monotonic()))
        self.record.unlink(missing_ok=True)

    def _relaunch(self, child: Child) -> None:
        child.launched_at = time.monotonic()
        try:
            child.process = child.launch()
        except (CannotStart, OSError) as error:
            logger.error("Could not start %s: %s", child.name, error)
            child.schedule_relaunch()
        else:
            self._write_record()

    def _write_record(self) -> None:
        recorded = {
            child.name: {"pid": process.pid, "started": psutil.Process(process.pid).create_time()}
            for child in self.children
            # Forking one child reaps any other that has just ended.
            if (process := child.process) and process.poll() is None
        }
        try:
            with whole_file(self.record) as file:
                file.write(json.dumps(recorded).encode())
        except OSError as error:  # a full disk must not end the supervision
            logger.error("Could not write %s: %s", self.record, error)
