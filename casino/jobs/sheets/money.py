"""A column's amounts, which a spreadsheet may have made into numbers."""

import re
from decimal import Decimal

from casino.jobs.sheets.grids import Cell
from casino.jobs.sheets.limits import EXACT_DIGITS
from games.core.amounts import Notation, notation_of, parse_money
from games.core.money import decimals
from games.core.refusals import Malformed, quoted

NOTATIONS = {"point": Notation.DECIMAL_POINT, "comma": Notation.DECIMAL_COMMA, "": Notation.UNKNOWN}
_MARKS = {notation: mark for mark, notation in NOTATIONS.items()}
_PLAIN = re.compile(r"(-?(?:[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?=\.)))(?:\.([0-9]+))?")
EXPONENT = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,2}")


def mark_in(text: str) -> str:
    """Nothing, unless it can be read only one way: point or comma."""
    return _MARKS[notation_of([text])] if "." in text or "," in text else ""


def parse_amount(cell: Cell, currency: str, notation: Notation) -> int:
    text = f"{cell:.{EXACT_DIGITS}g}" if isinstance(cell, float) else str(cell)
    if type(cell) in (int, float) or EXPONENT.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if isinstance(cell, str) and int(number.as_tuple().exponent) > 0:
            detail = f"{quoted(text)} may have been rounded by a spreadsheet. Write it in full."
            raise Malformed("unclear_amount", detail)
        text, notation = f"{number.normalize():f}", Notation.DECIMAL_POINT
    # Most cells are so plain, and `parse_money` is slow to find that out.
    if found := _PLAIN.fullmatch(text):
        whole, fraction, places = found[1], found[2] or "", decimals(currency)
        if not fraction or (notation is Notation.DECIMAL_POINT and len(fraction) <= places):
            return int(whole.replace(",", "") + fraction.ljust(places, "0"))
    return parse_money(text, currency, notation)
