"""`casino demo --seed`: shuffle secrets that follow from a number, so that deals can be repeated.

Whoever knows the number knows every card. So the number lives only in the demo's own processes,
no other process can decrypt these secrets, and no other command serves their database.
"""

import hashlib

import msgspec
from django.db import connection, transaction

from casino.runtime.errors import CannotStart
from casino.tables.models import Secret
from casino.tables.path import vault
from ledger import sql

_IS_SEEDED = "SELECT to_regclass('demo_seed') IS NOT NULL"
# Not models, so that no other site has these tables.
_CREATE = """
    CREATE TABLE demo_seed (seed text NOT NULL);
    CREATE TABLE demo_secrets_made (table_name text PRIMARY KEY, made bigint NOT NULL)
"""
_NEXT = """
    INSERT INTO demo_secrets_made VALUES (%s, 1)
    ON CONFLICT (table_name) DO UPDATE SET made = demo_secrets_made.made + 1 RETURNING made
"""
_ELSEWHERE = "set CASINO_DATA_DIR to a new folder."


class SeededSecrets(vault.SecretSource):
    label = "seeded secret"

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def secret_for(self, table_name: str) -> bytes:
        """Tables of one name count together, since no secret may be used twice."""
        [(number,)] = sql.run(_NEXT, [table_name])
        return hashlib.sha256(msgspec.json.encode([str(self.seed), table_name, number])).digest()


def use(seed: int) -> None:
    """In this process, and those that it forks."""
    vault.source = SeededSecrets(seed)


@transaction.atomic
def mark_database(seed: int) -> None:
    """It must have had the seed from its first shuffle."""
    if sql.run(_IS_SEEDED) == [(True,)]:
        return
    if Secret.objects.exists():
        raise CannotStart(f"This demo began without --seed. To give it one, {_ELSEWHERE}")
    with connection.cursor() as cursor:
        cursor.execute(_CREATE)
        cursor.execute("INSERT INTO demo_seed VALUES (%s)", [str(seed)])


def refuse_to_serve_otherwise() -> None:
    """A seeded demo's waiting shuffles can be foreseen, so only that same demo may deal them."""
    if sql.run(_IS_SEEDED) == [(False,)]:
        return
    [(seed,)] = sql.run("SELECT seed FROM demo_seed")
    if not (isinstance(vault.source, SeededSecrets) and str(vault.source.seed) == seed):
        raise CannotStart(
            "This data is that of a demo whose cards can be foreseen. "
            f"Run `casino demo --seed {seed}`, or {_ELSEWHERE}"
        )
