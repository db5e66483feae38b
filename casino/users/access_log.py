"""Entries in the staff log about somebody's access. Never pass a password, code or token."""

from typing import Any

from casino.staff import log
from casino.users.models import User


def note(action: str, user: User | None, *, by: User | None, **details: Any) -> None:
    """A name that is nobody's is left out: it may be a password, typed in the wrong box."""
    log.record(
        actor_id=by.pk if by else None,
        action=action,
        subject_type="player" if user and not user.is_staff else "staff" if user else "stranger",
        subject_id=user.pk if user else "",
        **details,
    )
