"""The verifiable shuffle. docs/evidence.md specifies it for other languages."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import TypeVar

T = TypeVar("T")

SECRET_BYTES = 32
WORD_VALUES = 2**32


def commitment_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class FairDice:
    """Random choices fixed by a secret and the players' seeds. Each purpose has its own stream."""

    def __init__(self, secret: str, seeds: Sequence[str], purpose: str) -> None:
        # Hashing each seed first keeps ("ab", "c") apart from ("a", "bc").
        seed_hashes = b"".join(hashlib.sha256(seed.encode()).digest() for seed in seeds)
        prefix = hashlib.sha256(seed_hashes).digest() + purpose.encode()
        self._words = _words(bytes.fromhex(secret), prefix)

    def raw(self, words: int) -> bytes:
        """The next words as they are, before `below` scales them. It is what a lab tests."""
        return struct.pack(f">{words}I", *islice(self._words, words))

    def below(self, bound: int) -> int:
        """A uniform number from 0 to bound - 1. Words past the last whole multiple would bias."""
        fair_words = WORD_VALUES - WORD_VALUES % bound
        while (word := next(self._words)) >= fair_words:
            pass
        return word % bound

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


def _words(key: bytes, prefix: bytes) -> Iterator[int]:
    # Not `hmac.digest`, which gives up the interpreter's lock for each block.
    begun = hmac.new(key, prefix, "sha256")
    for block in count():
        whole = begun.copy()
        whole.update(block.to_bytes(8, "big"))
        yield from struct.unpack(">8I", whole.digest())
