"""What a person may say about a file that does not say it itself."""

import re
from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct

from games.core.refusals import Malformed, quoted

IGNORE = "ignore"
LONGEST_SETTING = 100


class Choices(Struct, frozen=True, omit_defaults=True):
    """How to read a file. An empty one is left to it. `columns` has what each heading
    is read as, or "ignore".
    """

    dates: str = ""
    decimal: str = ""
    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    ignore_rows: str = ""
    read_rows: str = ""
    columns: dict[str, str] = {}


class Setting(NamedTuple):
    """A command's flag and a form's field. Without `options`, it takes any text."""

    label: str
    help: str
    options: dict[str, str] = {}


SETTINGS = {
    "dates": Setting(
        "Dates",
        "How to read a date such as 03/04/2026.",
        {"dmy": "Day first: 3 April", "mdy": "Month first: 4 March"},
    ),
    "decimal": Setting(
        "Decimal mark",
        "How to read an amount such as 1.250.",
        {"point": "A point: 1,250.50", "comma": "A comma: 1.250,50"},
    ),
    "separator": Setting(
        "Separator",
        "What stands between a CSV's cells.",
        {"comma": "Comma", "semicolon": "Semicolon", "tab": "Tab", "bar": "Vertical bar"},
    ),
    "encoding": Setting("Encoding", "A CSV's encoding, such as utf-8 or windows-1251."),
    "sheet": Setting("Sheet", "The name of the workbook's sheet to read. The others are ignored."),
    "ignore_rows": Setting("Rows to ignore", "Numbers such as 3, 17-19, or the word hidden."),
    "read_rows": Setting("Rows to read", "Those that are data though hidden or doubted, likewise."),
}
# What settles a problem: the command's flag, and its place on the form.
REMEDIES = {
    **{
        name: (f"--{name} {' or '.join(options) or 'NAME'}", label)
        for name, (label, _, options) in SETTINGS.items()
    },
    "rows": ("--read-rows or --ignore-rows, and numbers or the word hidden", "Rows"),
    "column": (f'--column "HEADING=NAME" or "HEADING={IGNORE}"', "Columns"),
    "type": (f'--type "WORD=TYPE" or "WORD={IGNORE}"', "Types"),
    "status": ('--status "WORD=STATUS"', "Statuses"),
    "zone": ("--zone and a name such as Asia/Kolkata", "Time zone"),
    "units": ("--units major or minor", "Amounts are in"),
    "unit": ("--unit major, minor or hub88", "Unit of amounts"),
    "signs": ("--signs signed or unsigned", "Signs of amounts"),
}


def check_choices(choices: Choices) -> None:
    for name, setting in SETTINGS.items():
        value = getattr(choices, name)
        if setting.options and value and value not in setting.options:
            detail = f"{name} must be one of: {', '.join(setting.options)}."
            raise Malformed("invalid_choice", detail, name)
        if len(value) > LONGEST_SETTING:
            detail = f"{name} must have at most {LONGEST_SETTING} characters."
            raise Malformed("max_length", detail, name)


def rows_among(rows: Collection[int], chosen: str, hidden: Collection[int]) -> set[int]:
    found, last = set[int](), max(rows, default=0)
    for part in chosen.lower().replace(",", " ").split():
        if span := re.fullmatch("([0-9]{1,7})(?:-([0-9]{1,7}))?", part):
            found.update(range(int(span[1]), min(int(span[2] or span[1]), last) + 1))
        elif part == "hidden":
            found.update(hidden)
        else:
            detail = f"{quoted(part)} is not a row's number, a range such as 17-19, or hidden."
            raise Malformed("invalid", detail, "rows")
    return found.intersection(rows)
