"""What `audit` and `verify` share: the auditor's own files, and the telling of a verdict."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand

from casino.evidence.history.findings import Verdict
from casino.evidence.receipts.verify import as_text
from casino.evidence.seals.chain import SignedSeal
from casino.evidence.tlog.notes import Unreadable, VerifierKey
from casino.runtime.printing import printable
from games.core.story import counted

KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")
VERIFIER_KEY = re.compile(r'[^\s+"]+\+[0-9a-f]{8}\+[A-Za-z0-9+/]{44}')
MAX_FILE_BYTES = 4096


def public_key_argument(text: str) -> str:
    if KEY.fullmatch(text):
        return text.lower()
    content = text if VERIFIER_KEY.fullmatch(text) else _read(text)
    if verifier_key := VERIFIER_KEY.search(content):
        return verifier_key_argument(verifier_key[0]).public_key
    keys = KEY.findall(content)
    if len(keys) != 1:
        raise ArgumentTypeError(f"{text} does not hold one key of 64 hexadecimal digits.")
    return keys[0].lower()


def verifier_key_argument(text: str) -> VerifierKey:
    try:
        return VerifierKey.read(text)
    except Unreadable as why:
        raise ArgumentTypeError(str(why)) from None


def seal_argument(path: str) -> SignedSeal:
    try:
        return msgspec.json.decode(_read(path), type=SignedSeal)
    except ValueError as error:
        raise ArgumentTypeError(f"{path} is not a seal: {error}.") from None


def _read(path: str) -> str:
    try:
        with Path(path).open("rb") as file:
            return as_text(file.read(MAX_FILE_BYTES))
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
            help="The key that you kept, in hexadecimal or as name+id+base64, or a file with it.",
        )
        parser.add_argument(
            "--accept-break",
            type=public_key_argument,
            action="append",
            default=[],
            metavar="KEY",
            help="A key that took over from a lost one, as the operator has confirmed to you.",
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
            self._tell(verdict, scope, facts.get("proved", ()))
        if not verdict.sound:
            sys.exit(1)

    def acknowledgements(self, verdict: Verdict) -> Iterable[str]:
        """Only an audit of the database meets any."""
        return ()

    def _tell(self, verdict: Verdict, scope: str, proved: Iterable[str]) -> None:
        lines = [scope, *(f"Proved: {sentence}" for sentence in proved)]
        lines += [f"{count:>12,}  {name}" for name, count in verdict.checked.items()]
        lines += [f"Not judged: {note}" for note in verdict.notes]
        lines += self.acknowledgements(verdict)
        lines += [f"FAULT {finding}" for finding in verdict.findings]
        if left_out := verdict.fault_count - len(verdict.findings):
            lines.append(f"{left_out:,} more faults are left out.")
        for line in lines:
            self.stdout.write(printable(line))
        if verdict.sound and verdict.acknowledged:
            self.stdout.write(
                self.style.WARNING("Sound, but for the faults that are acknowledged.")
            )
        elif verdict.sound:
            self.stdout.write(self.style.SUCCESS("Sound: no fault found."))
        else:
            faults = counted(verdict.fault_count, "fault")
            self.stdout.write(self.style.ERROR(f"Not sound: {faults} found."))
