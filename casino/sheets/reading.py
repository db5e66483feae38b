"""From a file's bytes to its rows of data, without the title, the totals and the empty rows."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from casino.sheets import csv_files, limits, workbooks
from casino.sheets.choices import IGNORE, Choices, how_to_settle
from casino.sheets.grids import Cell, Grid
from casino.sheets.headers import Field, Names, headings_of
from casino.sheets.rows import Problem, Sheet
from games.core.refusals import Malformed, quoted

MAP_A_COLUMN = 'with --column "HEADING={}", or under “Columns” in the form'
_TOTAL = re.compile(
    r"(?:(?:grand|sub|net)[- ]?)?(?:totals?|totale|totaal|sum|summe|gesamt|итого|कुल|合計|合计)"
    r"(?:[\s:.(].*)?",
    re.IGNORECASE,
)
_REMARK = re.compile(r"[#`*=].*|.*\s.*", re.DOTALL)
_MOST_LISTED = 5


def check_at_once(content: bytes) -> None:
    """The limits that need no reading."""
    limits.check_size(len(content))
    workbooks.check_packing(content)
    if not content:
        raise _empty()


def read(content: bytes, fields: Sequence[Field], choices: Choices) -> Sheet:
    """What is wrong is in the sheet's `problems`. A file that cannot be read has no rows."""
    sheet = Sheet(choices)
    try:
        check_at_once(content)
        names = Names(fields, choices.columns)
        is_workbook = workbooks.is_workbook(content)
        grids = (
            workbooks.grids_of(content) if is_workbook else [csv_files.grid_of(content, choices)]
        )
        grid, top = _chosen(grids, names, choices.sheet if is_workbook else "")
        _fill(sheet, grid, top, names, fields)
    except Malformed as refusal:
        sheet.give_up(Problem(None, None, refusal.detail))
    return sheet


def _chosen(grids: list[Grid], names: Names, wanted: str) -> tuple[Grid, list[Sequence[Cell]]]:
    """The one sheet that holds the table, with its first rows."""
    named = [grid for grid in grids if wanted.casefold() in ("", grid.name.casefold())]
    tops = ((grid, list(islice(grid.rows, limits.MARGIN_ROWS))) for grid in named)
    filled = [(grid, top) for grid, top in tops if any(any(headings_of(row)) for row in top)]
    limits.check_extent(0, max((len(row) for _, top in filled for row in top), default=0))
    known = [(grid, top) for grid, top in filled if max(map(names.known_in, top)) > 1]
    if len(likely := known or filled) == 1:
        return likely[0]
    if named and not filled:
        raise _empty()
    listed = ", ".join(quoted(grid.name) for grid in [grid for grid, _ in likely] or grids)
    problem = "Several sheets could be meant" if named else "No sheet has that name. There are"
    raise Malformed("unclear_sheet", f"{problem}: {listed}. {how_to_settle('sheet')}")


def _fill(
    sheet: Sheet, grid: Grid, top: list[Sequence[Cell]], names: Names, fields: Sequence[Field]
) -> None:
    above = names.header_among(top)
    sheet.header_row, headings = above + 1, headings_of(top[above])
    read_as = names.read(headings)
    sheet.headings = {text: name for text, name in zip(headings, read_as, strict=True) if text}
    if problems := list(_header_problems(sheet.header_row, headings, read_as, fields)):
        sheet.give_up(*problems)
        return
    places = {name: place for place, name in enumerate(read_as) if name not in ("", IGNORE)}
    sheet.places = {name: place for place, name in enumerate(places)}
    money = {places[field.name] for field in fields if field.is_money and field.name in places}
    shapes = _Shapes(headings, money, places.get("currency"))
    left_out = [number for number, row in enumerate(top[:above], 1) if shapes.looks_like_data(row)]
    sums_only: list[int] = []
    for number, raw in enumerate(chain(top[above + 1 :], grid.rows), start=above + 2):
        limits.check_extent(number, len(raw))
        row = list(map(_tidy, raw))
        if not (filled := [place for place, cell in enumerate(row) if cell != ""]):
            continue
        if shapes.is_no_data(row, filled):
            left_out.append(number)
        elif len(row) > len(headings) and (filled[-1] >= len(headings) or grid.separator == ","):
            detail = (
                f"This row has {len(row)} cells, and the header {len(headings)}. "
                f"Put quotation marks around a value that holds {quoted(grid.separator)}."
            )
            sheet.problems.append(Problem(number, None, detail))
        else:
            row += [""] * (len(headings) - len(row))
            sheet.cells[number] = tuple(row[place] for place in places.values())
            sums_only = [*sums_only[-_MOST_LISTED:], number] if money.issuperset(filled) else []
    for number in sums_only:  # totals that have no label
        del sheet.cells[number]
    limits.check_rows_of_data(len(sheet))
    sheet.notes += _notes(sheet, grid, sorted(left_out + sums_only))


