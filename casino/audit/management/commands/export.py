from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.audit.bundle.export import export
from casino.days import argument as day
from casino.runtime.files import replacing
from games.core.refusals import Rejection


class Command(BaseCommand):
    help = "Writes the evidence for some gaming days, for `casino verify` to check elsewhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--from", dest="first_day", type=day, required=True, metavar="DATE")
        parser.add_argument("--to", dest="last_day", type=day, required=True, metavar="DATE")
        parser.add_argument("file", type=Path, help="Gzipped JSON Lines. It is replaced.")

    def handle(self, *, first_day: date, last_day: date, file: Path, **options: Any) -> None:
        try:
            with replacing(file) as output:
                output.writelines(export(first_day=first_day, last_day=last_day))
        except Rejection as rejection:
            raise CommandError(rejection.detail) from None
        self.stdout.write(f"Wrote {file.resolve()} ({file.stat().st_size:,} bytes).")
