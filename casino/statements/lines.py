"""A provider's file, read into lines."""

from collections.abc import Iterator
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from casino import days
from casino.jobs.kinds import Progress
from casino.payments.models import PaymentKind
from casino.payments.providers import clean_reference
from casino.players.cashier import MAX_BALANCE_AFTER_CREDIT
from casino.sheets import reading
from casino.sheets.choices import IGNORE, Choices
from casino.sheets.headers import Field, plain
from casino.sheets.rows import Row, Sheet
from games.core.money import format_money
from games.core.refusals import Malformed, quoted

USUAL_SLIP_DAYS = 1
MOST_SLIP_DAYS = 30
YEARS = range(2000, 2200)
FIELDS = (
    Field("reference", ("provider reference", "ref", "transaction id", "payment id"), True),
    Field("type", ("transaction type", "kind"), required=True),
    Field("amount", ("gross", "gross amount"), required=True, is_money=True),
    Field("fee", ("fees",), is_money=True),
    Field("currency", ("currency code",), required=True),
    Field("date", ("transaction date",), required=True),
)
_USUAL_TYPES = {
    **{kind.value: kind.value for kind in PaymentKind},
    **dict.fromkeys(("payment", "charge"), PaymentKind.DEPOSIT.value),
    "payout": PaymentKind.WITHDRAWAL.value,
    **dict.fromkeys(("chargebackreversal", "chargebackreversed"), PaymentKind.REVERSAL.value),
    **dict.fromkeys(("returned", "withdrawalreturned"), PaymentKind.RETURN.value),
}
_OUTWARD = (PaymentKind.WITHDRAWAL, PaymentKind.CHARGEBACK)
_MOST_TYPES = 50


class Layout(Choices, frozen=True):
    """`types` says what each of the provider's words for a type means, or IGNORE.

    `slip_days` is how far the provider's date may be from ours.
    """

    types: dict[str, str] = {}
    slip_days: int | None = None

    def over(self, earlier: "Layout") -> "Layout":
        """What this one leaves open is as it was."""
        return replace(
            self,
            dates=self.dates or earlier.dates,
            decimal=self.decimal or earlier.decimal,
            columns=_merged(earlier.columns, self.columns),
            types=_merged(earlier.types, self.types),
            slip_days=earlier.slip_days if self.slip_days is None else self.slip_days,
        )

    @property
    def lasting(self) -> "Layout":
        """Without what depends on how one file was saved."""
        return replace(self, encoding="", separator="", sheet="")


class Line(Struct, frozen=True, gc=False):
    """`fee` is None where the statement states none."""

    reference: str
    kind: str
    amount: int
    fee: int | None
    currency: str
    day: date


class Reading(Struct, frozen=True):
    """`types` are the file's own words, each with what it was read as, if anything."""

    sheet: Sheet
    lines: list[Line]
    types: dict[str, str]


def read(content: bytes, layout: Layout, progress: Progress) -> Reading:
    for meaning in set(layout.types.values()) - {*PaymentKind.values, IGNORE}:
        detail = f"A type is one of {', '.join(PaymentKind.values)} or {IGNORE}"
        raise Malformed("unknown_type", f"{detail}, not {quoted(meaning)}.", "types")
    sheet = reading.read(content, FIELDS, layout)
    meanings = _USUAL_TYPES | {plain(word) or word: kind for word, kind in layout.types.items()}
    progress.total, ignored = len(sheet), 0
    lines: list[Line] = []
    types: dict[str, tuple[str, str]] = {}
    for row in progress.over(sheet):
        kind = meanings.get(word := row.word("type"), "")
        if word and len(types) < _MOST_TYPES:
            types.setdefault(word, (row.text("type")[:100], kind))
        if kind == IGNORE:
            ignored += 1
        else:
            lines += _line(row, kind)
    if ignored:
        sheet.notes.append(f"Rows of a type that is ignored: {ignored:,}.")
    return Reading(sheet, lines, dict(types.values()))


def _line(row: Row, kind: str) -> Iterator[Line]:
    row.require(*(field.name for field in FIELDS if field.required))
    if not kind:
        detail = (
            f"{quoted(row.text('type'))} is none of these: {', '.join(PaymentKind.values)}. Say "
            f'which, or to ignore it, with --type "WORD=TYPE", or under “Types” in the form.'
        )
        row.fault("type", detail)
    reference = row.attempt("reference", lambda: clean_reference(row.identifier("reference")))
    day, currency = _day(row), row.currency("currency")
    if currency:
        amount, fee = _money(row, "amount", currency), _money(row, "fee", currency)
        if reference and day and amount is not None and not row.faulty:
            # Some providers write what they pay out, and their fees, as negative.
            amount = abs(amount) if kind in _OUTWARD else amount
            yield Line(reference, kind, amount, fee and abs(fee), currency, day)


def _day(row: Row) -> date | None:
    written = row.date("date")
    if written and written.year not in YEARS:
        row.fault("date", f"{written.year} is not a year that a payment can be from.")
        return None
    if isinstance(written, datetime):
        return days.day_of(written) if written.tzinfo else written.date()
    return written


def _money(row: Row, name: str, currency: str) -> int | None:
    amount = row.money(name, currency)
    if amount and abs(amount) > MAX_BALANCE_AFTER_CREDIT:
        row.fault(name, f"The most is {format_money(MAX_BALANCE_AFTER_CREDIT, currency)}.")
    return amount


def _merged(earlier: dict[str, str], later: dict[str, str]) -> dict[str, str]:
    replaced = set(map(plain, later))
    return {word: one for word, one in earlier.items() if plain(word) not in replaced} | later
