"""Changes that one person asks for and another approves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Model, Q, QuerySet

from casino.adminkit.references import References
from casino.api.permissions import NOT_ALLOWED
from casino.staff import log, sealed_requests
from casino.staff.mentions import anonymized
from casino.staff.models import Approval, ApprovalStatus
from games.core.refusals import Forbidden, Missing, Refused
from ledger import clock, private_texts, sql


class Effect(NamedTuple):
    """A panel on a request's page: what approving would do at this moment, or what it did.

    `warning` is what the approver must not miss. It is repeated to them once they approve.
    """

    template: str
    context: dict[str, Any]
    warning: str = ""


@dataclass(frozen=True)
class Kind:
    """`carry_out` runs in the transaction that approves.

    It finds the approver in `decided_by`. If it raises, the request stays pending. `dropped` runs
    in the transaction that rejects or withdraws.
    """

    name: str
    title: str
    permission: str
    carry_out: Callable[[Approval], object]
    transact: Callable[[Callable[[], Any]], Any] = sql.atomically
    effect: Callable[[Approval], Effect | None] = lambda approval: None
    dropped: Callable[[Approval], object] = lambda approval: None


KINDS: dict[str, Kind] = {}
# Each finds a higher app's records that a request was made for, which its page links to.
ORIGINS: list[Callable[[Approval], Iterable[Model]]] = []


def register(kind: Kind) -> Kind:
    KINDS[kind.name] = kind
    return kind


@transaction.atomic
def request(
    kind: Kind,
    *,
    subject_type: str,
    subject_id: UUID | str,
    summary: str,
    facts: Mapping[str, str],
    payload: Mapping[str, Any],
    reason: str,
    by: Any,
) -> Approval:
    reason = _fit_to_keep(log.required_reason(reason), subject_type, subject_id)
    approval = Approval.objects.create(
        kind=kind.name,
        subject_type=subject_type,
        subject_id=str(subject_id),
        summary=_as_stored(summary, subject_type, subject_id),
        facts=[list(fact) for fact in facts.items()],
        payload=msgspec.to_builtins(payload),
        reason=_as_stored(reason, subject_type, subject_id),
        requested_by=by,
        requested_at=clock.now(),
    )
    approval.summary, approval.reason = summary, reason
    _record(approval, "requested", by, approval.reason, before={})
    return approval


def approve(approval_id: UUID | str, *, by: Any, comment: str = "") -> Approval:
    kind = KINDS[_find(Approval.objects.all(), approval_id).kind]
    return kind.transact(lambda: _decide(approval_id, ApprovalStatus.APPROVED, by, comment.strip()))


@transaction.atomic
def reject(approval_id: UUID | str, *, by: Any, comment: str) -> Approval:
    return _decide(approval_id, ApprovalStatus.REJECTED, by, comment.strip())


@transaction.atomic
def withdraw(approval_id: UUID | str, *, by: Any, comment: str = "") -> Approval:
    """Whoever asked takes the request back."""
    return _decide(approval_id, ApprovalStatus.WITHDRAWN, by, comment.strip())


@transaction.atomic
def lapse(approval_id: UUID | str, *, by: Any, comment: str) -> Approval:
    """What a pending request was about has ended. It is withdrawn in the name of who ended that."""
    approval = _find(pending().select_for_update(no_key=True), approval_id)
    return _conclude(approval, ApprovalStatus.WITHDRAWN, by, comment)


def pending() -> QuerySet[Approval]:
    return Approval.objects.filter(status=ApprovalStatus.PENDING).order_by("requested_at")


def visible_to(user: Any) -> QuerySet[Approval]:
    """Their own and those they may decide; all, for those who would see them in the staff log."""
    if user.has_perm("staff.view_stafflog"):
        return Approval.objects.all()
    kinds = [kind.name for kind in KINDS.values() if user.has_perm(kind.permission)]
    return Approval.objects.filter(Q(requested_by=user) | Q(kind__in=kinds))


def pending_about(subject_id: object, viewer: Any) -> list[tuple[Approval, str]]:
    """For staff/pending.html: each with its address, if the viewer may open it.

    All are named, so that nobody asks for the same thing twice.
    """
    waiting, refer = pending().filter(subject_id=str(subject_id)), References(viewer)
    visible = set(waiting & visible_to(viewer))
    return [
        (one, refer.url(Approval, one.id) if one in visible else "")
        for one in waiting.select_related("requested_by")
    ]


def objection(approval: Approval, decision: ApprovalStatus, user: Any) -> Forbidden | None:
    """Why this decision is not this person's to make, if it is not."""
    own = approval.requested_by_id == user.pk
    if decision is ApprovalStatus.WITHDRAWN:
        return None if own else Forbidden("not_own_request", "Only who asked can withdraw this.")
    if own:
        return Forbidden("own_request", "You asked for this, so somebody else must decide it.")
    if not user.has_perm(KINDS[approval.kind].permission):
        return Forbidden("permission_denied", NOT_ALLOWED)
    return None


