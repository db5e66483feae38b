"""Makes, stores and reads shuffle secrets."""

import secrets
from functools import cached_property

from django.db import connection

from casino.runtime import encryption, keyring
from casino.runtime.encryption import NONCE_BYTES, Scope, Undecryptable
from games.core.shuffle import SECRET_BYTES, commitment_to
from ledger import sql
from ledger.identifiers import new_id

_BYTES_IN_0_1_0 = NONCE_BYTES + SECRET_BYTES + 16
# A new Rummy table's first match makes fourteen, and the ORM would be a third of its cost.
_KEEP = "INSERT INTO tables_secret (commitment, ciphertext) VALUES (%s, %s)"


class SecretUnreadable(Exception):
    pass


class DatabaseVault:
    """Good for one command."""

    @cached_property
    def _ring(self) -> keyring.Ring:
        return keyring.fresh()

    def new_id(self) -> str:
        return str(new_id())

    def commit(self) -> str:
        secret = new_secret()
        commitment = commitment_to(secret.hex())
        with connection.cursor() as cursor:
            cursor.execute(_KEEP, (commitment, encrypted(secret, commitment, self._ring)))
        return commitment

    def secret(self, commitment: str) -> str:
        secret = self.secret_if_readable(commitment)
        if secret is None:
            raise SecretUnreadable(f"The secret of {commitment} is missing or under another key.")
        return secret

    def secret_if_readable(self, commitment: str) -> str | None:
        rows = sql.run("SELECT ciphertext FROM tables_secret WHERE commitment = %s", (commitment,))
        secret = decrypted(rows[0][0], commitment) if rows else None
        return None if secret is None else secret.hex()


def encrypted(secret: bytes, commitment: str, ring: keyring.Ring) -> bytes:
    return Scope(f"secret {commitment}").encrypt(secret, ring=ring)


def decrypted(kept: bytes, commitment: str) -> bytes | None:
    try:
        if len(kept) == _BYTES_IN_0_1_0:
            return encryption.decrypt_earlier(kept, commitment.encode())
        return encryption.decrypt(kept, f"secret {commitment}")
    except Undecryptable:
        return None


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)
