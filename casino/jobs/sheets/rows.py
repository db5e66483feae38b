"""A file's rows, whose cells are read as what their column holds. Faults are kept, not raised."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from casino.jobs.sheets.choices import REMEDIES, Choices
from casino.jobs.sheets.dates import order_in, parse_date
from casino.jobs.sheets.grids import Cell, Flaw
from casino.jobs.sheets.headers import plain
from casino.jobs.sheets.limits import EXACT_DIGITS
from casino.jobs.sheets.money import EXPONENT, NOTATIONS, mark_in, parse_amount
from games.core.money import parse_currency
from games.core.refusals import Rejection, quoted

T = TypeVar("T")

# What keeps a spreadsheet from taking an id for a number.
_SHIELDED = re.compile(r"""="([^"]*)"|'([0-9]+)""")
# East Asian keyboards type digits and letters at twice the width.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_SETTLED_BY = {
    "ambiguous_date": "dates",
    "ambiguous_amount": "decimal",
    "unclear_zone": "zone",
    "unclear_unit": "unit",
}
_MOST_LISTED = 10
_ENOUGH_VOTES = 101


class Problem(Struct, frozen=True, gc=False, omit_defaults=True):
    """`row` is as a spreadsheet numbers it. Either is null where it is not one row or column."""

    row: int | None
    column: str | None
    detail: str
    remedy: str = ""

    @property
    def place_on_form(self) -> str:
        return REMEDIES[self.remedy][1] if self.remedy else ""

    def __str__(self) -> str:
        place = ", ".join(filter(None, [f"Row {self.row}" if self.row else None, self.column]))
        return f"{place}: {self.detail}" if place else self.detail


class Sheet:
    """`headings` has each of the file's, with the field that it is read as, if any."""

    def __init__(self, choices: Choices, money: Sequence[str]) -> None:
        self.choices, self.money = choices, money
        self.header_row, self.counts_from_1904 = 0, False
        self.headings: dict[str, str] = {}
        self.places: dict[str, int] = {}
        self.cells: dict[int, tuple[Cell, ...]] = {}
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self._shown: dict[str, str] = {}
        self._marks: dict[str, str] = {}

    def __iter__(self) -> Iterator["Row"]:
        return (Row(self, number, cells) for number, cells in self.cells.items())

    @property
    def problems_in_order(self) -> list[Problem]:
        return sorted(self.problems, key=lambda problem: problem.row or 0)

    def note(self, what: str, things: Sequence[int | str]) -> None:
        if things:
            listed = (quoted(x) if isinstance(x, str) else str(x) for x in things[:_MOST_LISTED])
            more = f" and {len(things) - _MOST_LISTED:,} more" * (len(things) > _MOST_LISTED)
            self.notes.append(f"{what}: {', '.join(listed)}{more}.")

    def give_up(self, *problems: Problem) -> None:
        self.cells, self.problems = {}, list(problems)

    def shown(self, witness: Callable[[str], str], name: str) -> str:
        """How most of a column's cells are written, of those that can be read only one way."""
        if name in self.places and name not in self._shown:
            cells = (row[self.places[name]] for row in self.cells.values())
            ways = (witness(cell.translate(_NARROW)) for cell in cells if isinstance(cell, str))
            votes = Counter(islice(filter(None, ways), _ENOUGH_VOTES))
            self._shown[name] = max(votes, key=votes.__getitem__, default="")
        return self._shown.get(name, "")

    def decimal_mark(self, name: str) -> str:
        """The one that is chosen, or that this column or another shows."""
        if name not in self._marks:
            marks = (self.shown(mark_in, one) for one in (name, *self.money))
            self._marks[name] = self.choices.decimal or next(filter(None, marks), "")
        return self._marks[name]

    def date_of(self, text: str, name: str, last_year: int = 2099) -> date:
        """As `parse_date` gives it, in the order that is chosen or that its column shows."""
        order = self.choices.dates or self.shown(order_in, name)
        return parse_date(text, order, last_year, self.counts_from_1904)


class Row:
    """Each reader gives None, or no text, for a cell that is empty, missing or at fault."""

    def __init__(self, sheet: Sheet, number: int, cells: tuple[Cell, ...]) -> None:
        self.number = number
        self.faulty: set[str] = set()
        self._sheet, self._cells = sheet, cells

    def may_have(self, name: str) -> bool:
        """Whether the file has such a column."""
        return name in self._sheet.places

    def has(self, name: str) -> bool:
        return self._cell(name) != ""

    def fault(self, name: str, detail: str, remedy: str = "") -> None:
        """Only a cell's first."""
        if name not in self.faulty:
            self.faulty.add(name)
            self._sheet.problems.append(Problem(self.number, name, detail, remedy))

    def require(self, *names: str, detail: str = "This cannot be empty.") -> None:
        for name in names:
            if name in self._sheet.places and not self.has(name):
                self.fault(name, detail)

    def attempt(self, name: str, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except Rejection as rejection:
            self.fault(name, rejection.detail, _SETTLED_BY.get(rejection.code, ""))
            return None

    def text(self, name: str) -> str:
        cell = self._cell(name)
        return f"{cell:.{EXACT_DIGITS}G}" if isinstance(cell, float) else str(cell)

    def identifier(self, name: str) -> str:
        """Letter for letter, with its leading zeros."""
        text = self.text(name)
        if EXPONENT.fullmatch(text) or isinstance(self._cell(name), date):
            detail = f"A spreadsheet has made a number or a date of this: {quoted(text)}."
            self.fault(name, f"{detail} Export it again, with the column as text.")
            return ""
        shielded = _SHIELDED.fullmatch(text)
        return (shielded[1] or shielded[2] or "") if shielded else text

    def word(self, name: str) -> str:
        """A keyword, in lower case and without punctuation."""
        return plain(text) or text if (text := self.text(name)) else ""

    def one_of(self, name: str, meanings: Mapping[str, T]) -> T | None:
        """`meanings` are by `word`."""
        if (word := self.word(name)) and word not in meanings:
            listed = ", ".join(dict.fromkeys(map(str, meanings.values())))
            self.fault(name, f"{quoted(self.text(name))} is none of these: {listed}.")
        return meanings.get(word)

    def currency(self, name: str) -> str | None:
        return self.parsed(name, lambda cell: parse_currency(str(cell).rstrip(".")))

    def money(self, name: str, currency: str) -> int | None:
        """In minor units."""
        notation = NOTATIONS[self._sheet.decimal_mark(name)]
        return self.parsed(name, lambda cell: parse_amount(cell, currency, notation))

    def date(self, name: str, *, last_year: int = 2099) -> date | None:
        return self.parsed(name, lambda cell: self._sheet.date_of(str(cell), name, last_year))

    def parsed(self, name: str, parse: Callable[[Cell], T]) -> T | None:
        if isinstance(cell := self._cell(name), str) and not cell.isascii():
            cell = cell.translate(_NARROW)
        return None if cell == "" else self.attempt(name, lambda: parse(cell))

    def _cell(self, name: str) -> Cell:
        cell = "" if (place := self._sheet.places.get(name)) is None else self._cells[place]
        if isinstance(cell, Flaw):
            self.fault(name, cell.detail)
            return ""
        return cell
