"""What a username and a password must be, for players and staff alike."""

import unicodedata
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from precis_i18n import get_profile

from games.core.refusals import Malformed, Refused, quoted

_PASSWORDS = get_profile("OpaqueString")  # RFC 8265


def password_spellings(password: str) -> list[str]:
    """First the one that is stored, whichever way a keyboard sends its accents and spaces.

    The others match a hash made from a password as it was typed, as 0.1.0's were.
    """
    stored = _PASSWORDS.normalization_rule(_PASSWORDS.additional_mapping_rule(password))
    as_typed = (unicodedata.normalize(form, password) for form in ("NFC", "NFD"))
    return list(dict.fromkeys([stored, password, *as_typed]))


def cleaned_username(username: str) -> str:
    users = get_user_model()
    field: Any = users._meta.get_field("username")
    try:
        return field.clean(users.normalize_username(username), None)
    except ValidationError as error:
        raise Malformed("invalid_username", " ".join(error.messages), "username") from None


def save_new_user(user: Any, *, username: str, password: str | None) -> None:
    """Call this in a transaction, which a taken username spoils. No password matches None."""
    user.username = cleaned_username(username)
    if password is not None:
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
        validate_password(password_spellings(password)[0], user)
    except ValidationError as error:
        first, detail = error.error_list[0], " ".join(error.messages)
        least = (first.params or {}).get("min_length")
        figures = {"reason": str(first.code)} | ({"least": least} if least else {})
        raise Malformed("weak_password", detail, attr, **figures) from None
