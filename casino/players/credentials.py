"""What a username and a password must be, for players and staff alike."""

from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from games.core.refusals import Malformed, Refused, quoted


def save_new_user(user: Any, *, username: str, password: str) -> None:
    """Call this in a transaction, which a taken username spoils."""
    user.username = user.normalize_username(username)
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError as error:
        raise Malformed("invalid_username", " ".join(error.messages), "username") from None
    check_strength(password, user, "password")
    user.set_password(password)
    try:
        user.save(force_insert=True)
    except IntegrityError:
        raise Refused(
            "username_taken", f"The username {quoted(username)} is taken.", "username"
        ) from None


def check_strength(password: str, user: Any, attr: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Malformed("weak_password", " ".join(error.messages), attr) from None
