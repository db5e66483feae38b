import os
import ssl
import time
from collections import deque
from uuid import UUID

_RANDOM_BITS = 62
_SPARE_BYTES, _SPARES_AT_ONCE = 16, 256

_spares = deque[bytes]()
os.register_at_fork(after_in_child=_spares.clear)


def random_bytes(count: int) -> bytes:
    """As good as the system's, without giving up the interpreter's lock to ask for them.

    Ids and salts are cut from one fetch, which costs about the same whatever its size.
    """
    if count > _SPARE_BYTES:
        return ssl.RAND_bytes(count)
    while True:
        try:
            return _spares.pop()[:count]
        except IndexError:
            bulk = ssl.RAND_bytes(_SPARE_BYTES * _SPARES_AT_ONCE)
            _spares.extend(bulk[at : at + _SPARE_BYTES] for at in range(0, len(bulk), _SPARE_BYTES))


def new_id() -> UUID:
    """A version 7 UUID. These sort by time, so an index on them grows at one end only."""
    return UUID(int=_moment() | int.from_bytes(random_bytes(8)) >> 64 - _RANDOM_BITS)


def new_ids(count: int) -> list[UUID]:
    """In rising order."""
    moment, chance = _moment(), memoryview(random_bytes(8 * count)).cast("Q")
    return [UUID(int=moment | bits >> 64 - _RANDOM_BITS) for bits in sorted(chance)]


def _moment() -> int:
    """All of an id but its random bits."""
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    return milliseconds << 80 | 7 << 76 | nanoseconds * 4096 // 1_000_000 << 64 | 2 << 62
