from collections.abc import Mapping
from typing import Any
from uuid import UUID

import msgspec

from casino.staff.models import StaffLog
from games.core.refusals import Malformed
from ledger import clock, private_texts

PEOPLE = ("player", "staff", "stranger")
PERSONAL_VALUES = ("address", "identity", "note", "request", "username")


def record(
    *,
    actor_id: UUID | str | None,
    action: str,
    subject_type: str,
    subject_id: UUID | str,
    reason: str = "",
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
    about: UUID | str | None = None,
) -> StaffLog:
    """Call this in the transaction that makes the change. The values are hashed: no floats.

    In a row about a person, the reason and the `PERSONAL_VALUES` in `after` are private texts, and
    no other value may hold a detail. `about` is that person's id, where they are not the subject.
    """
    after = msgspec.to_builtins(after or {})
    if about and str(about) not in (str(subject_id), after.get("player")):
        after["about"] = str(about)  # so that the audit knows whose erasure explains a lost text
    if (person := person_in(subject_type, subject_id, about)) is not None:
        reason = private_texts.keep(reason, about=person)
        personal = [name for name in PERSONAL_VALUES if isinstance(after.get(name), str)]
        after = {**after, **{one: private_texts.keep(after[one], about=person) for one in personal}}
    return StaffLog.objects.create(
        at=clock.now(),
        actor_id=actor_id,
        action=action,
        subject_type=subject_type,
        subject_id=str(subject_id),
        reason=reason,
        before=msgspec.to_builtins(before or {}),
        after=after,
    )


def person_in(
    subject_type: str, subject_id: UUID | str, about: UUID | str | None = None
) -> UUID | str | None:
    return about or (subject_id if subject_type in PEOPLE else None)


def required_reason(text: str) -> str:
    if not text.strip():
        raise Malformed("reason_required", "Give a reason.", "reason")
    return text.strip()
