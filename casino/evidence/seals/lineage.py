"""The keys and origins that a log has had, and how much of that follows from a trusted key."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct

from casino.evidence.seals.keys import KeyHistory, Succession
from casino.evidence.tlog.restores import Restore

_FEW = Meta(max_length=1000)


class NoteKey(Struct, frozen=True):
    """A signed note's verifier key: name+id+base64."""

    key: str


class LogKeys(Struct, frozen=True):
    """All oldest first. The last of `keys` is in force. `restores` are signed notes.

    This is the site's own word: trust only what follows from a key that you kept.
    """

    keys: list[NoteKey]
    successions: Annotated[list[Succession], _FEW]
    restores: Annotated[list[str], _FEW]
    witnesses: list[NoteKey]


class Lineage:
    def __init__(self, log: LogKeys, trusted_key: str, accepted: Collection[str] = ()) -> None:
        self.history = KeyHistory(trusted_key, log.successions, accepted)
        signed = (Restore.signed_in(notice, self.history.keys) for notice in log.restores)
        self._restores = {one.origin: one for one in signed if one}

    def restores_before(self, origin: str) -> list[Restore]:
        """Those that led to this origin, newest first."""
        unused, found = dict(self._restores), []
        while restore := unused.pop(origin, None):
            found.append(restore)
            origin = restore.previous
        return found

    def shared_with(self, origin: str) -> dict[str, int]:
        """For each origin before this one, how many of its leaves this one begins with."""
        shared: dict[str, int] = {}
        for restore in self.restores_before(origin):
            shared[restore.previous] = min([restore.kept, *shared.values()])
        return shared
