"""Judges that what one person asked for is what another approved, and what was carried out."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from casino.audit.checks.scratch import Spool
from casino.evidence.history import stored
from casino.evidence.history.findings import Check, Place, Report
from casino.evidence.history.records import StaffRecord, TransactionRecord, digest_of
from casino.staff import sealed_requests
from casino.staff.models import Approval
from games.core.books import TransactionKind

_ASKED, _APPROVED, _MOVED = "asked for", "approved", "carried out"
_TAKE_TWO = (
    TransactionKind.WRITE_OFF,
    TransactionKind.PAYMENT_AMENDED,
    TransactionKind.LATE_WITHDRAWAL,
    TransactionKind.SEAMLESS_SETTLED,
)
# The terms that a row which moves money repeats.
_OF_MONEY = ("amount", "fee", "currency", "provider", "break")


class _Step(NamedTuple):
    request: str
    name: str
    place: Place
    actor: str | None
    subject: str
    terms: str | None  # a digest
    money: str | None  # that of the terms `_OF_MONEY`


class RequestJudge:
    """Takes staff log rows in any order, and compares the steps that it has of each request."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._steps = Spool(_Step)

    def review(self, row: StaffRecord, transactions: Sequence[TransactionRecord]) -> None:
        if request := _request_of(row):
            terms = sealed_requests.logged_terms(row.action, row.after)
            if row.action.endswith("_requested"):
                self._keep(request, _ASKED, row, terms)
            elif row.action.endswith("_approved"):
                self._keep(request, _APPROVED, row, terms)
        for transaction in transactions:
            if transaction.kind == TransactionKind.ADJUSTMENT and (moved := _moved(row)):
                self._keep(transaction.reference, _MOVED, row, moved)
            elif seconded := isinstance(row.after, dict) and row.after.get("seconded"):
                self._keep(str(seconded), _MOVED, row, row.after)
            elif transaction.kind in _TAKE_TWO:
                place = Place(transaction=transaction.id, staff_log=row.id)
                self._report.fault(Check.STAFF_LOG, place, "It names no second person's approval.")

    def finish(self) -> None:
        for request, taken in groupby(self._steps, key=lambda step: step.request):
            steps: dict[str, _Step] = {}
            for step in taken:
                if steps.setdefault(step.name, step) != step and step.name != _MOVED:
                    detail = f"Request {request} was {step.name} twice."
                    self._report.fault(Check.STAFF_LOG, step.place, detail)
            for place, fault in _disagreements(steps):
                self._report.fault(Check.STAFF_LOG, place, f"Request {request}: {fault}")

    def _keep(self, request: str, name: str, row: StaffRecord, terms: Any) -> None:
        place = Place(transaction=row.transaction, staff_log=row.id)
        digest = None if terms is None else digest_of(terms)
        money = digest_of([*map(terms.get, _OF_MONEY)]) if isinstance(terms, dict) else digest
        step = _Step(request, name, place, row.actor, row.subject_id, digest, money)
        self._steps.append(step, request)


def is_altered(row: StaffRecord) -> bool:
    """Whether the row makes a request that the database no longer holds as it was made."""
    request = _request_of(row)
    if not (request and row.action.endswith("_requested")):
        return False
    readable = Approval.objects.defer("requested_at", "decided_at")  # which may be infinite
    approval = readable.filter(id=request).first() if stored.is_id(request) else None
    return approval is None or bool(sealed_requests.alterations(approval))


def report_altered(row: StaffRecord, report: Report) -> None:
    detail = f"Request {_request_of(row)} is gone, or is not as the staff log has it."
    report.fault(Check.STAFF_LOG, Place(staff_log=row.id), detail)


def _request_of(row: StaffRecord) -> str | None:
    named = row.after.get("approval") if isinstance(row.after, dict) else None
    return named if isinstance(named, str) else None


def _moved(row: StaffRecord) -> dict[str, Any] | None:
    """`money.check_staff_row` holds the ledger to this, and faults a row that cannot be read."""
    match row.before, row.after:
        case {"balance": int(before)}, {"balance": int(after), "currency": currency}:
            return {"amount": after - before, "currency": currency}
    return None


def _disagreements(steps: dict[str, _Step]) -> Iterator[tuple[Place, str]]:
    for first, then in ((_ASKED, _APPROVED), (_APPROVED, _MOVED)):
        if not (first in steps and then in steps):
            continue
        one, other = steps[first], steps[then]
        differs = one.money != other.money if then == _MOVED else one.terms != other.terms
        if one.subject != other.subject or (one.terms and differs):
            yield other.place, f"what was {then} is not what was {first}."
        if (one.actor == other.actor) != (then == _MOVED):
            yield other.place, f"it was {then} by the wrong person."
