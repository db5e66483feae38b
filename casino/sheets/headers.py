"""Which row is the header, and which field each of its columns holds."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from casino.sheets.choices import IGNORE
from casino.sheets.grids import Cell
from games.core.refusals import Malformed, quoted

_LONGEST_HEADING = 100


class Field(NamedTuple):
    """A column that a reader knows. Its `aliases` count only where its name is not in the file."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False
    is_money: bool = False


def plain(word: str) -> str:
    """The same in any case, width or punctuation: "Date of Birth" is "date_of_birth"."""
    if word.isascii() and word.isalnum():
        return word.lower()
    folded = unicodedata.normalize("NFKC", word).casefold()
    return "".join(c for c in folded if c.isalnum() or unicodedata.category(c).startswith("M"))


def headings_of(row: Sequence[Cell]) -> list[str]:
    return [re.sub(r"[\s\0]+", " ", str(cell)).strip()[:_LONGEST_HEADING] for cell in row]


class Names:
    """A reader's fields, and the headings that a person has mapped to them."""

    def __init__(self, fields: Sequence[Field], mapped: Mapping[str, str]) -> None:
        own = {field.name for field in fields}
        for name in set(mapped.values()) - own - {IGNORE}:
            detail = f"A column cannot be read as {quoted(name)}. Use {', '.join(sorted(own))}"
            raise Malformed("unknown_field", f"{detail} or {IGNORE}.", "columns")
        self._ranks = (
            {plain(heading) or heading: name for heading, name in mapped.items()},
            {plain(field.name): field.name for field in fields},
            {plain(alias): field.name for field in fields for alias in field.aliases},
        )

    def known_in(self, row: Sequence[Cell]) -> int:
        return len(set(self.read(headings_of(row))) - {""})

    def read(self, headings: Sequence[str]) -> list[str]:
        """Each heading's field, IGNORE or nothing. Two have one field only if neither is better."""
        names = [""] * len(headings)
        words = [plain(heading) or heading for heading in headings]
        for rank in self._ranks:
            taken = set(names) - {IGNORE}
            for place, word in enumerate(words):
                if not names[place] and rank.get(word, "") not in taken:
                    names[place] = rank.get(word, "")
        return names

    def header_among(self, rows: Sequence[Sequence[Cell]]) -> int:
        """The row with the most known names, or else the first of the fullest."""

        def likeness(place: int) -> tuple[int, int, int]:
            known = self.known_in(rows[place])
            filled = sum(bool(heading) for heading in headings_of(rows[place]))
            return (known if known > 1 else 0, filled, known)

        return max(range(len(rows)), key=likeness)
