"""Which rows are data, which are plainly not, and which could be either."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from casino.jobs.sheets.grids import Cell, Rows
from casino.jobs.sheets.headers import Field
from games.core.amounts import numbers_in
from games.core.refusals import quoted

_TOTAL = re.compile(
    r"(?:(?:grand|sub|net)[- ]?)?(?:totals?|totale|totaal|sum|summe|gesamt|итого|कुल|合計|合计)"
    r"(?:\.|[\s:(].*)?",
    re.IGNORECASE,
)
_REMARK = re.compile(r"[#`*=]|\S*\s|\w+[:=]$")
_WORD = re.compile(r"[^\W\da-z_][^\W\d_]*")  # with a capital, as few usernames are
_NUMBER = re.compile(r"[-+]?(?!0\d)[\d.,]+")
_ROUNDING = Decimal("0.01")


class Shapes:
    def __init__(self, header: list[Cell], at: dict[str, int], fields: Sequence[Field]) -> None:
        self._header, self._currency = header, at.get("currency")
        money = {one.name for one in fields if one.is_money}
        self.money = {place for name, place in at.items() if name.partition(":")[0] in money}
        self._required = {at[one.name] for one in fields if one.required and one.name in at}
        self._unsummed: list[list[Cell]] = []
        # By currency, column and decimal mark: of all rows so far, and since the last totals.
        self._sums: list[dict[Any, Decimal]] = [defaultdict(Decimal), defaultdict(Decimal)]

    def others(self, rows: Rows, top: int, data: Container[int]) -> Iterator[tuple[int, str]]:
        """Each row that is no data, with any doubt about that. The header is row `top`."""
        foot = next((n for n in reversed(rows) if self._shape(rows[n]) == "data"), 0)
        body = [row for number, row in rows.items() if top < number <= foot]
        is_prose = cache(lambda at: any(_REMARK.match(str(c)) for r in body for c in r[at:][:1]))
        first, width = min((n for n in rows if n > top), default=0), len(self._header)
        for number, row in rows.items():
            shape = self._shape(row) if number > top else "title"
            if number in data or shape == "data":
                self._unsummed.append(row)
                continue
            (place, text), *rest = (filled := _filled(row)).items()
            label, is_whole = self._label(filled), filled.keys() >= self._required
            if not rest and max(map(text.count, ",;|\t")) >= min(max(width - 1, 1), 3):
                yield number, "This looks like a whole row in one cell."
            elif shape == "title":
                is_label = _REMARK.match(text) and not (rest and is_prose(place))
                is_word = _WORD.fullmatch(text) and (len(row) if rest else 1) < width
                if (is_label or is_word or not is_whole) and len(filled) <= max(2, width // 2):
                    yield number, ""
                else:
                    yield number, "This row is above the header, and looks like data."
            elif shape == "totals" and self._adds_up(row):
                self._sums[1].clear()
                # A player called Sum may well have nothing, or what those before them have.
                is_name = label.islower() and (number < foot or len(body) < 2)
                doubted = is_whole and label and (is_name or not any(self._figures(row).values()))
                yield number, "This adds up as totals do, but may be data." if doubted else ""
            elif shape == "totals" and (number > foot or not label.islower()):
                yield number, "This looks like a row of totals, but is not the sum of those above."
            elif shape == "remark":
                is_footer = number > foot and not is_prose(place)
                yield number, "" if is_footer else f"{quoted(text)} may be a remark, or data."
            elif shape == "layout" or (shape == "units" and number == first):
                yield number, ""
            else:
                self._unsummed.append(row)

    def _shape(self, row: list[Cell]) -> str:
        text = "".join((filled := _filled(row)).values())
        if row[: len(self._header)] == self._header or not any(map(str.isalnum, text)):
            return "layout"
        if self.money.issuperset(filled):
            return "totals" if any(map(str.isdigit, text)) else "units"
        if len(filled) == 1 and len(self._header) > 1 and _REMARK.match(text):
            return "remark"
        return "totals" if _TOTAL.fullmatch(self._label(filled)) else "data"

    def _label(self, filled: dict[int, str]) -> str:
        """Its first text, if all else in it is a currency or a number."""
        others = (c for at, c in filled.items() if at not in self.money and at != self._currency)
        label = next(others, "")
        return label if all(map(_NUMBER.fullmatch, others)) else ""

    def _adds_up(self, totals: list[Cell]) -> bool:
        while self._unsummed:
            for (currency, *where), value in self._figures(self._unsummed.pop()).items():
                for sums in self._sums:
                    for among in {currency, ""}:
                        sums[among, *where] += value
        stated, columns = self._figures(totals), self.money & _filled(totals).keys()
        return bool(columns) and any(
            columns == {key[1] for key in stated if abs(sums[key] - stated[key]) < _ROUNDING}
            for sums in self._sums
        )

    def _figures(self, row: list[Cell]) -> dict[tuple[str, int, str], Decimal]:
        currency = "".join(str(c) for at, c in enumerate(row) if at == self._currency).upper()
        cells = ((at, row[at]) for at in self.money if at < len(row))
        return {(currency, at, m): n for at, cell in cells for m, n in numbers_in(cell).items()}


def _filled(row: list[Cell]) -> dict[int, str]:
    return {place: str(cell) for place, cell in enumerate(row) if cell != ""}
