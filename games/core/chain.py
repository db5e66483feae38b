"""The hash chain over a table's events.

A link covers a salted digest of the payload, not the payload, so the chain can be checked while
a payload is withheld, and nobody can find a hidden card by hashing all 52 guesses.
"""

import hashlib
from datetime import UTC, datetime

from msgspec import Struct

from games.core.codec import canonical

GENESIS = "0" * 64
SALT_BYTES = 16


def timestamp(at: datetime) -> str:
    """The one spelling of a time that is hashed."""
    return at.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def payload_digest(salt: str, canonical_payload: bytes) -> str:
    return hashlib.sha256(bytes.fromhex(salt) + canonical_payload).hexdigest()


class Link(Struct, frozen=True, kw_only=True):
    id: str
    table: str
    version: int
    type: str
    schema_version: int
    actor: str | None
    at: str
    digest: str
    previous: str

    @property
    def hash(self) -> str:
        return hashlib.sha256(canonical(self)).hexdigest()
