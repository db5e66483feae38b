from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict

from casino import days
from casino.jobs.kinds import Progress
from casino.jobs.sheets.commands import FileCommand, add_pairs
from casino.jobs.sheets.rows import Problem
from casino.jobs.uploads.store import SentFile
from casino.operators.wallets.models import BREAKS, Finding, FindingKind, Reconciliation
from casino.operators.wallets.reconciling import reading, running
from casino.operators.wallets.reconciling.reading import WalletChoices
from casino.operators.wallets.reconciling.running import NewReconciliation
from games.core.parsing import parse
from games.core.refusals import Rejection
from games.core.story import counted


class Result(Struct, frozen=True):
    """`findings` has the ids of each kind."""

    matched: int = 0
    breaks: int = 0
    findings: dict[str, list[str]] = {}
    errors: list[Problem] = []
    notes: list[str] = []
    reconciliation: UUID | None = None


class Command(FileCommand):
    help = "Compare a seamless operator's file with a day's movements, and keep what is found."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--operator", required=True, metavar="CODE")
        add("--day", required=True, type=days.argument, help="The day that the file covers.")
        add("--unit", required=True, choices=reading.UNITS, help="12.50, 1250 or 1250000.")
        add("--zone", default="", help="Where that day begins at midnight, if it is not ours.")
        for flag in ("--from-hour", "--to-hour"):
            add(flag, type=int, metavar="N", help="If the file has only a part of the day.")
        add("--afresh", action="store_true", help="Forget how this operator's files were read.")
        super().add_arguments(parser)
        for column, meanings in reading.MEANINGS.items():
            about = f"Read their word as one of {', '.join(meanings)}."
            add_pairs(parser, f"--{column}", f"WORD={column.upper()}", about)

    def handle(self, **options: Any) -> None:
        found: list[Finding] = []
        try:
            origin, file = self._reconcile(options)
        except Rejection as rejection:
            result = Result(errors=[Problem(None, None, rejection.detail)])
        else:
            result = Result(errors=self.errors(file.sheet), notes=file.sheet.notes)
            if origin.compared_at:
                found = list(origin.findings.order_by("id"))
                ids = {k: [f.reference for f in found if f.kind == k] for k in FindingKind.values}
                matched = origin.counts["matched"]
                result = Result(matched, origin.breaks, ids, [], origin.notes, origin.id)
        well = not (result.errors or result.breaks)
        self.conclude(result, _told(found, result), as_json=options["json"], well=well)

    def _reconcile(self, options: dict[str, Any]) -> tuple[Reconciliation, reading.WalletFile]:
        asked = {name: options[name] for name in NewReconciliation.__struct_fields__}
        given, by = parse(asked, NewReconciliation), self.staff(options["by"])
        file = SentFile(options["file"].name, self.content(options["file"]))
        origin = running.unsaved(given, file, by)
        usual, said = running.usual_choices(origin, given), self.choices(options)
        fields: dict[str, Any] = asdict(said) | {"columns": usual.columns | said.columns}
        choices = WalletChoices(
            **fields,
            unit=given.unit,
            types=usual.types | dict(options["type"]),
            statuses=usual.statuses | dict(options["status"]),
        )
        return origin, running.reconcile(origin, file.content, choices, Progress())


def _told(found: list[Finding], result: Result) -> Iterator[object]:
    yield from result.errors
    yield from sorted(found, key=lambda one: one.kind in BREAKS)
    yield from result.notes
    if count := len(result.errors):
        yield f"{counted(count, 'error')}. Nothing was compared."
    else:
        yield f"Matched: {result.matched:,}. Breaks: {result.breaks:,}."
