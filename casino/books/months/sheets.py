"""A close laid out for an accountant. Its page and its workbook show the same tables."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from io import BytesIO
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec
from xlsxwriter import Workbook

from casino.books.chart import CHART
from casino.books.months import late_entries, proof
from casino.books.months.figures import (
    OWED_TO_PLAYERS,
    REVENUE,
    Figures,
    Liability,
    MonthBalance,
    Revenue,
)
from casino.books.months.models import MonthClose
from casino.books.reports.files.downloads import MEDIA_TYPES
from casino.books.reports.files.xlsx_file import Book
from casino.jobs.kinds import File
from casino.payments.models import Provider
from games.core.money import in_major_units
from games.core.story import in_words

MOVES = {
    "deposit": "Deposits",
    "transfer_in": "Transfers in",
    "opening_balance": "Imported balances",
    "withdrawal": "Withdrawals paid at once",
    "withdrawal_paid": "Requested withdrawals paid",
    "withdrawal_returned": "Withdrawals returned",
    "transfer_out": "Transfers out",
    "chargeback": "Chargebacks",
    "chargeback_reversed": "Chargebacks reversed",
    "stake_lost": "Stakes lost",
    "win": "Winnings",
    "commission": "Commission",
    "rake": "Rake",
    "adjustment": "Adjustments",
    "shortfall": "Debts incurred by players",
    "repayment": "Debts repaid",
}

Cell = str | Decimal | None


class Row(NamedTuple):
    currency: str
    labels: Sequence[str]
    amounts: Sequence[int]
    is_total: bool = False

    @property
    def cells(self) -> list[Cell]:
        amounts = (in_major_units(one, self.currency) for one in self.amounts)
        return [self.currency, *self.labels, *amounts]


class Table(NamedTuple):
    title: str
    note: str
    labels: tuple[str, ...]
    amounts: tuple[str, ...]
    rows: list[Row]


def figures_of(close: MonthClose) -> Figures:
    return msgspec.convert(close.figures, Figures)


def bounds(close: MonthClose) -> list[tuple[str, str]]:
    return [("From", _time(close, close.starts_at)), ("Until", _time(close, close.ends_at))]


def particulars(close: MonthClose) -> list[tuple[str, str]]:
    asked = close.approval
    signed = asked.decided_at if close.is_signed else None
    owned = close.audit.acknowledged_count
    verdict = f"Sound but for {owned:,} acknowledged" if owned else "Sound"
    return [
        *bounds(close),
        ("Prepared by", f"{asked.requested_by}, {_time(close, asked.requested_at)}"),
        ("Signed by", f"{asked.decided_by}, {_time(close, signed)}" if signed else "NOT SIGNED"),
        ("Full audit", f"{verdict}, {_time(close, close.audit.requested_at)}"),
        ("Sealed digest", proof.digest_of(close)),
    ]


def tables(close: MonthClose) -> list[Table]:
    figures, late = figures_of(close), list(_late(close))
    own = [
        Table(
            "Trial balance",
            "Players' and tables' accounts are added up by kind. An opening balance is positive "
            "for a debit. Income and expenses run from the first day of trading.",
            ("Currency", "Account", "Type"),
            ("Opening", "Debits", "Credits", "Closing debit", "Closing credit"),
            list(_trial_balance(figures.trial_balance)),
        ),
        Table(
            "Revenue",
            "Gross revenue is turnover less payouts, plus commission, and includes rake. It is "
            "before fees and adjustments. A correction counts in the month when it was made.",
            ("Currency", "Game"),
            tuple(map(in_words, REVENUE)),
            list(_revenue(figures.revenue)),
        ),
        Table(
            "Liability",
            "What the house owes players, from the month's start to its end. What players owe is "
            "not set off.",
            ("Currency", "Item"),
            ("Amount",),
            [row for one in figures.liability for row in _liability(one)],
        ),
    ]
    accruals = Table(
        "Booked afterwards",
        "What the month's breaks moved when they were booked, between its end and this close. "
        "It is in a later month's figures, so accrue it in your own books. Debits are positive.",
        ("Currency", "Account"),
        ("Amount",),
        late,
    )
    tests = Table(
        "Test accounts",
        "What test accounts played and hold. It is in the trial balance, and in neither Revenue "
        "nor Liability, since none of it can be paid out.",
        ("Currency", "Item"),
        ("Amount",),
        list(_tests(figures)),
    )
    return [*own, *(table for table in (tests, accruals) if table.rows)]


def workbook(close: MonthClose) -> File:
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as made:
        book = Book(made)
        _write_cover(book, close)
        for table in tables(close):
            _write_table(book, close, table)
    name = f"close-{close.month:%Y-%m}{'' if close.is_signed else '-not-signed'}.xlsx"
    return File(name, MEDIA_TYPES["xlsx"], [content.getvalue()])


def _time(close: MonthClose, moment: datetime) -> str:
    return f"{moment.astimezone(ZoneInfo(close.zone)):%Y-%m-%d %H:%M} {close.zone}"


def _with_total(currency: str, rows: list[tuple[tuple[str, ...], list[int]]]) -> Iterator[Row]:
    yield from (Row(currency, *row) for row in rows)
    labels = ["Total", *[""] * (len(rows[0][0]) - 1)]
    sums = [sum(column) for column in zip(*(row[1] for row in rows), strict=True)]
    yield Row(currency, labels, sums, is_total=True)


def _owners() -> dict[str, str]:
    return {"cashier": "cash desk", **{str(one.id): one.name for one in Provider.objects.all()}}


def _account(kind: str, owner: str, owners: dict[str, str]) -> tuple[str, str]:
    """Its name and its nature."""
    name, nature, _ = CHART.get(kind, (in_words(kind), "", ""))
    return f"{name}: {owners.get(owner, owner)}" if owner else name, nature


def _late(close: MonthClose) -> Iterator[Row]:
    owners, moved = _owners(), late_entries.moved(close)
    for currency, kind, owner in sorted(moved, key=lambda key: (key[0], _place(key[1], CHART))):
        yield Row(currency, _account(kind, owner, owners)[:1], [-moved[currency, kind, owner]])


def _trial_balance(lines: list[MonthBalance]) -> Iterator[Row]:
    owners = _owners()

    def laid_out(line: MonthBalance) -> tuple[tuple[str, ...], list[int]]:
        closing = max(-line.closing, 0), max(line.closing, 0)
        name = _account(line.kind, line.owner, owners)
        return name, [-line.opening, line.debits, line.credits, *closing]

    for currency, own in groupby(lines, key=lambda line: line.currency):
        ordered = sorted(own, key=lambda line: _place(line.kind, CHART))
        yield from _with_total(currency, [laid_out(line) for line in ordered])


def _revenue(games: list[Revenue]) -> Iterator[Row]:
    for currency, own in groupby(games, key=lambda game: game.currency):
        rows = [((in_words(one.game),), [getattr(one, name) for name in REVENUE]) for one in own]
        yield from _with_total(currency, list(rows))


def _liability(owed: Liability) -> Iterator[Row]:
    def row(label: str, amount: int, total: bool = False) -> Row:
        return Row(owed.currency, [label], [amount], total)

    yield row("Owed to players at the start", owed.opening, total=True)
    for kind in sorted(owed.moves, key=lambda kind: _place(kind, MOVES)):
        yield row(MOVES.get(kind, in_words(kind)), owed.moves[kind])
    yield row("Owed to players at the end", owed.closing, total=True)
    for kind in OWED_TO_PLAYERS:
        yield row(f"Of which {CHART[kind].title.lower()}", owed.parts.get(kind, 0))
    yield row("Owed by players at the end", owed.receivable, total=True)


def _tests(figures: Figures) -> Iterator[Row]:
    for owed in figures.test_liability:
        games = [one for one in figures.test_revenue if one.currency == owed.currency]
        amounts = {
            **{in_words(name): sum(getattr(one, name) for one in games) for name in REVENUE},
            "Adjustments": owed.moves.get("adjustment", 0),
            "Held at the start": owed.opening,
            "Held at the end": owed.closing,
            "Owed by them at the end": owed.receivable,
        }
        yield from (Row(owed.currency, [label], [amount]) for label, amount in amounts.items())


def _place(name: str, order: Iterable[str]) -> tuple[int, str]:
    return [*order, name].index(name), name


def _write_cover(book: Book, close: MonthClose) -> None:
    sheet, figures = book.workbook.add_worksheet("Summary"), figures_of(close)
    sheet.set_column(0, 3, 24)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.write_string(0, 0, str(close), book.bold)
    lines: list[Sequence[Cell]] = [*particulars(close), ()]
    sheet.set_row(len(lines) + 1, None, book.bold)
    lines.append(("Currency", "Gross revenue", "Owed to players", "Owed by players"))
    for owed in figures.liability:
        taken = sum(one.gross_revenue for one in figures.revenue if one.currency == owed.currency)
        lines.append(Row(owed.currency, [], [taken, owed.closing, owed.receivable]).cells)
    lines += [(), ("The transparency log's signed checkpoint, which covers the whole month:",)]
    lines += [(line,) for line in close.checkpoint.splitlines()]
    for number, line in enumerate(lines, start=1):
        book.write(sheet, number, line)


def _write_table(book: Book, close: MonthClose, table: Table) -> None:
    sheet, labels = book.workbook.add_worksheet(table.title), len(table.labels)
    sheet.set_column(0, 0, 10)
    sheet.set_column(1, 1, 36)
    sheet.set_column(2, labels + len(table.amounts), 18)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.write_string(0, 0, f"{table.title}, {close.month:%B %Y}", book.bold)
    wrapped = book.workbook.add_format({"text_wrap": True, "valign": "top"})
    sheet.merge_range(1, 0, 1, labels + len(table.amounts) - 1, table.note, wrapped)
    sheet.set_row(1, 33)
    sheet.write_row(2, 0, table.labels, book.bold)
    right = book.workbook.add_format({"bold": True, "align": "right"})
    sheet.write_row(2, labels, table.amounts, right)
    sheet.freeze_panes(3, 0)
    for number, row in enumerate(table.rows or [Row("No activity", [], [])], start=3):
        book.write(sheet, number, row.cells)
        if row.is_total:
            sheet.write_string(number, 1, row.labels[0], book.bold)
