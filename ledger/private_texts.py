"""A sealed row binds a personal detail with a salted digest, the token, and never holds it."""

import hashlib
import secrets
from collections.abc import Collection

from ledger.models import PrivateText
from ledger.short_ids import quoted_as


def keep(text: str, *, about: object) -> str:
    """The token to store in the text's place, in the same transaction. Nothing needs none."""
    if not text:
        return ""
    return PrivateText.objects.create(**row_for(text, about=about)).token


def row_for(text: str, *, about: object) -> dict[str, str]:
    salt = secrets.token_hex(16)
    token = f"private:{hashlib.sha256(f'{salt}{text}'.encode()).hexdigest()}"
    return {"token": token, "about": str(about), "salt": salt, "text": text}


def tokens_of(text: str, *, exactly: bool) -> list[str]:
    """Unless `exactly`, of the text in any case."""
    found = PrivateText.objects.filter(quoted_as("text", text))
    return list((found.filter(text=text) if exactly else found).values_list("token", flat=True))


def forget(about: object) -> None:
    """Their tokens read as "(erased)" from then on, and without the salts no guess can be tried."""
    PrivateText.objects.filter(about=str(about)).delete()


def forget_these(tokens: Collection[str]) -> list[str]:
    """Returns their digests, by which a sealed row can account for them."""
    PrivateText.objects.filter(token__in=tokens).delete()
    return sorted(token.removeprefix("private:") for token in tokens)


def opened(token: str) -> str:
    return PrivateText.objects.get(token=token).text
