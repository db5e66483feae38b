from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from casino.operations.backups import back_up


class Command(BaseCommand):
    help = "Write the database and the keys to one new file. The site may go on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write the backup")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        size = f"{file.stat().st_size:,} bytes"
        self.stdout.write(f"Wrote {file} ({size}). It holds the keys, so keep it secret.")
