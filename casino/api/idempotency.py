"""Makes a change safe to retry, or to double-click."""

import re
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.kept_answers import encrypt, opened, pack
from casino.api.models import IdempotencyKey
from casino.runtime.keys.encryption import Undecryptable
from games.core.codec import canonical
from games.core.refusals import Malformed, Rejection
from ledger import clock, sql
from ledger.prepared import Rows

HEADER = "Idempotency-Key"
KEY_PATTERN = r"^[!-~]([ -~]{0,253}[!-~])?$"
KEPT_FOR = timedelta(days=30)

_FINGERPRINT_DIGITS = 16
_FORGOTTEN_AT_ONCE = 5000
# A second request with the same key waits here until the first commits or rolls back.
_TAKE_TURNS = """
    SELECT count(pg_advisory_xact_lock(hashtextextended(name, 0)))
    FROM json_array_elements_text(%s) AS name
"""
_TAKEN_BY_OTHERS = """
    SELECT name FROM json_array_elements_text(%s) AS name
    WHERE NOT pg_try_advisory_xact_lock(hashtextextended(name, 0))
"""
# In a row that is not packed, as 0.1.0 stored them, a token's key lacks its system's name.
_LOOK_UP = """
    SELECT place, k.key = wanted.key, k.fingerprint, k.answer, k.packed
    FROM (
        SELECT *, split_part(key, E'\\n', -1)
        FROM ROWS FROM (json_to_recordset(%s) AS (user_id uuid, key text)) WITH ORDINALITY
    ) AS wanted(user_id, key, place, bare),
    LATERAL (
        SELECT * FROM api_idempotencykey
        WHERE user_id = wanted.user_id AND hashtextextended(key, 0)
                IN (hashtextextended(wanted.key, 0), hashtextextended(bare, 0))
            AND (key = wanted.key OR key = bare AND packed IS NULL)
        OFFSET 0
    ) k
"""
_KEEP = """
    INSERT INTO api_idempotencykey (user_id, key, fingerprint, packed)
    SELECT * FROM json_to_recordset(%s) AS k(user_id uuid, key text, fingerprint text, packed bytea)
"""


class KeyReused(Rejection):
    """The key belongs to another request."""


class Key(msgspec.Struct, frozen=True):
    user_id: UUID
    key: str
    fingerprint: str

    @classmethod
    def of(cls, user_id: UUID, key: str, request: Any) -> "Key":
        # Keyed, because a request may hold a password.
        digest = salted_hmac(HEADER, canonical(request), algorithm="sha256").hexdigest()
        return cls(user_id, key, digest[:_FINGERPRINT_DIGITS])

    @property
    def lock_name(self) -> str:
        return f"key {self.user_id} {self.key}"


class Claim(NamedTuple):
    """Some keys, for one transaction: run `queries` before any other lock is taken.

    Without `wait`, the first query's rows have the `lock_name` of each key that is in use.
    """

    keys: list[Key]
    wait: bool = True

    @property
    def queries(self) -> list[sql.Query]:
        names = sql.as_json(sorted(key.lock_name for key in self.keys))
        taking = _TAKE_TURNS if self.wait else _TAKEN_BY_OTHERS
        return [(taking, [names]), (_LOOK_UP, [sql.as_json(self.keys)])]

    def first_answers(self, found: Rows) -> dict[Key, bytes | KeyReused]:
        """From the last query's rows, for those of the keys that have been used."""
        answers: dict[Key, bytes | KeyReused] = {}
        for place, is_own, fingerprint, text, packed in found:
            key = self.keys[place - 1]
            if fingerprint.startswith(key.fingerprint):
                answers[key] = text.encode() if packed is None else _opened(key, packed)
            elif is_own:
                answers[key] = KeyReused(
                    "idempotency_key_reused",
                    f"This {HEADER} was used for another request. Use a new key for a new request.",
                )
        return answers


class Kept(NamedTuple):
    """An answer that `is_secret` holds hidden cards, and is encrypted."""

    key: Key
    answer: bytes
    is_secret: bool = False


def keeping(answers: Iterable[Kept]) -> list[sql.Query]:
    rows = []
    for key, answer, is_secret in answers:
        packed = encrypt(key.user_id, answer) if is_secret else pack(answer)
        rows.append(msgspec.structs.asdict(key) | {"packed": f"\\x{packed.hex()}"})
    return [(_KEEP, [sql.as_json(rows)])] if rows else []


def once(*, user_id: UUID, key: str, request: Any, change: Callable[[], Any]) -> bytes:
    """Makes the change unless this key has made it. Returns its first answer, as JSON."""
    return _once(Key.of(user_id, key, request), change)


def _once(key: Key, change: Callable[[], Any]) -> bytes:
    with transaction.atomic(savepoint=False):
        claim = Claim([key])
        first = claim.first_answers(sql.together(claim.queries)[-1]).get(key)
        if first is None:
            first = msgspec.json.encode(change())
            sql.together(keeping([Kept(key, first)]))
    if isinstance(first, KeyReused):
        raise first
    return first


def key_of(request: Request, *, required: bool) -> Key | None:
    text = request.headers.get(HEADER)
    if text is None and not required:
        return None
    if not text:
        raise Malformed(
            "idempotency_key_required", f"Send an {HEADER} header, so that a retry is safe."
        )
    if not re.fullmatch(KEY_PATTERN, text):
        raise Malformed(
            "invalid_idempotency_key", f"An {HEADER} is 1 to 255 printable ASCII characters."
        )
    user: Any = request.user
    # One person's tokens serve several systems. A token's successor has its name, and so its keys.
    if system := getattr(request.auth, "system", ""):
        text = f"{system}\n{text}"
    return Key.of(user.pk, text, [request.path, request.data])


def was_carried_out(request: Request) -> bool:
    """Whether this is a retry, which will get its first answer and change nothing."""
    if request.method != "POST" or request.headers.get(HEADER) is None or not request.user.pk:
        return False
    key = key_of(request, required=True)
    assert key
    claim = Claim([key])
    first = claim.first_answers(sql.run(*claim.queries[-1])).get(key)
    if isinstance(first, KeyReused):
        raise first
    return first is not None


def respond_once(
    request: Request,
    change: Callable[[], Any],
    *,
    key_required: bool = False,
    status: int = 200,
    transact: Callable[[Callable[[], Any]], Any] = sql.atomically,
) -> Response:
    """The change and its key commit together."""
    if key := key_of(request, required=key_required):
        return Response(msgspec.Raw(transact(lambda: _once(key, change))), status)
    return Response(transact(change), status)


def forget_old_keys() -> None:
    """The oldest first, a few at a time, so that no transaction grows with the traffic."""
    oldest = IdempotencyKey.objects.order_by("id").values("id")[:_FORGOTTEN_AT_ONCE]
    old = IdempotencyKey.objects.filter(id__in=oldest, created_at__lt=clock.now() - KEPT_FOR)
    while old.delete()[0]:
        pass


def _opened(key: Key, packed: bytes) -> bytes | KeyReused:
    try:
        return opened(key.user_id, packed)
    except Undecryptable:
        return KeyReused("answer_lost", "This request was carried out, and its answer is lost.")
