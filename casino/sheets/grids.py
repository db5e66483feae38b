"""What CSV files and workbooks are both read into."""

from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from typing import NamedTuple

Cell = str | int | float | date | time | timedelta


class Grid(NamedTuple):
    """`rows` start at the first, so that they are numbered as a spreadsheet numbers them."""

    rows: Iterator[Sequence[Cell]]
    name: str = ""
    separator: str = ""
    guessed_encoding: str = ""
    caveat: str = ""
