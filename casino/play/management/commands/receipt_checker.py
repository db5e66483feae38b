from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from casino.play.catalogues import ENGLISH, catalogues
from casino.play.checker import checker_page
from casino.runtime.files import replacing


class Command(BaseCommand):
    help = "Writes the receipt checker: one HTML file, which works from disk or from any host."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", default=Path("receipt-checker.html"))
        parser.add_argument("--language", choices=list(catalogues()), default=ENGLISH)

    def handle(self, *, file: Path, language: str, **options: Any) -> str:
        with replacing(file) as page:
            page.write(checker_page(language).encode())
        return f"Wrote {file}."
