"""An operator's file, read into lines. Its times are not read: a line is known by its id."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from casino.adminkit.names import as_uuid
from casino.adminkit.record_forms import look
from casino.jobs.kinds import Progress
from casino.jobs.sheets import reading
from casino.jobs.sheets.choices import IGNORE, Choices
from casino.jobs.sheets.grids import Cell
from casino.jobs.sheets.headers import Field, plain
from casino.jobs.sheets.money import NOTATIONS, parse_amount
from casino.jobs.sheets.rows import Row, Sheet
from casino.players.seamless.hub88 import in_their_units
from casino.players.seamless.models import MovementKind
from games.core.amounts import Notation
from games.core.money import decimals, format_money
from games.core.refusals import Malformed, quoted

UNITS = {
    "major": "Major units: 12.50",
    "minor": "Minor units: 1250",
    "hub88": "Whole 100,000ths, as in Hub88's calls: 1250000",
}
Unit = Annotated[
    Literal["major", "minor", "hub88"],
    look(label="Unit of amounts", help="Nothing in a file shows this for sure.", labels=UNITS),
]
CARRIED_OUT, FAILED = "carried_out", "failed"
MEANINGS = {
    "type": {**dict(MovementKind.choices), IGNORE: "Ignore its rows"},
    "status": {CARRIED_OUT: "Carried out", FAILED: "Failed, and moved nothing"},
}
_WORDS = {
    "type": {
        **dict.fromkeys(("bet", "tkbet", "debit", "stake", "wager"), "bet"),
        **dict.fromkeys(("win", "tkwin", "credit", "payout"), "win"),
        **dict.fromkeys(("rollback", "tkrollback", "refund", "cancel"), "rollback"),
    },
    "status": {
        **dict.fromkeys(("ok", "rsok", "success", "tssuccess", "completed", "done"), CARRIED_OUT),
        **dict.fromkeys(("failed", "error", "declined", "tsdeclined", "refused"), FAILED),
    },
}
FIELDS = (
    Field("transaction_uuid", ("transaction id", "transaction", "uuid", "movement id"), True),
    Field("type", ("kind", "transaction type"), required=True),
    Field("currency", ("currency code",), required=True),
    Field("amount", required=True, is_money=True),
    Field("status", ("transaction status",), about="if it lists failed calls too"),
)
# Usual in such a file, and of no use in comparing it.
_UNREAD = (
    *("user", "supplier_user", "player", "token", "request_uuid", "reference_transaction_uuid"),
    *("round", "round_id", "round_closed", "game", "game_code", "is_free", "balance"),
    *("created_at", "inserted_at", "date", "time", "timestamp", "operator_id", "sub_partner_id"),
)
_LONGEST_REFERENCE = 80
_MOST_WORDS = 50
_NO_DECIMALS = "JPY"


class WalletChoices(Choices, frozen=True):
    """`types` and `statuses` say what each of the operator's words means."""

    unit: Unit | None = None
    types: dict[str, str] = {}
    statuses: dict[str, str] = {}


class WalletLine(Struct, frozen=True, gc=False):
    """`amount` is in 100,000ths. A rollback's call has no amount, so its line may have none."""

    row: int
    reference: str
    kind: str
    currency: str | None
    amount: int | None

    def __str__(self) -> str:
        if self.currency is None or self.amount is None:
            return self.kind
        whole, part = divmod(self.amount, step := in_their_units(1, self.currency))
        if not part:
            return f"{self.kind} of {format_money(whole, self.currency)}"
        unit = step * 10 ** decimals(self.currency)
        return f"{self.kind} of {Decimal(self.amount) / unit:,f} {self.currency}"


class WalletFile(NamedTuple):
    """`words` has, for the type and the status, each that the file uses, with its meaning."""

    sheet: Sheet
    lines: list[WalletLine]
    words: dict[str, dict[str, str]]


def check(choices: WalletChoices) -> None:
    if not choices.unit:
        raise Malformed("required", f"Say what its amounts are in: {', '.join(UNITS)}.", "unit")
    for column, said in _said(choices).items():
        for meaning in set(said.values()) - MEANINGS[column].keys():
            detail = f"A {column} cannot be {quoted(meaning)}. Use {', '.join(MEANINGS[column])}."
            raise Malformed("invalid_choice", detail, column)


def read(content: bytes, choices: WalletChoices, progress: Progress) -> WalletFile:
    columns = dict.fromkeys(_UNREAD, IGNORE) | choices.columns
    sheet = reading.read(content, FIELDS, replace(choices, columns=columns))
    known = {
        column: _WORDS[column] | {plain(word) or word: one for word, one in said.items()}
        for column, said in _said(choices).items()
    }
    file, left_out = WalletFile(sheet, [], {column: {} for column in known}), []
    progress.total = len(sheet.cells)
    for row in progress.over(sheet):
        kind, status = (_meaning(row, one, known[one], file.words[one]) for one in known)
        if kind == IGNORE or status == FAILED:
            left_out.append(row.number)
            continue
        row.require("transaction_uuid", "type", "status")
        if kind != MovementKind.ROLLBACK or row.has("amount"):
            row.require("currency", "amount")
        text, currency = row.identifier("transaction_uuid"), row.currency("currency")
        amount = _amount(row, sheet, currency, choices.unit) if currency else None
        if amount and kind == MovementKind.BET:
            amount = abs(amount)  # many files show a debit as negative
        reference = str(as_uuid(text) or text[:_LONGEST_REFERENCE])
        if not row.faulty:
            file.lines.append(WalletLine(row.number, reference, kind, currency, amount))
    sheet.note("Rows of calls that failed, or of a type that is ignored", left_out)
    return file


def _said(choices: WalletChoices) -> dict[str, dict[str, str]]:
    return {"type": choices.types, "status": choices.statuses}


def _meaning(row: Row, column: str, known: Mapping[str, str], met: dict[str, str]) -> str:
    if not (word := row.word(column)):
        return ""
    meaning = known.get(word) or FAILED * (column == "status" and word.startswith("rserror"))
    if len(met) < _MOST_WORDS:
        met[row.text(column)[:_LONGEST_REFERENCE]] = meaning
    if not meaning:
        row.fault(column, f"{quoted(row.text(column))} is not a known {column}.", column)
    return meaning


def _amount(row: Row, sheet: Sheet, currency: str, unit: str | None) -> int | None:
    if unit == "major":
        number = row.money("amount", currency)
    else:
        notation = NOTATIONS[sheet.decimal_mark("amount")]
        number = row.parsed("amount", lambda cell: _whole(cell, notation))
    return number if number is None or unit == "hub88" else in_their_units(number, currency)


def _whole(cell: Cell, notation: Notation) -> int:
    try:
        return parse_amount(cell, _NO_DECIMALS, notation)
    except Malformed as unclear:
        if unclear.code == "ambiguous_amount":
            detail = f"{quoted(str(cell))} could have a decimal mark, or a mark between thousands."
            raise Malformed(unclear.code, detail) from None
        detail = f"{quoted(str(cell))} is not a whole number. Are the amounts in major units?"
        raise Malformed("unclear_unit", detail) from None
