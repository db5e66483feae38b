from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from casino.audit.bundle.reading import NotABundle
from casino.audit.bundle.verify import verify
from casino.audit.management.console import VerdictCommand
from casino.tables.registry import all_games


class Command(VerdictCommand):
    help = "Checks an evidence bundle, with no database or server. Exits with 0 if it is sound."
    key_required = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="A bundle from `casino export` or the admin.")

    def handle(self, **options: Any) -> None:
        path = options["file"]
        try:
            with path.open("rb") as file:
                header, verdict = verify(
                    file, public_key=options["public_key"], games=all_games(), kept=options["seal"]
                )
        except OSError as error:
            raise CommandError(f"Cannot read {path} ({error.strerror}).") from None
        except NotABundle as why:
            raise CommandError(f"{path} cannot be verified. {why}") from None
        self.conclude(
            verdict,
            f"Checked the gaming days {header.first_day} to {header.last_day}:",
            as_json=options["json"],
            first_day=header.first_day,
            last_day=header.last_day,
        )
