"""From a file's bytes to its rows of data.

A column or a row that holds anything is understood, or ignored on purpose, or it is a problem.
"""

import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from zipfile import BadZipFile, ZipFile

from casino.jobs.sheets import csv_files, limits, workbooks
from casino.jobs.sheets.choices import IGNORE, Choices, rows_among
from casino.jobs.sheets.grids import Cell, Flaw, Grid, Rows
from casino.jobs.sheets.headers import Field, Names, headings_of, spelling_of
from casino.jobs.sheets.rows import Problem, Sheet
from casino.jobs.sheets.shapes import Shapes
from games.core.refusals import Malformed, quoted

# How databases write that a cell is empty.
NULLS = frozenset(("NULL", r"\N", "0000-00-00", "0000-00-00 00:00:00"))
_HALVES_OF_A_NUMBER = re.compile(r"\D*\d+,\d{2,3}(?:\.\d+)?")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]{3,12}!|#{2,})")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_XLS = "In the old XLS format, an error such as #N/A reads as an empty cell. Save it as XLSX."


def check_at_once(content: bytes) -> None:
    """What needs no reading, but for an archive's index."""
    limits.check(size=len(content))
    if content.startswith(_OLD_OFFICE):
        is_locked = "EncryptedPackage".encode("utf-16-le") in content
        detail = "The workbook has a password. Save it without one." if is_locked else _XLS
        raise Malformed("unreadable_file", detail)
    with suppress(BadZipFile, NotImplementedError, ValueError):
        limits.check(unpacked=sum(one.file_size for one in ZipFile(io.BytesIO(content)).filelist))


def read(
    content: bytes,
    fields: Sequence[Field],
    choices: Choices,
    recognise: Callable[[Sheet, Rows], object] = lambda sheet, rows: None,
) -> Sheet:
    """What is wrong is in the sheet's `problems`. A file that cannot be read has no rows.

    `recognise` sees the rows first. It may take some out, and add to the sheet's choices.
    """
    sheet = Sheet(choices, [field.name for field in fields if field.is_money])
    try:
        check_at_once(content)
        reader = workbooks if content.startswith(workbooks.ZIP) else csv_files
        rows = _filled_rows(grid := reader.grid_of(content, choices))
        recognise(sheet, rows)
        _fill(sheet, grid, rows, fields)
    except Malformed as refusal:
        sheet.give_up(Problem(None, None, refusal.detail, refusal.attr or ""))
    return sheet


def missing_column(sheet: Sheet, name: str, instead: str = "") -> Problem:
    found = ", ".join(map(quoted, sheet.headings)) or "no known heading, and no rows of data"
    detail = f"No column is called {name}. The file has {found}. {instead}".strip()
    return Problem(sheet.header_row, name, detail, "column")


def _filled_rows(grid: Grid) -> Rows:
    rows: Rows = {}
    for number, raw in enumerate(grid.rows, start=1):
        limits.check(number, len(raw))
        if (row := list(map(_tidy, raw))).count("") < len(row):
            rows[number] = row
    if not rows:
        raise Malformed("empty_file", "The file is empty.")
    return rows


def _fill(sheet: Sheet, grid: Grid, rows: Rows, fields: Sequence[Field]) -> None:
    names = Names(fields, sheet.choices.columns)
    sheet.counts_from_1904 = grid.counts_from_1904
    sheet.header_row = top = names.header_among(dict(islice(rows.items(), limits.MARGIN_ROWS)))
    headings = headings_of(header := rows.pop(top))
    read_as = names.read(headings)
    places = _places(read_as, headings)
    _keep_data(sheet, rows, grid.hidden_rows, shapes := Shapes(header, places, fields))
    _drop_overlong(sheet, rows, grid.separator, len(header), shapes.money)
    for place, (heading, name) in enumerate(zip(headings, read_as, strict=True)):
        if name or any(row[place] != "" for row in rows.values()):
            sheet.headings[heading] = name
    detail = "This column is not known. Map it, or ignore it."
    unknown = [Problem(top, h, detail, "column") for h, name in sheet.headings.items() if not name]
    if problems := list(_header_problems(sheet, fields)):
        sheet.give_up(*problems, *unknown)
        return
    sheet.problems += unknown
    sheet.places = {name: place for place, name in enumerate(places)}
    for number in list(rows):
        sheet.cells[number] = tuple(map(rows.pop(number).__getitem__, places.values()))
    limits.check(rows=len(sheet.cells) + 2 * limits.MARGIN_ROWS)
    ignored = [text for text, name in sheet.headings.items() if name == IGNORE]
    sheet.note("Columns that are ignored", ignored)
    sheet.note("Sheets that are ignored", grid.other_sheets)
    if grid.guessed_encoding:
        texts = (str(cell) for row in sheet.cells.values() for cell in row)
        guess = f"The encoding was taken to be {grid.guessed_encoding}. Name it if these look wrong"
        sheet.note(guess, [*dict.fromkeys(text for text in texts if not text.isascii())])


