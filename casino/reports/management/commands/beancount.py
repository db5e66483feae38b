from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from casino.audit.management.files import replacing
from casino.audit.reports import beancount_file


class Command(BaseCommand):
    help = "Write the whole ledger as a Beancount file, with balance assertions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="where to write it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with replacing(file) as output:
            output.writelines(beancount_file.chunks())
        self.stdout.write(f"Wrote {file}. Check it with: bean-check {file}")
