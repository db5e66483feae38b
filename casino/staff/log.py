from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec

from casino.staff.models import StaffLog
from games.core.refusals import Malformed
from ledger import clock, private_texts
from ledger.models import PrivateText

_ROWS_AT_ONCE = 5000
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
    batch = Batch(clock.now())
    row = batch.record(
        actor_id=actor_id,
        action=action,
        subject_type=subject_type,
        subject_id=subject_id,
        reason=reason,
        before=before,
        after=after,
        about=about,
    )
    batch.write()
    return row


class Batch:
    """Many rows of one moment, each as `record` describes, written together and in order."""

    def __init__(self, at: datetime) -> None:
        self._at = at
        self._rows: list[StaffLog] = []
        self._texts: list[PrivateText] = []

    def record(
        self,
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
        values = msgspec.to_builtins(after or {})
        if about and str(about) not in (str(subject_id), values.get("player")):
            values["about"] = str(about)  # so the audit knows whose erasure explains a lost text
        if (person := person_in(subject_type, subject_id, about)) is not None:
            reason = self._private(reason, person)
            personal = [name for name in PERSONAL_VALUES if isinstance(values.get(name), str)]
            values |= {name: self._private(values[name], person) for name in personal}
        row = StaffLog(
            at=self._at,
            actor_id=actor_id,
            action=action,
            subject_type=subject_type,
            subject_id=str(subject_id),
            reason=reason,
            before=msgspec.to_builtins(before or {}),
            after=values,
        )
        self._rows.append(row)
        return row

    def write(self) -> None:
        PrivateText.objects.bulk_create(self._texts, batch_size=_ROWS_AT_ONCE)
        StaffLog.objects.bulk_create(self._rows, batch_size=_ROWS_AT_ONCE)

    def _private(self, text: str, person: UUID | str) -> str:
        if not text:
            return ""
        self._texts.append(private_texts.unsaved(text, about=person))
        return self._texts[-1].token


def person_in(
    subject_type: str, subject_id: UUID | str, about: UUID | str | None = None
) -> UUID | str | None:
    return about or (subject_id if subject_type in PEOPLE else None)


def required_reason(text: str) -> str:
    if not text.strip():
        raise Malformed("reason_required", "Give a reason.", "reason")
    return text.strip()
