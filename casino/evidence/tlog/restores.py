"""The signed note in which a log says that it was restored, and goes on under a new origin."""

import re
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from casino.evidence.tlog.checkpoints import HASH, NUMBER
from casino.evidence.tlog.notes import Note, Unreadable, VerifierKey, from_base64, to_base64

RESTORED = "history_restored"  # the staff log's action
_TIME = r"([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]{6}Z)"
_FORM = re.compile(
    rf"casino-restore/v1\norigin (\S+)\nprevious (\S+)\nkept {NUMBER} ({HASH})\n"
    rf"reached {NUMBER}\nbackup {_TIME}\nrestored {_TIME}\n"
)


class Restore(Struct, frozen=True):
    """Both logs begin with the same `kept` leaves. The old one had at least `reached`."""

    origin: str
    previous: str
    kept: int
    root: bytes
    reached: int
    backup_at: str
    restored_at: str

    @classmethod
    def signed_in(cls, notice: str, public_keys: Iterable[str]) -> Self | None:
        """None unless it is the notice of a restore, and one of the keys has signed it."""
        try:
            restore = cls.read(note := Note.read(notice))
        except Unreadable:
            return None
        is_signed = any(VerifierKey(restore.origin, key).signature_on(note) for key in public_keys)
        return restore if is_signed else None

    @classmethod
    def read(cls, note: Note) -> Self:
        if not (found := _FORM.fullmatch(note.text)):
            raise Unreadable("It is not the notice of a restore.")
        origin, previous, kept, root, reached, *times = found.groups()
        return cls(origin, previous, int(kept), from_base64(root), int(reached), *times)

    @property
    def text(self) -> str:
        return (
            f"casino-restore/v1\norigin {self.origin}\nprevious {self.previous}\n"
            f"kept {self.kept} {to_base64(self.root)}\nreached {self.reached}\n"
            f"backup {self.backup_at}\nrestored {self.restored_at}\n"
        )

    def __str__(self) -> str:
        times = (self.backup_at, self.restored_at)
        backup, restored = (f"{at[:19].replace('T', ' ')} UTC" for at in times)
        known = f" of at least {self.reached:,}" if self.reached > self.kept else ""
        return (
            f"The history was restored at {restored} to what it was at {backup}, and whatever was "
            f"recorded in between is lost. The first {self.kept:,} rows{known} stand as they were."
        )
