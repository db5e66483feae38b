"""One row of a file as an entry: what kind of movement it is, and under which reference."""

from msgspec import Struct

from casino.jobs.sheets.rows import Row
from casino.payments.providers import LONGEST_REFERENCE
from casino.payments.statements.files.figures import Exact, Figures, size_of
from casino.payments.statements.files.moments import Moment
from casino.payments.statements.files.words import DISPUTE, FEE_REFUND, FUNDING, PAYMENT, REFUND
from casino.payments.statements.lines import OF_THE_HOUSE
from casino.payments.statements.models import LineKind
from games.core.refusals import quoted

DEPOSIT, WITHDRAWAL, CHARGEBACK, REVERSAL, RETURN, SETTLEMENT, FEE, OTHER = LineKind.values
OUTWARD = frozenset((WITHDRAWAL, CHARGEBACK, SETTLEMENT, FEE))
UNDOING = frozenset((CHARGEBACK, REVERSAL, RETURN))
_BY_SIGN = {PAYMENT: (DEPOSIT, WITHDRAWAL), DISPUTE: (REVERSAL, CHARGEBACK)}
_KINDS = {REFUND: WITHDRAWAL, FUNDING: SETTLEMENT, FEE_REFUND: FEE}


class Entry(Struct, gc=False):
    """`amount` has the sign of a line's. `original` is the reference of the payment that it names.

    Only the house's own may have no `reference`.
    """

    row: int
    moment: Moment
    kind: str
    status: str
    figures: Figures
    amount: Exact
    fee: Exact | None
    reference: str
    original: str
    other_reference: str


def entry_of(row: Row, meaning: str, status: str, moment: Moment, figures: Figures) -> Entry:
    original = _reference(row, "original_reference")
    kind = _KINDS.get(meaning, meaning)
    if meaning in _BY_SIGN:
        kind = _BY_SIGN[meaning][figures.amount < 0]
    if meaning == DISPUTE and not original and row.may_have("original_reference"):
        kind = OTHER
    is_own = kind in OF_THE_HOUSE
    other = _reference(row, "other_reference") if is_own or meaning == REFUND else ""
    reference = other if meaning == REFUND and other else _reference(row, "reference")
    if not (reference or is_own or (original and kind in UNDOING)):
        row.require("reference")
    if figures.is_net and not is_own:
        row.fault("amount", "This cannot be empty: the net is not what the player paid or got.")
    amount = figures.amount
    if kind in OUTWARD:
        # Unless its sign is known to say otherwise, it goes the way that its type says.
        comes_back = meaning in (FUNDING, FEE_REFUND)
        amount = -amount if figures.is_signed else size_of(amount, negative=comes_back)
    return Entry(
        row.number, moment, kind, status, figures, amount, figures.fee, reference, original, other
    )


def _reference(row: Row, name: str) -> str:
    text = row.identifier(name) if row.has(name) else ""
    if name == "other_reference":  # it may be a label, which was typed
        text = " ".join(text.split())
    if len(text) > LONGEST_REFERENCE or not text.isprintable():
        detail = f"is no reference, which has up to {LONGEST_REFERENCE} characters, all visible"
        row.fault(name, f"{quoted(text)} {detail}.")
    return text.strip()
