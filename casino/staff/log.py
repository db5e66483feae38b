from collections.abc import Mapping
from typing import Any
from uuid import UUID

import msgspec

from casino.staff.models import StaffLog
from games.core.refusals import Malformed
from ledger import clock


def record(
    *,
    actor_id: UUID | str | None,
    action: str,
    subject_type: str,
    subject_id: UUID | str,
    reason: str = "",
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
) -> StaffLog:
    """Call this in the transaction that makes the change. The values are hashed: no floats."""
    return StaffLog.objects.create(
        at=clock.now(),
        actor_id=actor_id,
        action=action,
        subject_type=subject_type,
        subject_id=str(subject_id),
        reason=reason,
        before=msgspec.to_builtins(before or {}),
        after=msgspec.to_builtins(after or {}),
    )


def required_reason(text: str) -> str:
    if not text.strip():
        raise Malformed("reason_required", "Give a reason.", "reason")
    return text.strip()
