"""Runs one seed on a throwaway PostgreSQL. Exits with 1 if the model or the audit disagrees."""

import argparse
import os
import sys
import time

import django
import psutil
from django.conf import settings
from django.core.management import call_command

from casino.runtime.database import disconnect
from tests.simulator.model import Divergence
from tests.support.database import throwaway_postgres

REPORT_SECONDS = 15


class Progress:
    def __init__(self, total):
        self.total = total
        self.started = self.reported = time.monotonic()

    def __call__(self, simulation):
        now, done = time.monotonic(), simulation.commands
        if now - self.reported >= REPORT_SECONDS or done >= self.total:
            self.reported = now
            rate, memory = done / (now - self.started), psutil.Process().memory_info().rss
            print(f"{done:,} commands, {rate:.0f} a second, {memory >> 20} MB", flush=True)


def simulate(seed, commands):
    from tests.simulator.operators import OperatorsSimulation  # its models need Django set up

    simulation, progress = OperatorsSimulation(seed), Progress(commands)
    try:
        fingerprint = simulation.run(commands, progress)
    except Divergence as divergence:
        sys.exit(f"{divergence}\nTo replay it: --seed {seed} --commands {commands}")
    for counts in (simulation.tally, simulation.house.seen, simulation.events):
        print(", ".join(f"{count:,} {name}" for name, count in counts.most_common()))
    print(
        f"The model and the audit agree after {simulation.commands:,} commands and "
        f"{simulation.events.total():,} events, in {time.monotonic() - progress.started:.0f} s. "
        f"Fingerprint {fingerprint}."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commands", type=int, default=20_000)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with throwaway_postgres(settings.CASINO_DATA_DIR):
        try:
            call_command("migrate", verbosity=0, skip_checks=True)
            simulate(options.seed, options.commands)
        finally:
            disconnect()
