import signal
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.fairness import generator
from games.baccarat.rules import MAX_DECKS as MOST_IN_A_SHOE
from games.rummy.play.deck import MOST_DECKS as MOST_IN_RUMMY

SHUFFLES = {
    "shoes": (generator.shoe, MOST_IN_A_SHOE),
    "rummy": (generator.rummy_pack, MOST_IN_RUMMY),
}
_BUFFER_BYTES = 2**16


class Command(BaseCommand):
    help = (
        "Writes the generator's raw bytes, or one shuffle a line, on standard output. It uses the "
        "code and the entropy that play uses, and no database."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=["bytes", *SHUFFLES])
        parser.add_argument("count", type=int, help="How many bytes, or how many shuffles.")
        parser.add_argument(
            "--decks",
            type=int,
            help=f"In each shuffle: up to {MOST_IN_A_SHOE} for shoes, and {MOST_IN_RUMMY} for "
            "Rummy. The most is the default.",
        )

    def handle(self, *, kind: str, count: int, decks: int | None, **options: Any) -> None:
        output = _output(kind, count, decks)
        if kind == "bytes" and sys.stdout.isatty():
            raise CommandError("Raw bytes would garble a terminal. Send them to a file or a pipe.")
        # A battery of tests stops reading when it has had enough.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        with open(sys.stdout.fileno(), "wb", _BUFFER_BYTES, closefd=False) as out:
            out.writelines(output)


def _output(kind: str, count: int, decks: int | None) -> Iterator[bytes]:
    if count < 1:
        raise CommandError("The count must be 1 or more.")
    if kind == "bytes":
        if decks is not None:
            raise CommandError("Bytes have no decks. Leave out --decks.")
        return generator.raw_bytes(count)
    shuffle, most = SHUFFLES[kind]
    if decks is not None and not 1 <= decks <= most:
        raise CommandError(f"--decks must be from 1 to {most} for {kind}.")
    return (f"{' '.join(shuffle(decks or most))}\n".encode() for _ in range(count))
