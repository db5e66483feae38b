"""An event with hidden cards is stored as a stranger would see it, and the rest is encrypted.

The rest includes the salt, without which no card can be guessed from the digest. The event that
ends the deal discloses the deal's key, so that a finished deal can be read whatever key is lost.
"""

from typing import Any

import msgspec

from casino.runtime.keys import encryption, keyring
from casino.runtime.keys.encryption import NONCE_BYTES, NUMBER_BYTES, Scope, Undecryptable
from games.core import codec
from games.core.actors import Actor
from games.core.chain import SALT_BYTES
from games.core.events import Event
from games.core.game import Game
from ledger import sql

_STRANGER = Actor(None, "A stranger")
_HEADS = f"""
    SELECT DISTINCT substring(hidden FOR {NUMBER_BYTES}) FROM tables_event
    WHERE deal_id = %s AND hidden IS NOT NULL
"""
_DISCLOSED = "SELECT disclosed FROM tables_event WHERE deal_id = %s AND disclosed IS NOT NULL"


def hide(
    game: Game, event: Event, salt: str, digest: str, stored: str = ""
) -> tuple[bytes, bytes] | None:
    """The payload to store, and what goes in `hidden`. None if a stranger may see it all.

    An event that is `stored` already must keep that payload, which may lack fields added since.
    """
    public: Any = game.redact(event, _STRANGER, False)
    fields = msgspec.structs.asdict(event)
    rest = {name: value for name, value in fields.items() if value != getattr(public, name)}
    if not rest:
        return None
    if stored:
        sealed = msgspec.json.decode(stored)
        rest = {name: sealed[name] for name in rest if name in sealed}
        public = sealed | {name: getattr(public, name) for name in rest}
    plain = bytes.fromhex(salt) + codec.canonical(rest)[1:]
    return codec.canonical(public), _scope(fields["deal_id"]).encrypt(plain, _nonce(digest))


def disclosure(deal_id: str) -> bytes:
    """For the event that ends the deal. The key may have been rotated while it ran."""
    heads = [head for (head,) in sql.run(_HEADS, (deal_id,))]
    return _scope(deal_id).disclosure([*heads, encryption.newest(keyring.remembered())])


class Opener:
    """Takes the events of one table in order, or any few."""

    def __init__(self) -> None:
        self._deal: Any = None
        self._scope = _scope(None)

    def open(self, deal_id: Any, digest: str, hidden: bytes) -> tuple[str, str] | None:
        """The salt, and the hidden fields as the end of a JSON object. None if they are lost."""
        if deal_id != self._deal:
            self._deal, self._scope = deal_id, _scope(deal_id)
        try:
            plain = self._decrypt(hidden, _nonce(digest))
            return plain[:SALT_BYTES].hex(), plain[SALT_BYTES:].decode()
        except ValueError:
            return None

    def _decrypt(self, hidden: bytes, nonce: bytes) -> bytes:
        try:
            return self._scope.decrypt(hidden, nonce)
        except Undecryptable:
            for (keys,) in sql.run(_DISCLOSED, (self._deal and str(self._deal),)):
                self._scope.learn(keys)
            return self._scope.decrypt(hidden, nonce)


def _scope(deal_id: Any) -> Scope:
    return Scope(f"deal {deal_id}")


def _nonce(digest: str) -> bytes:
    """Each event has a random salt, and so a digest of its own."""
    return bytes.fromhex(digest[: 2 * NONCE_BYTES])
