"""A report as a workbook. Rows go to disk one at a time, and the finished file is streamed."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from casino import days
from casino.books.reports import scope
from casino.books.reports.columns import Column, ColumnType
from casino.books.reports.definition import Report
from casino.books.reports.files.lines import lines, values
from casino.books.reports.filters import Filters
from casino.books.reports.results import Result, run, total_columns
from casino.jobs.kinds import Progress

ROWS_PER_SHEET = 1_048_576 - 1  # Excel's limit, less the heading
LINKS_PER_SHEET = 65_530
EXACT_DIGITS = 15  # Excel rounds any more
CHUNK_BYTES = 64 * 1024
WIDTHS = {ColumnType.ID: 38, ColumnType.MOMENT: 20, ColumnType.TEXT: 24}
USUAL_WIDTH = 17


class Link(str):
    """An address of our own. Past Excel's number of links on a sheet, it is text."""


def chunks(report: Report, filters: Filters, progress: Progress | None = None) -> Iterator[bytes]:
    def fill(book: Book) -> None:
        with run(report, filters) as result:
            book.add_lines(report.columns, lines(result, progress))
            book.add_summary(result)

    return written(fill)


def written(fill: Callable[["Book"], None]) -> Iterator[bytes]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "report.xlsx"
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        with Workbook(path, options) as workbook:
            fill(Book(workbook))
        with path.open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk


class Book:
    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self.bold = workbook.add_format({"bold": True})
        self.styles: dict[str, Any] = {}

    def add_lines(self, columns: Sequence[Column], remaining: Iterator[list[Any]]) -> None:
        """On as many sheets as they need."""
        for number in count(1):
            first = next(remaining, None)
            if first is None:
                return
            sheet = self.workbook.add_worksheet("Rows" if number == 1 else f"Rows {number}")
            sheet.freeze_panes(1, 0)
            for place, column in enumerate(columns):
                sheet.set_column(place, place, WIDTHS.get(column.kind, USUAL_WIDTH))
            self.write_heading(sheet, 0, columns)
            self.write(sheet, 1, first)
            for row, line in enumerate(islice(remaining, ROWS_PER_SHEET - 1), start=2):
                self.write(sheet, row, line)

    def add_summary(self, result: Result) -> None:
        report, sheet = result.report, self.workbook.add_worksheet("Summary")
        sheet.set_column(0, len(report.columns), USUAL_WIDTH)
        sheet.write_string(0, 0, report.title, self.bold)
        filters = scope.describe(result.filters, by_id=report.anonymous)
        about = [(report.description,), (days.definition(),), *filters, ()]
        for row, line in enumerate(about, start=1):
            self.write(sheet, row, line)
        if totals := result.totals():
            columns = total_columns(report)
            self.write_heading(sheet, len(about) + 1, columns)
            for row, total in enumerate(totals, start=len(about) + 2):
                self.write(sheet, row, values(total, columns))

    def write_heading(self, sheet: Worksheet, row: int, columns: Sequence[Column]) -> None:
        for place, column in enumerate(columns):
            zone = f" ({days.zone().key})" if column.kind is ColumnType.MOMENT else ""
            sheet.write_string(row, place, column.label + zone, self.bold)

    def write(self, sheet: Worksheet, row: int, line: Sequence[Any]) -> None:
        for place, value in enumerate(line):
            match value:
                case Link() if row <= LINKS_PER_SHEET:
                    sheet.write_url(row, place, value)
                case str():
                    self.write_text(sheet, row, place, value)
                case Decimal() if len(value.as_tuple().digits) > EXACT_DIGITS:
                    sheet.write_string(row, place, str(value))
                case Decimal():
                    places = -int(value.as_tuple().exponent)
                    shape = f"#,##0.{'0' * places}" if places else "#,##0"
                    sheet.write_number(row, place, value, self.style(shape))
                case float():
                    sheet.write_number(row, place, value, self.style("0.00%"))
                case int():
                    sheet.write_number(row, place, value)
                case datetime():
                    local = value.replace(tzinfo=None)
                    sheet.write_datetime(row, place, local, self.style("yyyy-mm-dd hh:mm:ss"))
                case date():
                    sheet.write_datetime(row, place, value, self.style("yyyy-mm-dd"))

    def write_text(self, sheet: Worksheet, row: int, place: int, text: str) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and write it unescaped.
            sheet.write_rich_string(row, place, text[0], text[1], text[2:])
        elif text:
            sheet.write_string(row, place, text)

    def style(self, number_format: str) -> Any:
        if number_format not in self.styles:
            self.styles[number_format] = self.workbook.add_format({"num_format": number_format})
        return self.styles[number_format]
