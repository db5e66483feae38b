from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec

from casino.runtime import recent_rows
from casino.staff.mentions import anonymized
from casino.staff.models import StaffLog
from games.core.refusals import Malformed
from ledger import clock, private_texts, sql
from ledger.identifiers import new_ids
from ledger.models import PrivateText

PEOPLE = ("player", "staff", "stranger")
PERSONAL_VALUES = ("address", "identity", "note", "request", "username")
# Only the audit reads it: a date of birth or a country could be guessed from its digests.
UNSHOWN_VALUE = "identity"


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
    In any other row, the reason, `note` and `name` are sealed with players' names taken out.
    """
    row = _row(private_texts.keep, action, subject_type, subject_id, reason, before, after, about)
    stored = StaffLog.objects.create(at=clock.now(), actor_id=actor_id, **row)
    recent_rows.note(stored.id)
    return stored


def of_player(player_id: UUID, action: str, by: Any, **values: Any) -> StaffLog:
    """As `record`, for what somebody does to a player."""
    return record(
        actor_id=by.pk, action=action, subject_type="player", subject_id=player_id, **values
    )


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """A row's `before` and `after`, of the values that have changed. Empty if none has."""
    changed = {name: value for name, value in after.items() if value != before[name]}
    return changed and {"before": {name: before[name] for name in changed}, "after": changed}


class Batch:
    """Many rows of one actor and one moment, as `record` writes them, in the order given."""

    def __init__(self, *, actor_id: UUID | None, at: datetime) -> None:
        self._shared = {"actor_id": actor_id, "at": at}
        self._rows: list[dict[str, Any]] = []
        self._texts: list[dict[str, str]] = []

    def record(
        self,
        *,
        action: str,
        subject_type: str,
        subject_id: UUID | str,
        reason: str = "",
        before: Mapping[str, Any] | None = None,
        after: Mapping[str, Any] | None = None,
        about: UUID | str | None = None,
    ) -> str:
        """Returns the reason as it is stored."""
        row = _row(self._keep, action, subject_type, subject_id, reason, before, after, about)
        self._rows.append(row | self._shared)
        return row["reason"]

    def of_player(self, player_id: UUID | str, action: str, **values: Any) -> None:
        self.record(action=action, subject_type="player", subject_id=player_id, **values)

    def write(self) -> None:
        sql.write(self.writes())

    def writes(self) -> list[sql.Write]:
        for row, id in zip(self._rows, new_ids(len(self._rows)), strict=True):
            row["id"] = id
        for row in self._rows[-1:]:
            recent_rows.note(row["id"])
        return sql.inserting(PrivateText, self._texts) + sql.inserting(StaffLog, self._rows)

    def _keep(self, text: str, *, about: object) -> str:
        if not text:
            return ""
        self._texts.append(private_texts.row_for(text, about=about))
        return self._texts[-1]["token"]


def _row(
    keep: Callable[..., str],
    action: str,
    subject_type: str,
    subject_id: UUID | str,
    reason: str,
    before: Mapping[str, Any] | None,
    after: Mapping[str, Any] | None,
    about: UUID | str | None,
) -> dict[str, Any]:
    values = msgspec.to_builtins(after or {})
    earlier = msgspec.to_builtins(before or {})
    if about and str(about) not in (str(subject_id), values.get("player")):
        values["about"] = str(about)  # so that the audit knows whose erasure explains a lost text
    if (person := person_in(subject_type, subject_id, about)) is not None:
        reason = keep(reason, about=person)
        personal = [name for name in PERSONAL_VALUES if isinstance(values.get(name), str)]
        values |= {name: keep(values[name], about=person) for name in personal}
    else:
        reason = anonymized(reason, at=subject_id)
        for facts in (earlier, values):
            for name, place in (("note", subject_id), ("name", None)):
                if isinstance(facts.get(name), str):
                    facts[name] = anonymized(facts[name], at=place)
    return {
        "action": action,
        "subject_type": subject_type,
        "subject_id": str(subject_id),
        "reason": reason,
        "before": earlier,
        "after": values,
    }


def person_in(
    subject_type: str, subject_id: UUID | str, about: UUID | str | None = None
) -> UUID | str | None:
    return about or (subject_id if subject_type in PEOPLE else None)


def required_reason(text: str) -> str:
    if not text.strip():
        raise Malformed("reason_required", "Give a reason.", "reason")
    return text.strip()
