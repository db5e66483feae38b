import secrets
import time
from uuid import UUID


def new_id() -> UUID:
    """A version 7 UUID. These sort by time, so an index on them grows at one end only."""
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    fraction = nanoseconds * 4096 // 1_000_000
    return UUID(int=milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | secrets.randbits(62))
