"""Makes a change safe to retry, or to double-click."""

import re
import zlib
from collections.abc import Callable, Container, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.models import IdempotencyKey
from casino.runtime.encryption import Scope, Undecryptable
from games.core.codec import canonical
from games.core.refusals import Malformed, Rejection
from ledger import clock, sql
from ledger.prepared import Rows

HEADER = "Idempotency-Key"
KEY_PATTERN = r"^[!-~]([ -~]{0,253}[!-~])?$"
KEPT_FOR = timedelta(days=30)

_FINGERPRINT_DIGITS = 16
_FORGOTTEN_AT_ONCE = 5000
_ENCRYPTED = b"\xff"  # which no packed answer starts with
# A second request with the same key waits here until the first commits or rolls back.
_TAKE_TURNS = """
    SELECT count(pg_advisory_xact_lock(hashtextextended(name, 0)))
    FROM json_array_elements_text(%s) AS name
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
# What light answers have in common. Stored answers are packed against it, so it never changes.
_COMMON_TEXT = (
    b'"type":"card_drawn","source":"closed","card":"type":"card_discarded","match_id":"'
    b'"legal_actions":["seed","draw","discard","declare","drop"]"type":"wager_cancelled",'
    b'{"version":,"server_time":"20","deadline":"20","legal_actions":["seed","wagers",'
    b'"cancel-wager","cancel-wagers"],"events":[{"version":,"type":"wagers_placed","at":"20",'
    b'"data":{"type":"wagers_placed","deal_id":"","wagers":[{"wager_id":"","player":"",'
    b'"spot":"banker","amount":00}]}}],"balance":null}'
)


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


class Claim(NamedTuple):
    """Some keys, for one transaction: run `queries` before any other lock is taken."""

    keys: list[Key]

    @property
    def queries(self) -> list[sql.Query]:
        names = sorted(f"key {key.user_id} {key.key}" for key in self.keys)
        return [(_TAKE_TURNS, [sql.as_json(names)]), (_LOOK_UP, [sql.as_json(self.keys)])]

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


def keeping(answers: Iterable[tuple[Key, bytes]], secret: Container[Key | None] = ()) -> sql.Query:
    """The answers of the `secret` keys hold hidden cards, and are encrypted."""
    rows = []
    for key, answer in answers:
        packed = _encrypted(key.user_id, answer) if secret and key in secret else _packed(answer)
        rows.append(msgspec.structs.asdict(key) | {"packed": f"\\x{packed.hex()}"})
    return _KEEP, [sql.as_json(rows)]


def once(*, user_id: UUID, key: str, request: Any, change: Callable[[], Any]) -> bytes:
    """Makes the change unless this key has made it. Returns its first answer, as JSON."""
    return _once(Key.of(user_id, key, request), change)


def _once(key: Key, change: Callable[[], Any]) -> bytes:
    with transaction.atomic(savepoint=False):
        claim = Claim([key])
        first = claim.first_answers(sql.together(claim.queries)[-1]).get(key)
        if first is None:
            first = msgspec.json.encode(change())
            sql.run(*keeping([(key, first)]))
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


def forget_about(person: UUID, known_as: Iterable[str]) -> None:
    """Their own answers, and staff's that are about them. A table's answers hold no names."""
    IdempotencyKey.objects.filter(user_id=person).delete()
    names = [name for name in known_as if name]

    def is_about_them(key: str, text: str, packed: Any) -> bool:
        if packed is not None and packed[:1] == _ENCRYPTED:
            return False
        said = text if packed is None else _unpacked(packed).decode()
        if '"legal_actions":' in said or re.match(r"\[\d", said):  # whole, or abridged
            return False
        if said.startswith('{"message":'):  # an admin form's, which names people
            return any(name in said for name in (str(person), *names))
        # A key that only happens to contain a name must go on guarding somebody else's money.
        return str(person) in said or ('id":' not in said and any(name in key for name in names))

    staffs = IdempotencyKey.objects.filter(user__is_staff=True)
    rows = staffs.values_list("id", "key", "answer", "packed").iterator()
    about = [id for id, key, text, packed in rows if is_about_them(key, text, packed)]
    IdempotencyKey.objects.filter(id__in=about).delete()


def encrypt_since(moment: datetime, users: Iterable[UUID]) -> None:
    """Their tables' answers, which an earlier release stored with the hidden cards readable."""
    # A row is dated as its transaction began, which may be before the cards were dealt.
    since = moment - timedelta(minutes=5)
    for row in IdempotencyKey.objects.filter(user__in=users, created_at__gte=since):
        if row.packed is None or row.packed[:1] != _ENCRYPTED:
            answer = row.answer.encode() if row.packed is None else _unpacked(row.packed)
            if b'"legal_actions":' in answer:
                row.answer, row.packed = "", _encrypted(row.user_id, answer)
                row.save(update_fields=["answer", "packed"])


def _encrypted(user_id: UUID, answer: bytes) -> bytes:
    return _ENCRYPTED + Scope(f"answer {user_id}").encrypt(_packed(answer))


def _opened(key: Key, packed: bytes) -> bytes | KeyReused:
    if not packed.startswith(_ENCRYPTED):
        return _unpacked(packed)
    try:
        return _unpacked(Scope(f"answer {key.user_id}").decrypt(packed[1:]))
    except Undecryptable:
        return KeyReused("answer_lost", "This request was carried out, and its answer is lost.")


def _packed(answer: bytes) -> bytes:
    packer = zlib.compressobj(wbits=-13, memLevel=5, zdict=_COMMON_TEXT)
    return packer.compress(answer) + packer.flush()


def _unpacked(packed: bytes | memoryview) -> bytes:
    return zlib.decompressobj(wbits=-zlib.MAX_WBITS, zdict=_COMMON_TEXT).decompress(packed)
