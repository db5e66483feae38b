"""Which row is the header, and which field each of its columns holds."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_col_to_name

from casino.jobs.sheets.choices import IGNORE
from casino.jobs.sheets.grids import Cell
from games.core.refusals import Malformed, quoted

_LONGEST_HEADING = 100


class Field(NamedTuple):
    """A column that a reader knows. Its `aliases` count only where its name is not in the file.

    One that is `required` may be left out of a sheet for which `unless` holds, and `instead` tells
    a person how. One that `adds_up` may be in several columns. `about` follows its name on a form.
    """

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False
    is_money: bool = False
    unless: Callable[[Any], object] = lambda sheet: False
    instead: str = ""
    adds_up: bool = False
    about: str = ""

    @property
    def label(self) -> str:
        name = self.name.replace("_", " ").capitalize()
        return f"{name}: {self.about}" if self.about else name


def plain(word: str) -> str:
    """The same in any case, width or punctuation: "Time-out" is "time_out"."""
    folded = unicodedata.normalize("NFKC", word).casefold()
    return "".join(c for c in folded if c.isalnum() or unicodedata.category(c).startswith("M"))


def spelling_of(heading: str) -> str:
    """As `plain`, but with its signs: "Fee %" is not "Fee"."""
    signs = re.findall(r"[^\w\s.,:*?'\"`()\[\]-]|-$|^-", unicodedata.normalize("NFKC", heading))
    return plain(heading) + "".join(c for c in signs if unicodedata.category(c)[0] in "PS")


def headings_of(row: Sequence[Cell]) -> list[str]:
    """One that is empty or repeated gets its column's letter, so that each can be named."""
    found: list[str] = []
    for place, cell in enumerate(row):
        text = " ".join(str(cell)[:_LONGEST_HEADING].split())
        lettered = f"{text} column {xl_col_to_name(place)}".strip()
        found.append(text if text and text not in found else lettered)
    return found


class Names:
    """A reader's fields, and the headings that a person has mapped to them."""

    def __init__(self, fields: Sequence[Field], mapped: Mapping[str, str]) -> None:
        own = {field.name for field in fields}
        for name in set(mapped.values()) - own - {IGNORE}:
            detail = f"A column cannot be read as {quoted(name)}. Use {', '.join(sorted(own))}"
            raise Malformed("unknown_field", f"{detail} or {IGNORE}.", "column")
        self._mapped = mapped
        self._shared = {IGNORE, *(field.name for field in fields if field.adds_up)}
        self._ranks = (
            {spelling_of(field.name): field.name for field in fields},
            {spelling_of(alias): field.name for field in fields for alias in field.aliases},
        )

    def read(self, headings: Sequence[str]) -> list[str]:
        """Each heading's field, IGNORE or nothing. Two have one field only if neither is better."""
        names = [self._mapped.get(heading, "") for heading in headings]
        words = list(map(spelling_of, headings))
        loose = {spelling_of(h): name for h, name in self._mapped.items() if h not in headings}
        for rank in (loose, *self._ranks):
            taken = set(names) - ({IGNORE} if rank is self._ranks[-1] else self._shared)
            for place, word in enumerate(words):
                if not names[place] and rank.get(word, "") not in taken:
                    names[place] = rank.get(word, "")
        return names

    def header_among(self, rows: Mapping[int, Sequence[Cell]]) -> int:
        """The row with the most known names, or else the first of the fullest."""

        def likeness(number: int) -> tuple[int, int, int]:
            known = len(set(self.read(headings_of(rows[number]))) - {"", IGNORE})
            return (known if known > 1 else 0, len(rows[number]) - rows[number].count(""), known)

        return max(rows, key=likeness)
