"""Keyed digests of what a file said of a player, by which a later file is compared with it."""

import hashlib
from collections.abc import Iterator
from itertools import cycle
from typing import Any
from uuid import UUID

import msgspec
from django.utils.crypto import salted_hmac
from msgspec.structs import replace

from casino.players.imports.newcomers import Newcomer
from casino.players.models import PlayerStatus, Verification
from games.core.books import FIRST_OPERATOR

_DIGEST_BYTES = 6
# The parts of a player that a later file is compared in. Stored in this order, for each file.
_PARTS = ("details", "password_hash", "status", "balance", "limits", "excluded_until")


class Digester:
    """An outside id says who somebody is only at their own operator."""

    def __init__(self, operator: str) -> None:
        self.operator = operator
        self._key = salted_hmac("imported player", "", algorithm="sha256").digest()

    def key(self, newcomer: Newcomer) -> UUID:
        at = "" if self.operator == FIRST_OPERATOR else f"@{self.operator} "
        return UUID(bytes=self._digest(at + newcomer.key, 16))

    def content(self, one: Newcomer) -> bytes:
        purses = sorted(one.purses, key=lambda purse: purse.currency)
        parts = (
            (one.username, one.display_name, one.email, one.country, one.date_of_birth),
            one.password_hash,
            (one.status, one.verification),
            [(purse.currency, purse.balance) for purse in purses if purse.balance],
            [(purse.currency, purse.limits) for purse in purses if purse.limits],
            (one.excluded_until, one.exclusion_kind, one.exclusion_set_by),
        )
        key = one.key
        return b"".join(self._digest((key, part), _DIGEST_BYTES) for part in parts)

    def news(self, one: Newcomer, stored: bytes) -> list[str]:
        """The parts in which no earlier file said the same. None, once the player is erased."""
        said, says = set(_parts(stored)), _parts(self.content(one))
        return [part for part, digest in says if said and (part, digest) not in said]

    def called_unverified(self, one: Newcomer, stored: bytes) -> bool:
        as_if = replace(one, verification=Verification.UNVERIFIED.value)
        statuses = ("", *PlayerStatus.values)
        return any("status" not in self.news(replace(as_if, status=s), stored) for s in statuses)

    def _digest(self, value: Any, size: int) -> bytes:
        return hashlib.blake2b(msgspec.json.encode(value), digest_size=size, key=self._key).digest()


def _parts(content: bytes) -> Iterator[tuple[str, bytes]]:
    digests = (content[at : at + _DIGEST_BYTES] for at in range(0, len(content), _DIGEST_BYTES))
    return zip(cycle(_PARTS), digests)
