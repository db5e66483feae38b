from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.audit.reports import beancount_file


class Command(BaseCommand):
    help = "Write the whole ledger as a Beancount file, with balance assertions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="where to write it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            raise CommandError(f"{file} is a folder. Name a file.")
        # A file cut short at the end of a day would still pass bean-check.
        unfinished = file.with_name(f"{file.name}.part")
        try:
            with unfinished.open("wb") as output:
                try:
                    output.writelines(beancount_file.chunks())
                    output.flush()
                    unfinished.replace(file)
                finally:
                    unfinished.unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {file}. Check it with: bean-check {file}")
