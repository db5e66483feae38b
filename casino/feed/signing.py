"""Webhook secrets, kept encrypted under a key that is outside the database."""

import base64
import hmac
import secrets
from datetime import datetime

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings

from casino.feed.models import Webhook

_SECRET_BYTES = 32
_NONCE_BYTES = 12


def new_secret(webhook: Webhook) -> bytes:
    """Encrypted, and bound to its webhook."""
    nonce = secrets.token_bytes(_NONCE_BYTES)
    return nonce + _cipher().encrypt(nonce, secrets.token_bytes(_SECRET_BYTES), webhook.id.bytes)


def secret_of(webhook: Webhook) -> str | None:
    """None if it was kept under another key."""
    return _opened(webhook, bytes(webhook.secret))


def secrets_in_force(webhook: Webhook, now: datetime) -> list[str]:
    found = [secret_of(webhook)]
    if webhook.old_secret and webhook.old_secret_until and now < webhook.old_secret_until:
        found.append(_opened(webhook, bytes(webhook.old_secret)))
    return list(filter(None, found))


def _opened(webhook: Webhook, kept: bytes) -> str | None:
    try:
        secret = _cipher().decrypt(kept[:_NONCE_BYTES], kept[_NONCE_BYTES:], webhook.id.bytes)
    except (InvalidTag, ValueError):
        return None
    return f"whsec_{base64.b64encode(secret).decode()}"


def _cipher() -> AESGCM:
    # Not from SECRET_KEY, which may be changed at will.
    return AESGCM(hmac.digest(settings.CASINO_SHUFFLE_KEY, b"casino webhook secrets", "sha256"))
