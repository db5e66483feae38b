"""A file's rows, whose cells are read as what their column holds. Faults are kept, not raised."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from datetime import date
from typing import TypeVar

from msgspec import Struct

from casino.sheets import dates, money
from casino.sheets.choices import Choices
from casino.sheets.grids import Cell
from casino.sheets.headers import plain
from games.core.amounts import Notation
from games.core.money import parse_currency
from games.core.refusals import Rejection, quoted

T = TypeVar("T")

_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]{3,12}!|#{2,})")
# What keeps a spreadsheet from taking an id for a number.
_SHIELDED = re.compile(r"""="([^"]*)"|'([0-9]+)""")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")


class Problem(Struct, frozen=True, gc=False):
    """`row` is as a spreadsheet numbers it. Either is null where it is not one row or column."""

    row: int | None
    column: str | None
    detail: str

    def __str__(self) -> str:
        place = ", ".join(filter(None, [f"Row {self.row}" if self.row else None, self.column]))
        return f"{place}: {self.detail}" if place else self.detail


class Sheet:
    """`headings` has each of the file's, with the field that it is read as, if any."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.header_row = 0
        self.headings: dict[str, str] = {}
        self.places: dict[str, int] = {}
        self.cells: dict[int, tuple[Cell, ...]] = {}
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self._notations: dict[str, Notation] = {}
        self._orders: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator["Row"]:
        return (Row(self, number, cells) for number, cells in self.cells.items())

    @property
    def unknown_headings(self) -> list[str]:
        return [heading for heading, name in self.headings.items() if not name]

    def give_up(self, *problems: Problem) -> None:
        self.cells, self.problems = {}, list(problems)

    def notation(self, name: str) -> Notation:
        if name not in self._notations:
            chosen = money.CHOSEN_NOTATIONS.get(self.choices.decimal)
            self._notations[name] = chosen or money.notation_in(self._column(name))
        return self._notations[name]

    def order(self, name: str) -> str:
        if name not in self._orders:
            self._orders[name] = self.choices.dates or dates.order_of(self._column(name))
        return self._orders[name]

    def _column(self, name: str) -> Iterator[Cell]:
        return (_narrowed(row[self.places[name]]) for row in self.cells.values())


class Row:
    """Each reader gives None, or no text, for a cell that is empty, missing or at fault."""

    def __init__(self, sheet: Sheet, number: int, cells: tuple[Cell, ...]) -> None:
        self.number = number
        self.faulty: set[str] = set()
        self._sheet, self._cells = sheet, cells

    def has(self, name: str) -> bool:
        return self._cell(name) != ""

    def filled_among(self, names: Container[str]) -> list[str]:
        return [name for name in self._sheet.places if name in names and self.has(name)]

    def fault(self, name: str, detail: str) -> None:
        """Only a cell's first."""
        if name not in self.faulty:
            self.faulty.add(name)
            self._sheet.problems.append(Problem(self.number, name, detail))

    def require(self, *names: str) -> None:
        for name in names:
            if not self.has(name):
                self.fault(name, "This cannot be empty.")

    def attempt(self, name: str, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except Rejection as rejection:
            self.fault(name, rejection.detail)
            return None

    def text(self, name: str) -> str:
        cell = self._cell(name)
        if isinstance(cell, float):
            return f"{cell:.{money.EXACT_DIGITS}G}"
        text = str(cell)
        if text.startswith("#") and _SPREADSHEET_ERROR.fullmatch(text):
            self.fault(name, f"{quoted(text)} is a spreadsheet's error, where a value should be.")
            return ""
        return text

    def identifier(self, name: str) -> str:
        """Letter for letter, with its leading zeros."""
        text = self.text(name)
        if money.EXPONENT.fullmatch(text) or isinstance(self._cell(name), date):
            detail = (
                f"A spreadsheet has made a number or a date of this: {quoted(text)}. "
                "Export it again, with the column as text."
            )
            self.fault(name, detail)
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
        code = str(_narrowed(self.text(name))).rstrip(".")
        return self.attempt(name, lambda: parse_currency(code)) if code else None

    def money(self, name: str, currency: str) -> int | None:
        """In minor units."""
        if (cell := _narrowed(self._cell(name))) == "":
            return None
        notation = self._sheet.notation(name)
        return self.attempt(name, lambda: money.parse_amount(cell, currency, notation))

    def date(self, name: str, *, last_year: int = 2099) -> date | None:
        """As `dates.parse_date` gives it."""
        if (cell := _narrowed(self._cell(name))) == "":
            return None
        order = self._sheet.order(name)
        return self.attempt(name, lambda: dates.parse_date(cell, order, last_year=last_year))

    def _cell(self, name: str) -> Cell:
        place = self._sheet.places.get(name)
        return "" if place is None or self._cells[place] in _DASHES else self._cells[place]


def _narrowed(cell: Cell) -> Cell:
    """East Asian keyboards type digits and letters at twice the width."""
    return cell.translate(_NARROW) if isinstance(cell, str) and not cell.isascii() else cell
