from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from casino.jobs.sheets.commands import FileCommand
from casino.jobs.sheets.rows import Problem
from casino.players.imports.planning import Summary
from casino.players.imports.running import import_players
from games.core.refusals import Rejection
from games.core.story import counted


class Result(Struct, frozen=True):
    """A dry run gives what an import would. With errors, its totals are of the rows it can read."""

    created: int = 0
    updated: int = 0
    unchanged: int = 0
    totals: dict[str, int] = {}
    errors: list[Problem] = []
    notes: list[str] = []


class Command(FileCommand):
    help = "Import players, with their balances, limits and exclusions: all of a file, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--operator", metavar="CODE", help="Whose they are, if not the first's."
        )
        parser.add_argument("--dry-run", action="store_true", help="Check it, and change nothing.")

    def handle(self, **options: Any) -> None:
        dry_run = options["dry_run"]
        try:
            plan = import_players(
                name=options["file"].name,
                by=self.staff(options["by"]),
                content=self.content(options["file"]),
                choices=self.choices(options),
                operator=options["operator"],
                dry_run=dry_run,
            )
        except Rejection as rejection:
            summary, result = Summary(), Result(errors=[Problem(None, None, rejection.detail)])
        else:
            summary, errors = plan.summary, self.errors(plan.sheet)
            created, updated = (0, 0) if errors else (summary.created, summary.updated)
            totals = {} if errors and not dry_run else summary.totals
            result = Result(created, updated, summary.unchanged, totals, errors, plan.sheet.notes)
        lines = _told(summary, result, dry_run)
        self.conclude(result, lines, as_json=options["json"], well=not result.errors)


def _told(summary: Summary, result: Result, dry_run: bool) -> Iterator[object]:
    yield from result.errors
    if (summary.players or summary.unchanged) and (dry_run or not result.errors):
        yield from (f"{label:<20}{text:>24}" for label, text in summary.facts.items())
    yield from result.notes
    if count := len(result.errors):
        yield f"{counted(count, 'error')}. Nothing was imported."
    elif dry_run:
        yield "No errors. This was a dry run, so nothing was imported."
    else:
        yield "Imported." if summary.players else "Nothing was new, so nothing changed."
