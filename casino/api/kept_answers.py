"""How the answers that are kept for retries are packed, encrypted and forgotten."""

import re
import zlib
from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

import msgspec

from casino.api.models import IdempotencyKey
from casino.runtime.keys.encryption import Scope

_ENCRYPTED = b"\xff"  # which no packed answer starts with
_FREE_TEXT = re.compile(r'((?:reason|comment|note|text|answer)":)("(?:[^"\\]|\\.)*")')
# What light answers have in common. Stored answers are packed against it, so it never changes.
_COMMON_TEXT = (
    b'"type":"card_drawn","source":"closed","card":"type":"card_discarded","match_id":"'
    b'"legal_actions":["seed","draw","discard","declare","drop"]"type":"wager_cancelled",'
    b'{"version":,"server_time":"20","deadline":"20","legal_actions":["seed","wagers",'
    b'"cancel-wager","cancel-wagers"],"events":[{"version":,"type":"wagers_placed","at":"20",'
    b'"data":{"type":"wagers_placed","deal_id":"","wagers":[{"wager_id":"","player":"",'
    b'"spot":"banker","amount":00}]}}],"balance":null}'
)


def pack(answer: bytes) -> bytes:
    packer = zlib.compressobj(wbits=-13, memLevel=5, zdict=_COMMON_TEXT)
    return packer.compress(answer) + packer.flush()


def unpack(packed: bytes | memoryview) -> bytes:
    return zlib.decompressobj(wbits=-zlib.MAX_WBITS, zdict=_COMMON_TEXT).decompress(packed)


def encrypt(user_id: UUID, answer: bytes) -> bytes:
    return _ENCRYPTED + Scope(f"answer {user_id}").encrypt(pack(answer))


def opened(user_id: UUID, stored: bytes) -> bytes:
    """Raises Undecryptable if its key is lost."""
    is_encrypted = stored.startswith(_ENCRYPTED)
    return unpack(Scope(f"answer {user_id}").decrypt(stored[1:]) if is_encrypted else stored)


def forget_about(person: UUID, known_as: Iterable[str], mentions: Iterable[str]) -> None:
    """Deletes their own answers, and staff's that are about them. A table's answers hold no names.

    An answer about somebody else only loses the texts in `mentions`, since its key still guards.
    """
    IdempotencyKey.objects.filter(user_id=person).delete()
    names = [name for name in known_as if name]
    texts = {msgspec.json.encode(text).decode() for text in mentions}

    def without_mention(field: re.Match[str]) -> str:
        return f'{field[1]}"(erased)"' if field[2] in texts else field[0]

    def is_about_them(key: str, said: str) -> bool:
        if '"legal_actions":' in said or re.match(r"\[\d", said):  # whole, or abridged
            return False
        if said.startswith('{"message":'):  # an admin form's, which names people
            return any(name in said for name in (str(person), *names))
        # A key that only happens to contain a name must go on guarding somebody else's money.
        return str(person) in said or ('id":' not in said and any(name in key for name in names))

    staffs, about = IdempotencyKey.objects.filter(user__is_staff=True), []
    for id, key, text, packed in staffs.values_list("id", "key", "answer", "packed").iterator():
        if packed is not None and packed[:1] == _ENCRYPTED:
            continue
        said = text if packed is None else unpack(packed).decode()
        if is_about_them(key, said):
            about.append(id)
        elif texts and (left := _FREE_TEXT.sub(without_mention, said)) != said:
            kept = {"answer": left} if packed is None else {"packed": pack(left.encode())}
            staffs.filter(id=id).update(**kept)
    IdempotencyKey.objects.filter(id__in=about).delete()


def encrypt_since(moment: datetime, users: Iterable[UUID]) -> None:
    """Their tables' answers, which an earlier release stored with the hidden cards readable."""
    # A row is dated as its transaction began, which may be before the cards were dealt.
    since = moment - timedelta(minutes=5)
    for row in IdempotencyKey.objects.filter(user__in=users, created_at__gte=since):
        if row.packed is None or row.packed[:1] != _ENCRYPTED:
            answer = row.answer.encode() if row.packed is None else unpack(row.packed)
            if b'"legal_actions":' in answer:
                row.answer, row.packed = "", encrypt(row.user_id, answer)
                row.save(update_fields=["answer", "packed"])
