"""What the words in a file's columns of types and of statuses mean."""

from casino.jobs.sheets.choices import IGNORE
from casino.jobs.sheets.headers import plain
from casino.jobs.sheets.rows import Row
from casino.payments.statements.models import LineKind, LineStatus
from games.core.refusals import Malformed, quoted

# What a type may mean, beside a kind of line.
PAYMENT, DISPUTE, REFUND = "payment", "dispute", "refund"
FUNDING, FEE_REFUND = "funding", "fee_refund"
TYPES: dict[str, str] = {
    IGNORE: "Ignore these rows",
    **dict(LineKind.choices),
    LineKind.SETTLEMENT.value: "Settlement, paid to our bank",
    FUNDING: "Settlement, drawn from our bank",
    FEE_REFUND: "Provider's fee, given back",
    PAYMENT: "Deposit or withdrawal, by its sign",
    DISPUTE: "Chargeback or its reversal, by its sign",
    REFUND: "Withdrawal, under its other reference",
}
_MOST_WORDS = 50


def meanings_of(**words: str) -> dict[str, str]:
    """Each meaning's words have commas between them."""
    return {word.strip(): meaning for meaning in words for word in words[meaning].split(",")}


_USUAL_TYPES = meanings_of(
    deposit="deposit, charge",
    withdrawal="withdrawal, payout",
    payment="payment",
    chargeback="chargeback",
    reversal="reversal, chargeback reversal, chargeback reversed",
    settlement="settlement",
    funding="funding",
    fee="fee",
    fee_refund="fee refund",
    **{"return": "return, returned, withdrawal returned"},
)
_USUAL_STATUSES = meanings_of(
    completed="completed, success, successful, succeeded, captured, processed, settled, paid",
    pending="pending, processing, queued, authorized, authorised, unclaimed, held",
    failed="failed, denied, declined, refused, rejected, cancelled, canceled, expired",
)


class Words:
    """One column's. `met` has those of the file, each with its meaning if that is known."""

    def __init__(self, column: str, allowed: list[str], meanings: dict[str, str]) -> None:
        self._column, self._allowed = column, ", ".join(allowed)
        for meaning in set(meanings.values()).difference(allowed):
            detail = f"A {column} is one of {self._allowed}, not {quoted(meaning)}."
            raise Malformed(f"unknown_{column}", detail)
        self._meanings = {plain(word) or word: one for word, one in meanings.items()}
        self._as_written: dict[str, str] = {}
        self._met: dict[str, tuple[str, str]] = {}

    @property
    def met(self) -> dict[str, str]:
        return dict(self._met.values())

    def meaning_in(self, row: Row) -> str:
        if (text := row.text(self._column)) not in self._as_written:
            meaning = self._as_written[text] = self._meanings.get(
                word := row.word(self._column), ""
            )
            if word and len(self._met) < _MOST_WORDS:
                self._met.setdefault(word, (text[:100], meaning))
        if not (meaning := self._as_written[text]):
            row.require(self._column)
            detail = f"{quoted(text)} is not known. Say which it is: {self._allowed}."
            row.fault(self._column, detail, self._column)
        return meaning


def types(said: dict[str, str]) -> Words:
    return Words("type", list(TYPES), _USUAL_TYPES | said)


def statuses(said: dict[str, str]) -> Words:
    return Words("status", LineStatus.values, _USUAL_STATUSES | said)
