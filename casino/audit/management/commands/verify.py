import re
from argparse import ArgumentParser
from io import BufferedReader
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from casino.audit.bundle.reading import NotABundle
from casino.audit.bundle.verify import verify
from casino.audit.management.console import VerdictCommand, verifier_key_argument
from casino.evidence.receipts.format import MAX_BYTES
from casino.evidence.receipts.verify import NotAReceipt, as_text, read_receipt, verify_receipt
from casino.tables.registry import all_games


class Command(VerdictCommand):
    help = (
        "Checks an evidence bundle or a player's receipt, with no database or server. "
        "Exits with 0 if it is sound."
    )
    key_required = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="A bundle, or a receipt.")
        parser.add_argument(
            "--witness",
            type=verifier_key_argument,
            action="append",
            default=[],
            metavar="KEY",
            help="A witness that must have cosigned the receipt. May be given several times.",
        )

    def handle(self, **options: Any) -> None:
        path = options["file"]
        trust = {"public_key": options["public_key"], "accepted": options["accept_break"]}
        try:
            with path.open("rb", buffering=MAX_BYTES) as file:
                assert isinstance(file, BufferedReader)
                check = self._receipt if _is_a_receipt(file.peek()) else self._bundle
                check(file, trust, options)
        except OSError as error:
            raise CommandError(f"Cannot read {path} ({error.strerror}).") from None
        except (NotABundle, NotAReceipt) as why:
            raise CommandError(f"{path} cannot be verified. {why}") from None

    def _bundle(self, file: BufferedReader, trust: dict, options: dict) -> None:
        if options["witness"]:
            raise CommandError("A bundle has no cosignatures: --witness is for receipts.")
        header, verdict = verify(file, games=all_games(), kept=options["seal"], **trust)
        self.conclude(
            verdict,
            f"Checked the gaming days {header.first_day} to {header.last_day}:",
            as_json=options["json"],
            first_day=header.first_day,
            last_day=header.last_day,
        )

    def _receipt(self, file: BufferedReader, trust: dict, options: dict) -> None:
        if options["seal"]:
            raise CommandError("A receipt has no seals: --seal is for bundles.")
        receipt = read_receipt(file.read(MAX_BYTES))
        proved, verdict = verify_receipt(
            receipt, games=all_games(), witnesses=options["witness"], **trust
        )
        self.conclude(
            verdict,
            f"Checked the receipt of player {receipt.player} for deal {receipt.deal}:",
            as_json=options["json"],
            deal=receipt.deal,
            player=receipt.player,
            proved=proved,
        )


def _is_a_receipt(start: bytes) -> bool:
    return re.search(r'"format"\s*:\s*"casino-receipt-', as_text(start)) is not None
