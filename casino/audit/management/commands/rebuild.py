from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError

from casino.audit.checks import spans
from casino.audit.checks.rebuild import rebuild_table
from games.core.refusals import Refused


class Command(BaseCommand):
    help = "Restores snapshots, deals, matches, wagers and shuffles from the event log."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tables", nargs="*", type=UUID, help="Table ids. By default, all.")

    def handle(self, **options: Any) -> None:
        known = [start.table for start in spans.every_table()]
        chosen = [str(table) for table in options["tables"]] or known
        if unknown := set(chosen).difference(known):
            raise CommandError(f"There is no table {min(unknown)}.")
        refused = 0
        for table in chosen:
            try:
                self.stdout.write(f"Table {table}: rebuilt from {rebuild_table(table):,} events.")
            except Refused as refusal:
                self.stderr.write(f"Table {table} is left as it was. {refusal.detail}")
                refused += 1
        if refused:
            raise CommandError(f"{refused} of {len(chosen)} tables could not be rebuilt.")
        self.stdout.write(self.style.SUCCESS("The projections now follow from the log."))
