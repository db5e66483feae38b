"""Knows a provider's report by its headings. What a person has said of it comes first."""

from itertools import islice

from msgspec.structs import replace

from casino.jobs.sheets.choices import IGNORE
from casino.jobs.sheets.grids import Cell, Rows
from casino.jobs.sheets.headers import Names, headings_of, spelling_of
from casino.jobs.sheets.limits import MARGIN_ROWS
from casino.jobs.sheets.rows import Sheet
from casino.payments.statements.files.built_in import BUILT_IN, BuiltIn
from casino.payments.statements.files.layouts import FIELDS, Layout, layout_in, split_currency
from casino.payments.statements.files.moments import UNIX_TIME


class Recogniser:
    """Once called, it has the file's `built_in` layout if any, and its `footers`."""

    def __init__(self) -> None:
        self.built_in: BuiltIn | None = None
        self.footers: Rows = {}

    def __call__(self, sheet: Sheet, rows: Rows) -> None:
        said, top = layout_in(sheet), list(islice(rows.values(), MARGIN_ROWS))
        for place, row in enumerate(top):
            for one in BUILT_IN:
                if columns := _columns(one, headings_of(row), top[place + 1 :], said):
                    self.built_in = one
                    sheet.choices = said.over(replace(one.layout, columns=columns))
                    sheet.notes.append(f"Read as {one.title}.")
                    self._unframe(one, rows)
                    return
        sheet.choices = said.over(Layout(columns=_with_currencies(top, said)))

    def _unframe(self, built_in: BuiltIn, rows: Rows) -> None:
        for number in [number for number, row in rows.items() if row[0] in built_in.frame]:
            row = rows.pop(number)
            if built_in.footer and row[0] == built_in.footer.tag:
                self.footers[number] = row


def _bare(heading: str) -> str:
    return spelling_of(split_currency(heading)[0])


def _columns(
    built_in: BuiltIn, headings: list[str], below: list[list[Cell]], said: Layout
) -> dict[str, str]:
    """Nothing, unless this is its header. What it has no use for is ignored."""
    present = {_bare(heading): heading for heading in headings}
    if not present.keys() >= set(map(_bare, built_in.known_by)):
        return {}
    columns = dict.fromkeys(headings, IGNORE)
    mapped = {name for heading, name in said.columns.items() if _bare(heading) in present}
    for name, theirs in built_in.columns.items():
        found = [present[bare] for bare in map(_bare, theirs) if bare in present]
        wanted = found if name == "fee" else [] if name in mapped else found[:1]
        columns |= dict.fromkeys(wanted, name)
    if built_in.unix_times:
        places = [place for place, heading in enumerate(headings) if columns[heading] == "date"]
        dates = (str(row[place]) for row in below for place in places if place < len(row))
        return columns if any(map(UNIX_TIME.fullmatch, dates)) else {}
    return columns


def _with_currencies(top: list[list[Cell]], said: Layout) -> dict[str, str]:
    """Headings such as "Amount (INR)", each with the field that it would be without that."""
    names, money = Names(FIELDS, said.columns), {one.name for one in FIELDS if one.is_money}
    headings = headings_of(top[names.header_among(dict(enumerate(top)))])
    bare = names.read([one if one in said.columns else split_currency(one)[0] for one in headings])
    return {
        heading: name
        for heading, name in zip(headings, bare, strict=True)
        if name in money and split_currency(heading)[1]
    }
