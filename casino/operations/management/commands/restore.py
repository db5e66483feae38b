from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from casino.audit.tree import identity
from casino.audit.tree.nodes import Damaged
from casino.operations import passphrases
from casino.operations.restoring import restore


class Command(BaseCommand):
    help = "Load a backup into an empty data folder or database, and void the play it holds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `casino backup` wrote")
        passphrases.add_argument(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        made_at = restore(
            file,
            lambda name: self.stdout.write(f"Left out the {name}."),
            partial(passphrases.for_restore, options["passphrase_file"]),
        )
        self.stdout.write(
            f"Restored the backup of {made_at:%Y-%m-%d %H:%M:%S} UTC. Running deals and matches "
            "are void, with their stakes returned, and every table has new shuffles.\n"
            "Run `casino audit`, then `casino serve`."
        )
        with suppress(Damaged):  # the restore has logged that
            for announced in identity.restores()[:1]:
                self.stdout.write(
                    f"Announced in public: {announced}\n"
                    f"Each witness must accept {identity.log_keys().keys[-1].key}"
                )
