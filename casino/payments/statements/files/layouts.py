"""A layout: what a provider's columns and words mean, and how it writes amounts and times."""

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated, Literal, cast

from msgspec import Meta
from msgspec.structs import asdict, replace

from casino.adminkit.record_forms import look
from casino.jobs.sheets.choices import LONGEST_SETTING, Choices
from casino.jobs.sheets.headers import Field, plain, spelling_of
from casino.jobs.sheets.rows import Sheet
from games.core.currencies import MONEY_DECIMALS

USUAL_SLIP_DAYS = 1
MOST_SLIP_DAYS = 30
GROSS = ("amount", "debit", "credit")
NET = ("net_amount", "net_debit", "net_credit")
_CODE_AT_THE_END = re.compile(r"(.+?)[\s_(\[]+(?:in\s+)?([a-z]{3})[)\]]?", re.IGNORECASE)
_SHORT = Meta(max_length=LONGEST_SETTING)


def _setting(label: str, description: str, **labels: str) -> Meta:
    return Meta(description=description, extra={"label": label, "labels": labels})


SlipDays = Annotated[
    int,
    Meta(
        ge=0,
        le=MOST_SLIP_DAYS,
        description=(
            "How far the provider's date may be from ours. At first, one. It is remembered."
        ),
    ),
    look(label="Days that a date may slip"),
]
Units = Annotated[
    Literal["major", "minor", "hundredths", "fractions"],
    _setting(
        "Amounts are in",
        "What an amount counts. At first, major units.",
        major="Major units: 12.50",
        minor="Minor units: 1250",
        hundredths="Hundredths, even of a currency that has none",
        fractions="Major units, to be rounded: 12.4981",
    ),
]
Signs = Annotated[
    Literal["signed", "unsigned"],
    _setting(
        "Signs of amounts",
        "Whether the sign of an amount says which way the money went.",
        signed="What leaves the balance is negative",
        unsigned="Only the type says which way it went",
    ),
]
FeeSign = Annotated[
    Literal["positive", "negative"],
    _setting(
        "Sign of a fee",
        "That of a fee that is charged. One with the other sign was given back.",
    ),
]
Currency = Annotated[
    str, _SHORT, _setting("Currency", "That of every line, in a file that names none.")
]
OnlyType = Annotated[
    Literal["payment", "deposit", "withdrawal"],
    _setting(
        "Type of every line",
        "In a file with no column for it.",
        payment="Deposit or withdrawal, by its sign",
    ),
]
Zone = Annotated[
    str,
    _SHORT,
    _setting("Time zone", "Such as Europe/Malta, for times that do not make theirs clear."),
]
FeeWords = Annotated[
    str,
    _SHORT,
    _setting(
        "Descriptions of fees",
        "Those that make a row a fee whatever its type, with commas between them.",
    ),
]


class Layout(Choices, frozen=True):
    """`types` and `statuses` say what each of the provider's words means. A type may be "ignore".

    A setting that is null is left to the file.
    """

    types: dict[str, str] = {}
    statuses: dict[str, str] = {}
    units: Units | None = None
    signs: Signs | None = None
    fee_sign: FeeSign | None = None
    fee_words: FeeWords | None = None
    only_type: OnlyType | None = None
    currency: Currency | None = None
    zone: Zone | None = None
    slip_days: SlipDays | None = None

    def over(self, earlier: "Layout") -> "Layout":
        """What this one leaves open is as it was."""
        said = {name: one for name, one in asdict(self).items() if one not in ("", None)}
        return replace(
            replace(earlier, **said),
            columns=_merged(earlier.columns, self.columns, spelling_of),
            types=_merged(earlier.types, self.types, plain),
            statuses=_merged(earlier.statuses, self.statuses, plain),
        )

    @property
    def lasting(self) -> "Layout":
        """Without what depends on how one file was saved."""
        return replace(self, encoding="", separator="", sheet="", ignore_rows="", read_rows="")


def layout_in(sheet: Sheet) -> Layout:
    return cast(Layout, sheet.choices)


def split_currency(heading: str) -> tuple[str, str]:
    """Of "Amount (INR)", "Amount" and "INR"."""
    found = _CODE_AT_THE_END.fullmatch(unicodedata.normalize("NFKC", heading))
    return (
        (found[1], found[2].upper())
        if found and found[2].upper() in MONEY_DECIMALS
        else (heading, "")
    )


def currencies_in_headings(sheet: Sheet) -> set[str]:
    of_money = (heading for heading, name in sheet.headings.items() if name in sheet.money)
    return {split_currency(heading)[1] for heading in of_money} - {""}


def _has_sides(sheet: Sheet) -> bool:
    return {"debit", "credit"} <= set(sheet.headings.values())


def _has_currency(sheet: Sheet) -> object:
    return layout_in(sheet).currency or currencies_in_headings(sheet)


FIELDS = (
    Field("reference", ("provider reference", "ref", "transaction id", "payment id"), True),
    Field(
        "type",
        ("transaction type", "kind"),
        required=True,
        unless=lambda sheet: layout_in(sheet).only_type,
        instead="If it has none, give the type of every line.",
    ),
    Field(
        "amount",
        ("gross", "gross amount"),
        required=True,
        is_money=True,
        unless=_has_sides,
        instead="A debit and a credit column will also do.",
    ),
    Field("fee", ("fees",), is_money=True, adds_up=True, about="several columns add up"),
    Field(
        "currency",
        ("currency code",),
        required=True,
        unless=_has_currency,
        instead="If it has none, give the currency of every line.",
    ),
    Field("date", ("transaction date",), required=True),
    Field("status", ("transaction status", "payment status", "state")),
    Field("debit", is_money=True, about="an amount that left the balance"),
    Field("credit", is_money=True, about="an amount that came in"),
    Field("direction", ("debit or credit",), about="DR or CR"),
    Field("fee_direction", about="DR or CR"),
    Field("fee_tax", is_money=True),
    *(Field(name, is_money=True, about="after the fee") for name in NET),
    Field("net_currency", about="also the fee's"),
    Field("original_reference", about="of the payment that a row undoes"),
    Field("other_reference", about="of a settlement or a fee with none"),
    Field("description", about="to tell rows of fees by"),
    Field("time"),
    Field("time_zone"),
    Field("balance", ("running balance",), about="after the row"),
)


def _merged(earlier: dict[str, str], later: dict[str, str], key: Callable) -> dict[str, str]:
    replaced = set(map(key, later))
    return {word: one for word, one in earlier.items() if key(word) not in replaced} | later
