"""Encrypts whatever a column must not give away, with AES-256-GCM.

Each value has a *scope*, such as "webhook 0193…", and a key of that scope's own, made from a data
key. So no value can stand in for another, and one scope's key can be published and open no other.
A ciphertext is its data key's number in two bytes, the nonce, and the encrypted bytes and tag.
"""

import hmac
from collections.abc import Iterable

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from casino.runtime.keys import keyring
from casino.runtime.keys.site_keys import KEY_BYTES
from ledger.identifiers import random_bytes

NUMBER_BYTES, NONCE_BYTES = 2, 12


class Undecryptable(ValueError):
    def __init__(self) -> None:
        super().__init__("It is damaged, or CASINO_SHUFFLE_KEY is not the key that it is under.")


class Scope:
    """A `nonce` is for a value whose row holds a unique one already, and is then not stored."""

    def __init__(self, name: str) -> None:
        self._name = name.encode()
        self._ciphers: dict[bytes, AESGCM] = {}

    def encrypt(
        self, plain: bytes, nonce: bytes = b"", *, ring: keyring.Ring | None = None
    ) -> bytes:
        """Without a `ring`, under the newest key that this process has met."""
        head = newest(keyring.remembered() if ring is None else ring)
        stored = b"" if nonce else random_bytes(NONCE_BYTES)
        return head + stored + self._cipher(head).encrypt(nonce or stored, plain, None)

    def decrypt(self, kept: bytes, nonce: bytes = b"") -> bytes:
        head, body = kept[:NUMBER_BYTES], kept[NUMBER_BYTES:]
        if not nonce:
            nonce, body = body[:NONCE_BYTES], body[NONCE_BYTES:]
        try:
            return self._cipher(head).decrypt(nonce, body, None)
        except (InvalidTag, ValueError):
            raise Undecryptable from None

    def disclosure(self, heads: Iterable[bytes]) -> bytes:
        """This scope's keys, for the ciphertexts that start with these bytes."""
        known = (head for head in sorted(set(heads)) if _data_key(head))
        return b"".join(head + self._key(head) for head in known)

    def learn(self, disclosure: bytes) -> None:
        size = NUMBER_BYTES + KEY_BYTES
        for start in range(0, len(disclosure) - size + 1, size):
            one = disclosure[start : start + size]
            self._ciphers[one[:NUMBER_BYTES]] = AESGCM(one[NUMBER_BYTES:])

    def _cipher(self, head: bytes) -> AESGCM:
        if head not in self._ciphers:
            self._ciphers[head] = AESGCM(self._key(head))
        return self._ciphers[head]

    def _key(self, head: bytes) -> bytes:
        if data_key := _data_key(head):
            # Not `hmac.digest`, which gives up the interpreter's lock and must queue for it again.
            return hmac.new(data_key, b"casino column: " + self._name, "sha256").digest()
        raise Undecryptable


def encrypt(plain: bytes, scope: str) -> bytes:
    """For what is kept for long, and so must not be put under a key that has just been retired."""
    return Scope(scope).encrypt(plain, ring=keyring.fresh())


def decrypt(kept: bytes | memoryview, scope: str) -> bytes:
    return Scope(scope).decrypt(bytes(kept))


def newest(ring: keyring.Ring) -> bytes:
    """How a ciphertext under the ring's newest key starts."""
    if not ring:
        raise Undecryptable
    return max(ring).to_bytes(NUMBER_BYTES)


def decrypt_earlier(kept: bytes, bound_to: bytes) -> bytes:
    """The form from before data keys: under the first shuffle key."""
    key = _data_key(bytes(NUMBER_BYTES))
    try:
        return AESGCM(key).decrypt(kept[:NONCE_BYTES], kept[NONCE_BYTES:], bound_to)
    except (InvalidTag, ValueError):
        raise Undecryptable from None


def _data_key(head: bytes) -> bytes:
    number = int.from_bytes(head)
    return keyring.remembered(number).get(number, b"")
