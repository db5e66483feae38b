import tempfile
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.audit.bundle.export import export
from games.core.refusals import Rejection


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a day. Write it as 2026-03-31.") from None


class Command(BaseCommand):
    help = "Writes the evidence for some gaming days, for `casino verify` to check elsewhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--from", dest="first_day", type=day, required=True, metavar="DATE")
        parser.add_argument("--to", dest="last_day", type=day, required=True, metavar="DATE")
        parser.add_argument("file", type=Path, help="Gzipped JSON Lines. It is replaced.")

    def handle(self, **options: Any) -> None:
        target = options["file"].resolve()
        if target.exists() and not target.is_file():
            raise CommandError(f"{target} is not an ordinary file.")
        try:
            # Renamed when whole, so that a failure leaves no half of a bundle.
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                draft = Path(folder, target.name)
                with draft.open("wb") as file:
                    file.writelines(
                        export(first_day=options["first_day"], last_day=options["last_day"])
                    )
                draft.replace(target)
        except Rejection as rejection:
            raise CommandError(rejection.detail) from None
        except OSError as error:
            raise CommandError(f"Cannot write {target} ({error.strerror}).") from None
        self.stdout.write(f"Wrote {target} ({target.stat().st_size:,} bytes).")
