"""Judges withdrawals and chargebacks as wholes. `declared` judges each transaction alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from casino.audit.checks.scratch import Spool
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.records import StaffRecord, TransactionRecord
from games.core.books import HOUSE_PAYMENTS
from games.core.money import format_money

# Each action of a withdrawal, in their order, and the kind of transaction that must come with it.
STEPS = {
    "withdrawal_requested": "withdrawal_held",
    "withdrawal_approved": None,
    "withdrawal_recalled": None,
    "withdrawal_sent": None,
    "withdrawal_paid": "withdrawal_paid",
    "withdrawal_rejected": "withdrawal_released",
    "withdrawal_cancelled": "withdrawal_released",
    "withdrawal_failed": "withdrawal_released",
    "withdrawal_paid_late": "late_withdrawal",
    "withdrawal_returned": "withdrawal_returned",
}
_POSTS = STEPS | {"payout_returned": "withdrawal_returned"}
AMENDED = "payment_amended"
# The steps of one withdrawal all lie on one of these.
_ROADS = (
    {"requested", "approved", "recalled", "sent", "paid", "returned"},
    {"requested", "approved", "recalled", "sent", "failed", "paid_late", "returned"},
    {"requested", "approved", "recalled", "rejected", "paid_late", "returned"},
    {"requested", "cancelled"},
)
# Each action that may be a payment through a provider, and that payment's kind.
KINDS = {
    "deposit": "deposit",
    "withdrawal": "withdrawal",
    "withdrawal_paid": "withdrawal",
    "withdrawal_paid_late": "withdrawal",
    "late_withdrawal": "withdrawal",
    "withdrawal_returned": "return",
    "payout_returned": "return",
    "chargeback": "chargeback",
    "chargeback_reversed": "reversal",
    **{str(posted): kind for kind, posted in HOUSE_PAYMENTS.items()},
}
_UNDOES = {"chargeback": "deposit", "reversal": "chargeback", "return": "withdrawal"}
_ONLY_OURS = {*filter(None, STEPS.values()), *KINDS, AMENDED} - {"deposit", "withdrawal"}


class _Facts(Struct, frozen=True):
    amount: int
    currency: str
    withdrawal: str | None = None
    provider: str | None = None
    undoes: str | None = None
    deposit: str | None = None
    requested: int | None = None
    amends: str | None = None
    first: str | None = None
    kind: str | None = None
    booked: str | None = field(name="break", default=None)


class _Seen(NamedTuple):
    """A withdrawal and its status; or the first payment under a reference, and this one's kind."""

    family: str
    kind: str
    place: Place
    player: str
    facts: _Facts


class PaymentJudge:
    """Takes staff log rows in any order. What lies before the period is not held against them."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._steps, self._payments = Spool(_Seen), Spool(_Seen)
        self._bookings = Spool(_Seen)

    def review(self, row: StaffRecord, transactions: Sequence[TransactionRecord]) -> None:
        place = Place(transaction=row.transaction, staff_log=row.id)
        posted = next((transaction.kind for transaction in transactions), None)
        is_payment = row.action in KINDS and isinstance(row.after, dict) and "provider" in row.after
        if not (is_payment or row.action in STEPS or posted in _ONLY_OURS):
            return
        try:
            facts = msgspec.convert(row.after, _Facts)
        except msgspec.ValidationError:
            self._report.fault(Check.STAFF_LOG, place, "The row does not say what was paid.")
            return
        if posted != _POSTS.get(row.action, row.action) or not _moves(transactions, facts.amount):
            detail = "The row's action or amount is not that of its transaction."
            self._report.fault(Check.STAFF_LOG, place, detail)
        if row.action in STEPS:
            family, status = str(facts.withdrawal), row.action.removeprefix("withdrawal_")
            self._steps.append(_Seen(family, status, place, row.subject_id, facts), family)
        if is_payment:
            family, kind = str(facts.deposit or facts.undoes or row.transaction), KINDS[row.action]
            self._payments.append(_Seen(family, kind, place, row.subject_id, facts), family)
        if row.action == AMENDED:
            family = str(facts.first)
            self._payments.append(_Seen(family, AMENDED, place, row.subject_id, facts), family)
        if family := facts.booked or "":
            self._bookings.append(_Seen(family, row.action, place, row.subject_id, facts), family)

    def finish(self) -> None:
        for spool, judge in (
            (self._steps, _stray_steps),
            (self._payments, _stray_payments),
            (self._bookings, _repeated_bookings),
        ):
            for _, together in groupby(spool, key=lambda one: one.family):
                for place, fault in judge(list(together)):
                    self._report.fault(Check.STAFF_LOG, place, fault)


def _stray_steps(steps: list[_Seen]) -> Iterator[tuple[Place, str]]:
    taken, last = [step.kind for step in steps], steps[-1]
    asked = {(s.player, s.facts.requested or s.facts.amount, s.facts.currency) for s in steps}
    if len(asked) > 1:
        yield last.place, f"The steps of withdrawal {last.family} differ in player or amount."
    # Each recall makes room for one more approval.
    counts = Counter(taken)
    counts["approved"] -= counts.pop("recalled", 0)
    # Only one that was paid can come back.
    is_given_back = counts["failed"] + counts["rejected"] > counts["paid_late"]
    is_on_a_road = any(road >= set(taken) for road in _ROADS)
    if max(counts.values()) > 1 or not is_on_a_road or (is_given_back and counts["returned"]):
        yield last.place, f"Withdrawal {last.family} cannot have been {' and '.join(taken)}."


def _stray_payments(family: list[_Seen]) -> Iterator[tuple[Place, str]]:
    by_id, undone = {one.place.transaction: one for one in family}, Counter[str | None]()
    amounts = Counter[str | None]()
    for one in family:
        amounts[one.facts.amends or one.place.transaction] += one.facts.amount
        amended = by_id.get(one.facts.amends) if one.facts.amends else None
        if amended and (one.facts.kind, _parties(one)) != (amended.kind, _parties(amended)):
            yield one.place, f"This amendment does not fit the {amended.kind} that it names."
    for one in family:
        amount = amounts[one.place.transaction]
        if origin := by_id.get(one.facts.undoes) if one.facts.undoes else None:
            if _UNDOES.get(one.kind) != origin.kind or _parties(one) != _parties(origin):
                yield one.place, f"This {one.kind} does not fit the {origin.kind} that it undoes."
            undone[one.facts.undoes] += amount
            if one.kind == "reversal":
                undone[origin.facts.undoes] -= amount
    for id, amount in undone.items():
        if (origin := by_id.get(id)) and amount > amounts[id]:
            taken = format_money(amount, origin.facts.currency)
            yield origin.place, f"{taken} of this {origin.kind} was undone, which is more than all."


def _repeated_bookings(bookings: list[_Seen]) -> Iterator[tuple[Place, str]]:
    for one in bookings[1:]:
        yield one.place, f"Break {one.family} was booked more than once."


def _parties(payment: _Seen) -> tuple[str, str | None, str]:
    return payment.player, payment.facts.provider, payment.facts.currency


def _moves(transactions: Sequence[TransactionRecord], amount: int) -> bool:
    """A payment's own entries have the kind of its transaction."""
    own = (e for one in transactions for e in one.entries if e.kind == one.kind)
    return all(abs(entry.amount) == amount for entry in own)
