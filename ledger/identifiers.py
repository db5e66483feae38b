import ssl
import time
from uuid import UUID

_RANDOM_BITS = 62


def random_bytes(count: int) -> bytes:
    """As good as the system's, without giving up the interpreter's lock to ask for them."""
    return ssl.RAND_bytes(count)


def new_id() -> UUID:
    """A version 7 UUID. These sort by time, so an index on them grows at one end only."""
    return new_ids(1)[0]


def new_ids(count: int) -> list[UUID]:
    """In rising order."""
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    fraction = nanoseconds * 4096 // 1_000_000
    moment = milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62
    chance = memoryview(random_bytes(8 * count)).cast("Q")
    return [UUID(int=moment | bits >> 64 - _RANDOM_BITS) for bits in sorted(chance)]
