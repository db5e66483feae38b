"""Makes, stores and reads shuffle secrets."""

import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings
from django.db import connection

from games.core.shuffle import SECRET_BYTES, commitment_to
from ledger import sql
from ledger.identifiers import new_id

NONCE_BYTES = 12
# A new Rummy table's first match makes fourteen, and the ORM would be a third of its cost.
_KEEP = "INSERT INTO tables_secret (commitment, ciphertext) VALUES (%s, %s)"


class SecretUnreadable(Exception):
    pass


class DatabaseVault:
    def new_id(self) -> str:
        return str(new_id())

    def commit(self) -> str:
        secret = new_secret()
        commitment = commitment_to(secret.hex())
        nonce = secrets.token_bytes(NONCE_BYTES)
        # Bound to its commitment, so that one secret cannot be swapped in for another.
        sealed = AESGCM(settings.CASINO_SHUFFLE_KEY).encrypt(nonce, secret, commitment.encode())
        with connection.cursor() as cursor:
            cursor.execute(_KEEP, (commitment, nonce + sealed))
        return commitment

    def secret(self, commitment: str) -> str:
        secret = self.secret_if_readable(commitment)
        if secret is None:
            raise SecretUnreadable(f"The secret of {commitment} is missing or under another key.")
        return secret

    def secret_if_readable(self, commitment: str) -> str | None:
        rows = sql.run("SELECT ciphertext FROM tables_secret WHERE commitment = %s", (commitment,))
        if not rows:
            return None
        nonce, sealed = rows[0][0][:NONCE_BYTES], rows[0][0][NONCE_BYTES:]
        cipher = AESGCM(settings.CASINO_SHUFFLE_KEY)
        try:
            return cipher.decrypt(nonce, sealed, commitment.encode()).hex()
        except (InvalidTag, ValueError):
            return None


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)
