from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict, replace

from casino import days
from casino.adminkit.rule_fields import settings_of
from casino.jobs.sheets.choices import Choices
from casino.jobs.sheets.commands import FileCommand, add_pairs
from casino.jobs.sheets.rows import Problem
from casino.payments.providers import find_provider
from casino.payments.statements.comparing import Comparison
from casino.payments.statements.files.layouts import USUAL_SLIP_DAYS, Layout
from casino.payments.statements.files.words import TYPES
from casino.payments.statements.lines import Period
from casino.payments.statements.models import LineStatus, Trouble
from casino.payments.statements.reconciling import Outcome, layout_of, reconcile
from casino.payments.statements.withdrawing import to_replace
from games.core.money import format_money
from games.core.parsing import parse
from games.core.refusals import Rejection
from games.core.story import counted

_SHARED = {*Choices.__struct_fields__, "types", "statuses", "slip_days"}
_SETTINGS = [one for one in settings_of(Layout) if one.name not in _SHARED]


class Result(Struct, frozen=True):
    """`in_transit` were made as the period ended, and are looked for in the next statement."""

    matched: int = 0
    different: list[str] = []
    missing_here: list[str] = []
    missing_there: list[str] = []
    in_transit: list[str] = []
    errors: list[Problem] = []
    notes: list[str] = []
    statement: UUID | None = None
    closing_balances: dict[str, int] = {}


class Command(FileCommand):
    help = "Compare a provider's statement with the payments recorded here, and keep the breaks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--provider", required=True, metavar="CODE")
        for flag, name in (("--from", "first"), ("--to", "last")):
            about = f"The statement's {name} gaming day."
            parser.add_argument(
                flag, required=True, type=days.argument, dest=name, metavar="DAY", help=about
            )
        super().add_arguments(parser)
        kinds, statuses = ", ".join(TYPES), ", ".join(LineStatus.values)
        add_pairs(parser, "--type", "WORD=TYPE", f"Read their word as one of {kinds}.")
        add_pairs(parser, "--status", "WORD=STATUS", f"Read their word as one of {statuses}.")
        for one in _SETTINGS:
            flag, values = f"--{one.name.replace('_', '-')}", getattr(one.kind, "values", None)
            parser.add_argument(flag, choices=values, help=f"{one.label}. {one.description}")
        parser.add_argument(
            "--afresh", action="store_true", help="Forget how this provider's files were read."
        )
        parser.add_argument(
            "--replaces", type=UUID, metavar="ID", help="Withdraw that statement for this one."
        )
        parser.add_argument(
            "--slip-days",
            type=int,
            metavar="DAYS",
            help=f"How far the provider's date may be from ours. At first, {USUAL_SLIP_DAYS}.",
        )

    def handle(self, **options: Any) -> None:
        try:
            outcome = self._reconcile(options)
        except Rejection as rejection:
            found, result = Comparison(), Result(errors=[Problem(None, None, rejection.detail)])
        else:
            found, sheet = outcome.comparison, outcome.reading.sheet
            result = Result(
                matched=len(found.matches),
                **{trouble.value: found.references(trouble) for trouble in Trouble},
                in_transit=found.in_transit,
                errors=self.errors(sheet),
                notes=sheet.notes,
                statement=outcome.statement.id if outcome.statement else None,
                closing_balances=outcome.reading.closing_balances if outcome.statement else {},
            )
        well = not (result.errors or found.disagreements)
        self.conclude(result, _told(found, result), as_json=options["json"], well=well)

    def _reconcile(self, options: dict[str, Any]) -> Outcome:
        provider = find_provider(options["provider"])
        own: dict[str, Any] = {"types": dict(options["type"]), "statuses": dict(options["status"])}
        own |= {one.name: options[one.name] for one in _SETTINGS}
        said = parse(asdict(self.choices(options)) | own, Layout)
        layout = replace(said, slip_days=options["slip_days"])
        return reconcile(
            period=Period(provider, options["first"], options["last"]),
            name=options["file"].name,
            by=self.staff(options["by"]),
            content=self.content(options["file"]),
            layout=layout.over(Layout() if options["afresh"] else layout_of(provider)),
            replaces=to_replace(options["replaces"]),
        )


def _told(found: Comparison, result: Result) -> Iterator[object]:
    yield from result.errors
    for trouble, line, detail, *_ in found.disagreements:
        what = f"{line.kind} {line.reference}, {format_money(line.amount, line.currency)}"
        yield f"{trouble.label}: {what}, {line.day}. {detail}"
    yield from (f"Left for the next statement: {reference}" for reference in result.in_transit)
    yield from result.notes
    for currency, balance in sorted(result.closing_balances.items()):
        yield f"Closing balance: {format_money(balance, currency)}."
    if result.statement:
        yield f"Kept as statement {result.statement}."
    if count := len(result.errors):
        yield f"{counted(count, 'error')}. Nothing was compared."
    else:
        yield f"Matched: {result.matched:,}. Breaks: {len(found.disagreements):,}."
