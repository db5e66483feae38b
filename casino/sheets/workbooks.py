"""XLSX and XLS. Calamine reads the values; what it would lose of an XLSX is looked up here."""

import html
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from casino.sheets import limits
from casino.sheets.grids import Cell, Grid
from games.core.refusals import Malformed

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(BadZipFile, CalamineError, ParseError, zlib.error),
    *(EOFError, LookupError, OSError, RuntimeError, ValueError),
)
_XLS_CAVEAT = (
    "In an XLS file, an error such as #N/A reads as an empty cell, and a number loses the leading "
    "zeros of its format. If it may have either, save it as XLSX."
)
_MOST_INDEX_BYTES = 16 * 1024**2
_CELL = re.compile(rb'<(?:\w+:)?c\b([^<>]{0,200}?)\br="([A-Z]{1,3})([0-9]{1,7})"([^<>]{0,200})>')
_STYLE = re.compile(rb'\bs="([0-9]{1,9})"')
_ERROR = re.compile(rb"<(?:\w+:)?v>(#[^<]{0,20})<")
_ERROR_WITHIN_BYTES = 2000


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def check_packing(content: bytes) -> None:
    """Reads only the archive's index."""
    if content.startswith(_ZIP):
        with _refusing_damage():
            limits.check_unpacked_size(sum(part.file_size for part in _archive(content).filelist))


def grids_of(content: bytes) -> list[Grid]:
    """The visible sheets. None is loaded until its rows are asked for."""
    check_packing(content)
    with _refusing_damage():
        if content.startswith(_ZIP) and _archive(content).testzip():  # proves the stated sizes
            raise BadZipFile
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    caveat = "" if content.startswith(_ZIP) else _XLS_CAVEAT
    return [
        Grid(_rows(book, sheet.name, content), sheet.name, caveat=caveat)
        for sheet in book.sheets_metadata
        if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    ]


def _rows(book: CalamineWorkbook, name: str, content: bytes) -> Iterator[list[Cell]]:
    with _refusing_damage():
        mends = _survey(_archive(content), name) if content.startswith(_ZIP) else {}
        sheet = book.get_sheet_by_name(name)
    if not (sheet.start and sheet.end):
        return
    limits.check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        row: list[Cell] = [*[""] * sheet.start[1], *cells]
        for column, mend in mends.get(number, ()):
            if isinstance(mend, str):
                row[column] = mend
            elif isinstance(value := row[column], int | float) and value % 1 == 0:
                row[column] = f"{value:0{mend}.0f}"
        yield row


def _survey(archive: ZipFile, name: str) -> dict[int, list[tuple[int, str | int]]]:
    """By row and column: the text of an error, or the digits that a format pads a number to.

    Calamine reads #N/A as an empty cell, and 000417 as 417. It also makes room for every cell up
    to the furthest, so the extent is checked first.
    """
    xml, padding = archive.read(_part_of(archive, name)), _padding(archive)
    mends: dict[int, list[tuple[int, str | int]]] = defaultdict(list)
    rows = columns = 0
    for cell in _CELL.finditer(xml):
        before, letters, digits, after = cell.groups()
        if after.endswith(b"/") or xml.startswith(b"</", cell.end()):  # formatted, and empty
            continue
        row, column, marks = int(digits), _column_number(letters), before + after
        if row > rows or column >= columns:
            rows, columns = max(row, rows), max(column + 1, columns)
            limits.check_extent(rows, columns)
        if b't="e"' in marks:
            error = _ERROR.search(xml, cell.end(), cell.end() + _ERROR_WITHIN_BYTES)
            text = html.unescape(error[1].decode(errors="replace")) if error else "#VALUE!"
            mends[row].append((column, text))
        elif padding and (style := _STYLE.search(marks)) and int(style[1]) in padding:
            mends[row].append((column, padding[int(style[1])]))
    return mends


@cache
def _column_number(letters: bytes) -> int:
    """From 0."""
    return sum((one - 64) * 26**place for place, one in enumerate(reversed(letters))) - 1


def _part_of(archive: ZipFile, name: str) -> str:
    sheets = _listed(archive, "xl/workbook.xml", "{*}sheets/{*}sheet")
    sheet = next((one for one in sheets if one.get("name") == name), {})
    ids = {value for key, value in sheet.items() if key.endswith("}id")}
    for link in _listed(archive, "xl/_rels/workbook.xml.rels", "{*}Relationship"):
        if link["Id"] in ids:
            return link["Target"][1:] if link["Target"].startswith("/") else f"xl/{link['Target']}"
    raise BadZipFile


def _padding(archive: ZipFile) -> dict[int, int]:
    """The digits of each style whose format is all zeros."""
    digits = {
        one["numFmtId"]: len(one["formatCode"])
        for one in _listed(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
        if re.fullmatch("0{2,30}", one["formatCode"])
    }
    styles = enumerate(_listed(archive, "xl/styles.xml", "{*}cellXfs/{*}xf"))
    return {
        place: digits[one["numFmtId"]] for place, one in styles if one.get("numFmtId") in digits
    }


def _listed(archive: ZipFile, part: str, path: str) -> list[dict[str, str]]:
    if part not in archive.NameToInfo:
        return []
    if archive.getinfo(part).file_size > _MOST_INDEX_BYTES:
        raise BadZipFile
    return [element.attrib for element in fromstring(archive.read(part)).iterfind(path)]


def _archive(content: bytes) -> ZipFile:
    return ZipFile(io.BytesIO(content))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        detail = "The workbook has a password. Save it without one."
        raise Malformed("unreadable_file", detail, "file") from None
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and has no class that can be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        detail = "The file is damaged, or is no XLSX or XLS workbook. Save it as XLSX or CSV."
        raise Malformed("unreadable_file", detail, "file") from None
