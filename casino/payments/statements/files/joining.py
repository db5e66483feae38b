"""A file's entries, made into lines. A payment's fee may be a row of its own, and the reverse."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from casino.payments.providers import LONGEST_REFERENCE
from casino.payments.statements.files.entries import FEE, OTHER, SETTLEMENT, UNDOING, Entry
from casino.payments.statements.files.figures import rounded
from casino.payments.statements.lines import OF_THE_HOUSE, ProviderLine
from games.core.money import format_money

_ROOM_FOR_A_SUFFIX = 30


def lines_of(entries: list[Entry]) -> list[ProviderLine]:
    payments = [one for one in entries if one.kind not in OF_THE_HOUSE]
    own = [one for one in entries if one.kind in OF_THE_HOUSE]
    own = _without_borne_fees(own, payments + [one for one in own if one.kind == SETTLEMENT])
    own += [fee for one in (*payments, *own) for fee in _fee_apart(one)]
    # A reversal may name its chargeback, which names the deposit.
    undone = {one.reference: one.original for one in payments if one.kind in UNDOING}
    taken = {one.reference for one in entries if one.kind != FEE}
    return [
        *(_line(one, _payments_reference(one, undone)) for one in payments),
        *_own_lines([one for one in own if rounded(one.amount)], taken),
    ]


def _without_borne_fees(own: list[Entry], payments: list[Entry]) -> list[Entry]:
    """Adds each fee to the nearest payment of its day that it names, and gives what is left."""
    named: dict[str, list[Entry]] = defaultdict(list)
    for payment in payments if any(one.kind == FEE for one in own) else ():
        for reference in {payment.reference, payment.original} - {""}:
            named[reference].append(payment)
    left = []
    for one in own:
        near = [*named.get(one.reference, ()), *named.get(one.original, ())]
        if bearers := [payment for payment in near if _may_bear(payment, one)]:
            bearer = min(bearers, key=lambda payment: _distance(payment, one))
            bearer.fee = (bearer.fee or 0) + one.amount + (one.fee or 0)
        else:
            left.append(one)
    return left


def _may_bear(payment: Entry, fee: Entry) -> bool:
    theirs = (payment.moment.day, payment.figures.fee_currency, payment.status)
    is_charge = fee.kind == FEE and fee.amount > 0
    return is_charge and theirs == (fee.moment.day, fee.figures.currency, fee.status)


def _distance(payment: Entry, fee: Entry) -> tuple:
    return abs(payment.moment.at - fee.moment.at), abs(payment.row - fee.row)


def _fee_apart(one: Entry) -> Iterator[Entry]:
    """Takes out a fee that no payment bears: one given back, or one on some other movement."""
    if one.kind == FEE:
        one.amount, one.fee = one.amount + (one.fee or 0), None
    elif one.fee and (one.fee < 0 or one.kind == OTHER):
        figures = one.figures._replace(currency=one.figures.fee_currency)
        nameless = {"reference": "", "other_reference": ""}
        yield replace(one, kind=FEE, figures=figures, amount=one.fee, fee=None, **nameless)
        one.fee = 0


def _payments_reference(one: Entry, undone: dict[str, str]) -> str:
    if one.kind in UNDOING and one.original:
        return undone.get(one.original) or one.original
    return one.reference


def _own_lines(own: list[Entry], taken: set[str]) -> Iterator[ProviderLine]:
    """Each gets a reference to be booked under, which is the same in any file that lists it."""
    seen = Counter[str]()
    for one in sorted(own, key=lambda one: (one.moment.at, one.amount)):
        reference = one.reference
        if one.kind == FEE and reference in taken:
            reference = ""
        # Two settlements with one reference are one that is listed twice.
        may_repeat = one.kind == FEE or not (reference or one.other_reference)
        reference = reference or _made_up(one)
        seen[reference] += 1
        if may_repeat and seen[reference] > 1:
            reference = f"{reference[: LONGEST_REFERENCE - _ROOM_FOR_A_SUFFIX]} ({seen[reference]})"
        yield _line(one, reference)


def _made_up(one: Entry) -> str:
    """A fee's other reference may be a label, such as "Monthly fees", which comes again."""
    if label := one.other_reference[: LONGEST_REFERENCE - _ROOM_FOR_A_SUFFIX]:
        return f"{label} {one.moment.day}" if one.kind == FEE else label
    amount = format_money(rounded(one.amount), one.figures.currency)
    return f"{one.kind} {one.moment.day} {amount}"


def _line(one: Entry, reference: str) -> ProviderLine:
    currency = one.figures.currency
    is_foreign = bool(one.fee) and one.figures.fee_currency != currency
    fee = None if one.fee is None or is_foreign else rounded(one.fee)
    amount, day = rounded(one.amount), one.moment.day
    return ProviderLine(reference, one.kind, amount, fee, currency, day, one.status, is_foreign)
