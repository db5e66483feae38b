"""What `audit` and `verify` share: the auditor's own files, and the telling of a verdict."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand

from casino.audit.history.findings import Verdict
from casino.audit.seals.chain import SignedSeal

KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")
MAX_FILE_BYTES = 4096


def public_key_argument(text: str) -> str:
    if KEY.fullmatch(text):
        return text.lower()
    keys = KEY.findall(_read(text).decode(errors="replace"))
    if len(keys) != 1:
        raise ArgumentTypeError(f"{text} does not hold one key of 64 hexadecimal digits.")
    return keys[0].lower()


def seal_argument(path: str) -> SignedSeal:
    try:
        return msgspec.json.decode(_read(path), type=SignedSeal)
    except ValueError as error:
        raise ArgumentTypeError(f"{path} is not a seal: {error}.") from None


def _read(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise ArgumentTypeError(f"Cannot read {path} ({error.strerror}).") from None


class VerdictCommand(BaseCommand):
    requires_system_checks = []
    key_required = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--public-key",
            type=public_key_argument,
            required=self.key_required,
            metavar="KEY",
            help="The public key that you kept: its file, or its 64 hexadecimal digits.",
        )
        parser.add_argument(
            "--seal",
            type=seal_argument,
            action="append",
            default=[],
            metavar="FILE",
            help="A seal that you kept. May be given several times.",
        )
        parser.add_argument("--json", action="store_true", help="Print the result as JSON.")

    def conclude(self, verdict: Verdict, scope: str, *, as_json: bool, **facts: Any) -> None:
        if as_json:
            self.stdout.write(msgspec.json.encode(facts | msgspec.to_builtins(verdict)).decode())
        else:
            self._tell(verdict, scope)
        if not verdict.sound:
            sys.exit(1)

    def _tell(self, verdict: Verdict, scope: str) -> None:
        lines = [scope]
        lines += [f"{count:>12,}  {name}" for name, count in verdict.checked.items()]
        lines += [f"Not judged: {note}" for note in verdict.notes]
        lines += [f"FAULT {finding}" for finding in verdict.findings]
        if left_out := verdict.fault_count - len(verdict.findings):
            lines.append(f"{left_out:,} more faults are left out.")
        for line in lines:
            # Stored text must not be able to steer the terminal.
            self.stdout.write("".join(c if c.isprintable() else "?" for c in line))
        if verdict.sound:
            self.stdout.write(self.style.SUCCESS("Sound: no fault found."))
        else:
            faults = f"{verdict.fault_count:,} fault{'s' * (verdict.fault_count != 1)}"
            self.stdout.write(self.style.ERROR(f"Not sound: {faults} found."))
