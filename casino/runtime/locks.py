import fcntl
import os
from pathlib import Path
from typing import Self
from weakref import WeakSet

_open: WeakSet["FileLock"] = WeakSet()


class FileLock:
    """A lock between processes. The system releases it when its holder ends, even by a kill."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("a")
        _open.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()

    def try_exclusive(self) -> bool:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def wait_exclusive(self) -> None:
        fcntl.flock(self._file, fcntl.LOCK_EX)

    def wait_shared(self) -> None:
        fcntl.flock(self._file, fcntl.LOCK_SH)

    def release(self) -> None:
        fcntl.flock(self._file, fcntl.LOCK_UN)


def _leave_to_parent() -> None:
    """A child's copy would keep the lock taken after its holder had ended."""
    for lock in _open:
        lock.__exit__()


os.register_at_fork(after_in_child=_leave_to_parent)