def _places(read_as: list[str], headings: list[str]) -> dict[str, int]:
    """A field's further columns go by its name and their heading, such as "fee: Markup"."""
    places: dict[str, int] = {}
    for place, name in enumerate(read_as):
        if name not in ("", IGNORE):
            places[f"{name}: {headings[place]}" if name in places else name] = place
    return places


def _tidy(cell: Cell) -> Cell:
    if not isinstance(cell, str) or isinstance(cell, Flaw):
        return cell
    text = unicodedata.normalize("NFC", cell).replace("\0", "").strip()
    if _SPREADSHEET_ERROR.fullmatch(text):
        return Flaw(text, f"{quoted(text)} is a spreadsheet's error, where a value should be.")
    return "" if text in NULLS or text in "-\N{EN DASH}\N{EM DASH}" else text


def _keep_data(sheet: Sheet, rows: Rows, hidden: Collection[int], shapes: Shapes) -> None:
    """Takes each other row out, with a note. One that may be data is a problem."""
    ignored = rows_among(rows, sheet.choices.ignore_rows, hidden)
    wanted = rows_among(rows, sheet.choices.read_rows, hidden)
    doubts = dict.fromkeys((rows.keys() & hidden) - wanted - ignored, "This row is hidden.")
    for number in ignored | doubts.keys():
        del rows[number]
    doubts |= dict(shapes.others(rows, sheet.header_row, wanted.difference(hidden)))
    for number, doubt in doubts.items():
        rows.pop(number, None)
        if doubt:
            sheet.problems.append(Problem(number, None, f"{doubt} Read it, or ignore it.", "rows"))
    sheet.note("Rows left out as titles, totals or remarks", [n for n in doubts if not doubts[n]])
    sheet.note("Rows that are ignored", sorted(ignored))


def _drop_overlong(sheet: Sheet, rows: Rows, separator: str, width: int, money: set[int]) -> None:
    """A comma in an amount moves the cells after it. One at the end of every row does not."""
    pairs = ((",".join(map(str, row[at : at + 2])) for at in money) for row in rows.values())
    is_even = any(not any(map(_HALVES_OF_A_NUMBER.fullmatch, pair)) for pair in pairs)
    usual = max(width, min(map(len, rows.values()))) if is_even else width
    for number, row in list(rows.items()):
        if any(row[width:]) or (len(row) > usual and separator == ","):
            detail = f"This row has {len(rows.pop(number))} cells, and the header {width}."
            detail += f" Put quotation marks around a value that holds {quoted(separator)}."
            sheet.problems.append(Problem(number, None, detail))
        row += [""] * (width - len(row))


def _header_problems(sheet: Sheet, fields: Sequence[Field]) -> Iterator[Problem]:
    for field in fields:
        found = [text for text, name in sheet.headings.items() if name == field.name]
        if len(found) > (len(set(map(spelling_of, found))) if field.adds_up else 1):
            detail = f"{' and '.join(map(quoted, found))} could both be the {field.name}."
            yield Problem(sheet.header_row, field.name, f"{detail} Ignore one.", "column")
        elif field.required and not (found or field.unless(sheet)):
            yield missing_column(sheet, field.name, field.instead)