def flaw(approval: Approval) -> Refused | None:
    """Why nobody may approve this, if what it would carry out may not be what was asked for."""
    if altered := sealed_requests.alterations(approval):
        return Refused(
            "request_altered",
            f"This request was changed in the database: the staff log differs in its "
            f"{', '.join(altered)}. It cannot be approved. Tell an auditor.",
        )
    if approval.status == ApprovalStatus.PENDING and not sealed_requests.is_vouched_for(approval):
        return Refused(
            "request_unsealed",
            "This was asked for before the upgrade, and the staff log does not hold its details. "
            "Reject or withdraw it, and ask again.",
        )
    return None


def _find(approvals: QuerySet[Approval], approval_id: UUID | str) -> Approval:
    try:
        return approvals.get(id=approval_id)
    except Approval.DoesNotExist:
        raise Missing("not_found", "There is no such request.") from None


def _decide(approval_id: UUID | str, decision: ApprovalStatus, by: Any, comment: str) -> Approval:
    approval = _find(Approval.objects.select_for_update(no_key=True), approval_id)
    if forbidden := objection(approval, decision, by):
        raise forbidden
    if decision is ApprovalStatus.REJECTED:
        log.required_reason(comment)
    if (approval.status, approval.decided_by_id) == (decision, by.pk):
        return approval
    if approval.status != ApprovalStatus.PENDING:
        raise Refused(
            "already_decided", f"This was already {approval.status} by {approval.decided_by}."
        )
    if decision is ApprovalStatus.APPROVED and (refusal := flaw(approval)):
        raise refusal
    return _conclude(approval, decision, by, comment)


def _conclude(approval: Approval, decision: ApprovalStatus, by: Any, comment: str) -> Approval:
    comment = _fit_to_keep(comment, approval.subject_type, approval.subject_id)
    approval.status = decision
    approval.comment = _as_stored(comment, approval.subject_type, approval.subject_id)
    approval.decided_by, approval.decided_at = by, clock.now()
    approval.save(update_fields=["status", "comment", "decided_by", "decided_at"])
    approval.comment = comment
    _record(approval, decision, by, comment, before={"status": ApprovalStatus.PENDING.value})
    if decision is ApprovalStatus.APPROVED:
        KINDS[approval.kind].carry_out(approval)
    else:
        KINDS[approval.kind].dropped(approval)
    return approval


def _fit_to_keep(text: str, subject_type: str, subject_id: UUID | str) -> str:
    """As the staff log will have it, since the two are compared."""
    return text if log.person_in(subject_type, subject_id) else anonymized(text, at=subject_id)


def _as_stored(text: str, subject_type: str, subject_id: UUID | str) -> str:
    """A request is never changed or removed, so what it says of a person is kept apart."""
    person = log.person_in(subject_type, subject_id)
    return text if person is None else private_texts.keep(text, about=person)


def _record(approval: Approval, step: str, by: Any, reason: str, before: dict[str, str]) -> None:
    binding = approval.status in (ApprovalStatus.PENDING, ApprovalStatus.APPROVED)
    log.record(
        actor_id=by.pk,
        action=f"{approval.kind}_{step}",
        subject_type=approval.subject_type,
        subject_id=approval.subject_id,
        reason=reason,
        before=before,
        after={
            "status": str(approval.status),
            "request": approval.summary,
            "approval": approval.id,
            **(sealed_requests.copy_of(approval) if binding else {}),
        },
    )
