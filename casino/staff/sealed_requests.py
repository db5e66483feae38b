"""A request's row can be edited by the database's owner. Its copy in the staff log is sealed."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from casino.staff.models import Approval, ApprovalStatus, StaffLog
from games.core.codec import canonical

# How 0.1.0, which logged no terms, summed up an adjustment: always with all of its decimals.
_OLD_ADJUSTMENT = re.compile(r"(Credit|Debit) ([0-9][0-9,.]{0,40}) ([A-Z]{3}) ")


def copy_of(approval: Approval) -> dict[str, Any]:
    """What the log keeps of a request, beside its reason and the people."""
    facts = hashlib.sha256(canonical(approval.facts)).hexdigest()
    return {"terms": approval.payload, "facts_digest": facts}


def logged_terms(action: str, after: Mapping[str, Any]) -> Any:
    """The payload that a log row vouches for, or None if it vouches for none."""
    if "terms" in after:
        return after["terms"]
    summed_up = _OLD_ADJUSTMENT.match(str(after.get("request")))
    if summed_up and action.startswith("adjustment_"):
        direction, figure, currency = summed_up.groups()
        amount = int(re.sub("[,.]", "", figure))
        return {"amount": amount if direction == "Credit" else -amount, "currency": currency}
    return None


def is_vouched_for(approval: Approval) -> bool:
    return any(logged_terms(row.action, row.after) is not None for row in _steps(approval))


def alterations(approval: Approval) -> list[str]:
    """The parts of a request that are not as the staff log has them."""
    steps = _steps(approval)
    asked = next((row for row in steps if row.action == f"{approval.kind}_requested"), None)
    if asked is None:
        return ["kind or subject"]
    terms, digest = logged_terms(asked.action, asked.after), asked.after.get("facts_digest")
    decisions = [(row.after.get("status"), row.actor_id) for row in steps if row != asked]
    pending = approval.status == ApprovalStatus.PENDING
    same = {
        "subject": asked.subject_type == approval.subject_type,
        "summary": asked.after.get("request") == approval.summary,
        "terms": terms is None or canonical(terms) == canonical(approval.payload),
        "facts": digest in (None, copy_of(approval)["facts_digest"]),
        "reason": asked.reason == approval.reason,
        "requester": asked.actor_id == approval.requested_by_id,
        "decision": decisions == ([] if pending else [(approval.status, approval.decided_by_id)]),
    }
    return [part for part, unchanged in same.items() if not unchanged]


def _steps(approval: Approval) -> list[StaffLog]:
    rows = StaffLog.objects.filter(subject_id=approval.subject_id)
    return list(rows.filter(after__approval=str(approval.id)))
