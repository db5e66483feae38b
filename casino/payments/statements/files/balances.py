"""What a file says that the provider holds at its end, in each currency."""

from collections import defaultdict
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from casino.jobs.sheets.grids import Rows
from casino.jobs.sheets.rows import Row, Sheet
from casino.payments.statements.files.built_in import Footer
from casino.payments.statements.files.figures import Exact, FigureReader, rounded


class Running(NamedTuple):
    """The balance after a row, and by how much that row moved it."""

    currency: str
    at: datetime
    balance: Exact
    moved: Exact


def after_the_latest(running: list[Running]) -> dict[str, int]:
    by_currency: dict[str, list[Running]] = defaultdict(list)
    for one in running:
        by_currency[one.currency].append(one)
    return {currency: rounded(_latest(rows).balance) for currency, rows in by_currency.items()}


def _latest(rows: list[Running]) -> Running:
    """Of rows with one time, the figures show whether the newest is at the top or at the foot."""
    upwards = rows[::-1]
    newest_first = max(upwards, rows, key=lambda order: (_steps(order), order[0].at))
    return max(newest_first, key=lambda one: one.at)


def _steps(newest_first: list[Running]) -> int:
    return sum(one.balance - one.moved == before.balance for one, before in pairwise(newest_first))


def in_footers(sheet: Sheet, footer: Footer, rows: Rows) -> dict[str, int]:
    """A file has a footer for each account and currency."""
    footers = Sheet(sheet.choices, ["amount"])
    footers.places = {"currency": 0, "direction": 1, "amount": 2}
    footers.problems = sheet.problems
    reader, balances = FigureReader(footers), defaultdict[str, int](int)
    for number, cells in rows.items():
        row = Row(footers, number, tuple(cells[at] if at < len(cells) else "" for at in footer[1:]))
        if row.has("amount") and (figures := reader.of(row)):
            balances[figures.currency] += rounded(figures.amount)
    return dict(balances)
