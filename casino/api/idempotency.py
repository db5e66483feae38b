"""Makes a change safe to retry, or to double-click."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.models import IdempotencyKey
from games.core.codec import canonical
from games.core.refusals import Malformed, Rejection
from ledger import clock, sql

HEADER = "Idempotency-Key"
KEY_PATTERN = r"^[!-~]([ -~]{0,253}[!-~])?$"
KEPT_FOR = timedelta(days=30)

# A second request with the same key waits here until the first commits or rolls back.
CLAIM = """
    INSERT INTO api_idempotencykey (user_id, key, fingerprint) VALUES (%s, %s, %s)
    ON CONFLICT DO NOTHING RETURNING id
"""
KEEP_ANSWER = "UPDATE api_idempotencykey SET answer = %s WHERE id = %s"


class KeyReused(Rejection):
    """The key belongs to another request."""


def once(*, user_id: UUID, key: str, request: Any, change: Callable[[], Any]) -> bytes:
    """Makes the change unless this key has made it. Returns its first answer, as JSON."""
    # Keyed, because a request may hold a password.
    fingerprint = salted_hmac(HEADER, canonical(request), algorithm="sha256").hexdigest()
    with transaction.atomic(savepoint=False):
        for (claim,) in sql.run(CLAIM, (user_id, key, fingerprint)):
            answer = msgspec.json.encode(change())
            sql.run(KEEP_ANSWER, (answer.decode(), claim))
            return answer
        first = IdempotencyKey.objects.get(user_id=user_id, key=key)
    if first.fingerprint != fingerprint:
        raise KeyReused(
            "idempotency_key_reused",
            f"This {HEADER} was used for another request. Use a new key for a new request.",
        )
    return first.answer.encode()


def respond_once(
    request: Request,
    change: Callable[[], Any],
    *,
    key_required: bool = False,
    status: int = 200,
    transact: Callable[[Callable[[], Any]], Any] = sql.atomically,
) -> Response:
    """`transact` runs the change and the key's bookkeeping in one database transaction."""
    key = request.headers.get(HEADER)
    if key is None and not key_required:
        return Response(transact(change), status)
    if not key:
        raise Malformed(
            "idempotency_key_required", f"Send an {HEADER} header, so that a retry is safe."
        )
    if not re.fullmatch(KEY_PATTERN, key):
        raise Malformed(
            "invalid_idempotency_key", f"An {HEADER} is 1 to 255 printable ASCII characters."
        )
    user: Any = request.user
    sent = [request.path, request.data]
    answer = transact(lambda: once(user_id=user.pk, key=key, request=sent, change=change))
    return Response(msgspec.Raw(answer), status)


def forget_old_keys() -> None:
    IdempotencyKey.objects.filter(created_at__lt=clock.now() - KEPT_FOR).delete()
