"""What a person may say about a file that does not say it itself."""

from typing import NamedTuple

from msgspec import Struct

IGNORE = "ignore"


class Choices(Struct, frozen=True, omit_defaults=True):
    """An empty one is left to the file. `columns` says what a heading is read as, or IGNORE."""

    dates: str = ""
    decimal: str = ""
    encoding: str = ""
    separator: str = ""
    sheet: str = ""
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
    "sheet": Setting("Sheet", "The name of the workbook's sheet to read."),
}


def how_to_settle(name: str) -> str:
    label, _, options = SETTINGS[name]
    values = " or ".join(options) if len(options) == 2 else "|".join(options) or "NAME"
    return f"Say which with --{name} {values}, or under “{label}” in the form."
