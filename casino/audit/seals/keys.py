"""Which key was in force for which seal. Needs no database."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from casino.audit.history.records import digest_of
from casino.audit.seals.signing import Purpose, is_signed, sign


class Succession(Struct, frozen=True, forbid_unknown_fields=True):
    """`new_key` signs from seal `first_seal` on.

    Both keys sign this, so that whoever knows either can trust the other. The server knows only the
    newest: without its signature, the database's owner could make up a key that came before it.
    """

    first_seal: int
    old_key: str
    new_key: str
    old_signature: str = ""
    new_signature: str = ""

    def signed(self, old_seed: bytes, new_seed: bytes) -> "Succession":
        old, new = (sign(seed, Purpose.SUCCESSION, self._digest) for seed in (old_seed, new_seed))
        return replace(self, old_signature=old, new_signature=new)

    @property
    def is_signed_by_both(self) -> bool:
        signers = ((self.old_key, self.old_signature), (self.new_key, self.new_signature))
        return all(is_signed(key, Purpose.SUCCESSION, self._digest, one) for key, one in signers)

    @property
    def _digest(self) -> str:
        return digest_of([self.first_seal, self.old_key, self.new_key])


class KeyHistory:
    """The keys that an unbroken line of successions, given oldest first, joins to a trusted one."""

    def __init__(self, trusted_key: str, successions: Sequence[Succession] = ()) -> None:
        self._oldest = self.newest = trusted_key
        self._line: list[Succession] = []
        signed = [one for one in successions if one.is_signed_by_both]
        for one in signed:
            if one.old_key == self.newest and self._in_order([*self._line, one]):
                self._line, self.newest = [*self._line, one], one.new_key
        for one in reversed(signed):
            if one.new_key == self._oldest and self._in_order([one, *self._line]):
                self._line, self._oldest = [one, *self._line], one.old_key
        self.untrusted = [one for one in successions if one not in self._line]

    def key_of_seal(self, number: int) -> str:
        begun = (one.new_key for one in reversed(self._line) if one.first_seal <= number)
        return next(begun, self._oldest)

    @staticmethod
    def _in_order(line: Sequence[Succession]) -> bool:
        """No key comes back, and none reaches behind its predecessor's first seal."""
        keys = {line[0].old_key, *(one.new_key for one in line)}
        firsts = [one.first_seal for one in line]
        return len(keys) > len(line) and firsts == sorted(firsts)
