"""Makes, stores and reads shuffle secrets."""

import secrets
from collections.abc import Iterable
from functools import cached_property

from casino.runtime.keys import encryption, keyring
from casino.runtime.keys.encryption import NONCE_BYTES, Scope, Undecryptable
from casino.tables.models import Secret
from games.core.shuffle import SECRET_BYTES, commitment_to
from ledger import sql
from ledger.identifiers import new_id

_BYTES_IN_0_1_0 = NONCE_BYTES + SECRET_BYTES + 16
_READ = "SELECT commitment, ciphertext FROM tables_secret WHERE commitment = ANY(%s::text[])"
_READ_FOR_DEALS = """
    SELECT commitment, ciphertext FROM tables_secret
    WHERE commitment = ANY(ARRAY(SELECT shuffle_id FROM tables_deal WHERE id = ANY(%s::uuid[])))
"""


class SecretUnreadable(Exception):
    pass


class SecretSource:
    """Where secrets come from. They are encrypted under its `label`, so only it can read them."""

    label = "secret"

    def secret_for(self, table_name: str) -> bytes:
        return new_secret()


# No setting chooses it. Only `casino demo --seed` replaces it, in its own processes.
source = SecretSource()


class DatabaseVault:
    """Good for one command. Asked for one of `likely`, it reads them all."""

    def __init__(self, likely: Iterable[str] = (), table_name: str = "") -> None:
        self._table_name = table_name
        self._likely = set(likely)
        self._kept: dict[str, bytes] = {}

    @cached_property
    def _ring(self) -> keyring.Ring:
        return keyring.fresh()

    def learn(self, kept: dict[str, bytes]) -> None:
        """From `kept_for`, so that many tables' vaults cost one round trip."""
        self._kept |= kept

    def new_id(self) -> str:
        return str(new_id())

    def commit(self) -> str:
        secret = source.secret_for(self._table_name)
        commitment = commitment_to(secret.hex())
        kept = self._kept[commitment] = encrypted(secret, commitment, self._ring)
        self._store({"commitment": commitment, "ciphertext": f"\\x{kept.hex()}"})
        return commitment

    def _store(self, row: dict[str, str]) -> None:
        sql.insert(Secret, [row])

    def secret(self, commitment: str) -> str:
        secret = self.secret_if_readable(commitment)
        if secret is None:
            raise SecretUnreadable(f"The secret of {commitment} is missing or under another key.")
        return secret

    def secret_if_readable(self, commitment: str) -> str | None:
        if commitment not in self._kept:
            wanted = self._likely if commitment in self._likely else [commitment]
            self._kept |= dict(sql.run(_READ, [sql.as_array(wanted)]))
        secret = (kept := self._kept.get(commitment)) and decrypted(kept, commitment)
        return secret.hex() if secret else None


class GatheringVault(DatabaseVault):
    """Leaves the rows of the secrets that it has `made` for its caller to store."""

    def __init__(self, likely: Iterable[str], table_name: str) -> None:
        super().__init__(likely, table_name)
        self.made: list[dict[str, str]] = []

    def _store(self, row: dict[str, str]) -> None:
        self.made.append(row)


def kept_for(deal_ids: Iterable[str]) -> dict[str, bytes]:
    """The secrets of those deals, still encrypted, by their commitments."""
    return dict(sql.run(_READ_FOR_DEALS, [sql.as_array(deal_ids)]))


def encrypted(secret: bytes, commitment: str, ring: keyring.Ring) -> bytes:
    return Scope(f"{source.label} {commitment}").encrypt(secret, ring=ring)


def decrypted(kept: bytes, commitment: str) -> bytes | None:
    try:
        if len(kept) == _BYTES_IN_0_1_0:
            return encryption.decrypt_earlier(kept, commitment.encode())
        return encryption.decrypt(kept, f"{source.label} {commitment}")
    except Undecryptable:
        return None


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)