class _Shapes:
    """Tells the rows that people put among the data."""

    def __init__(self, headings: list[str], money: set[int], currency: int | None) -> None:
        self.headings, self.money, self.beside_totals = headings, money, {*money, currency}

    def looks_like_data(self, row: Sequence[Cell]) -> bool:
        return sum(map(bool, headings_of(row))) > max(2, len(self.headings) // 2)

    def is_no_data(self, row: list[Cell], filled: list[int]) -> bool:
        first = str(row[filled[0]])
        if self.money.issuperset(filled):  # units, below the header
            return not any(c.isdigit() for place in filled for c in str(row[place]))
        if len(filled) == 1 and len(self.headings) > 2 and _REMARK.fullmatch(first):
            return True
        if first in self.headings and headings_of(row) == self.headings:
            return True
        label, *rest = [str(row[one]) for one in filled if one not in self.beside_totals] or [""]
        if _TOTAL.fullmatch(label) and all(map(_is_number, rest)):
            return True
        return not any(c.isalnum() for place in filled for c in str(row[place]))


def _is_number(text: str) -> bool:
    """A count, or the sum of a column that is not read."""
    return re.fullmatch(r"[-+]?[1-9][0-9]*(?:[.,][0-9]+)*|0(?:[.,][0-9]+)?", text) is not None


def _tidy(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell)
    return cell.replace("\0", "").strip()


def _header_problems(
    row: int, headings: list[str], read_as: list[str], fields: Sequence[Field]
) -> Iterator[Problem]:
    for field in fields:
        found = [text for text, name in zip(headings, read_as, strict=True) if name == field.name]
        if len(found) > 1:
            detail = f"{' and '.join(map(quoted, found))} could both be the {field.name}."
            yield Problem(row, field.name, f"{detail} Drop one {MAP_A_COLUMN.format(IGNORE)}.")
        elif field.required and not found:
            yield missing_column(row, field.name, headings)


def missing_column(row: int, name: str, headings: Sequence[str]) -> Problem:
    listed = ", ".join(quoted(text) for text in headings if text)
    detail = f"No column is called {name}. The file has {listed}."
    return Problem(row, name, f"{detail} Say which it is {MAP_A_COLUMN.format(name)}.")


def _notes(sheet: Sheet, grid: Grid, left_out: list[int]) -> Iterator[str]:
    if grid.caveat:
        yield grid.caveat
    if unread := sheet.unknown_headings:
        yield f"Columns that are not read: {', '.join(map(quoted, unread))}."
    if left_out:
        more = len(left_out) - _MOST_LISTED
        listed = ", ".join(map(str, left_out[:_MOST_LISTED])) + f" and {more:,} more" * (more > 0)
        yield f"Left out as totals or remarks: row{'s' * (len(left_out) > 1)} {listed}."
    if grid.guessed_encoding:
        texts = (str(cell) for row in sheet.cells.values() for cell in row)
        if sample := next((text for text in texts if not text.isascii()), None):
            yield (
                f"The file was read as {grid.guessed_encoding}. If {quoted(sample)} looks wrong, "
                f"it is in another encoding. {how_to_settle('encoding')}"
            )


def _empty() -> Malformed:
    return Malformed("empty_file", "The file is empty.", "file")
