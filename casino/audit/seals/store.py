"""Makes seals, and reads them back."""

from collections.abc import Iterator

from django.conf import settings
from django.db import transaction

from casino.audit.history import stored
from casino.audit.history.records import Leaf, digest_of
from casino.audit.models import Seal
from casino.audit.seals.chain import NO_ROW, SignedSeal
from casino.audit.seals.signing import public_key_of
from games.core.chain import GENESIS, timestamp
from ledger import clock, sql

MAX_ROWS = 2000

ONE_SEALER = "casino.audit.seal"
TAKE_QUEUED = """
    WITH taken AS (
        DELETE FROM ledger_unsealedrow
        WHERE id = ANY(ARRAY(SELECT id FROM ledger_unsealedrow ORDER BY id LIMIT %s)) RETURNING *
    )
    SELECT source, row_id::text, (
        SELECT true FROM audit_sealedrow s WHERE (s.row_id, s.source) = (t.row_id, t.source)
    ) FROM taken t ORDER BY id
"""
ADD_ROWS = """
    INSERT INTO audit_sealedrow (seal_id, position, source, row_id, at, digest, table_id, version)
    SELECT %s, position, source, id, at, digest, "table", version FROM ROWS FROM (
        json_to_recordset(%s) AS
            (source text, id uuid, at timestamptz, digest text, "table" uuid, version bigint)
    ) WITH ORDINALITY AS leaf(source, id, at, digest, "table", version, position)
"""
SEALS = f"""
    SELECT number, {stored.stamp("at")}, previous, row_count, rows_digest, complete, signature
    FROM audit_seal
"""
LEAVES = f"""
    SELECT source, row_id::text, {stored.stamp("at")}, digest, table_id::text, version
    FROM audit_sealedrow WHERE seal_id = %s ORDER BY position
"""


def private_key() -> bytes:
    return settings.CASINO_SEAL_KEY


def public_key() -> str:
    return public_key_of(private_key())


def latest() -> SignedSeal | None:
    rows = stored.fetch(f"{SEALS} ORDER BY number DESC LIMIT 1")
    return SignedSeal(*rows[0]) if rows else None


def numbered(number: int) -> SignedSeal | None:
    rows = stored.fetch(f"{SEALS} WHERE number = %s", (number,))
    return SignedSeal(*rows[0]) if rows else None


def read(first: int, last: int = stored.LAST_VERSION) -> Iterator[tuple[SignedSeal, list[Leaf]]]:
    for row in stored.stream(f"{SEALS} WHERE number BETWEEN %s AND %s ORDER BY 1", (first, last)):
        yield SignedSeal(*row), [Leaf(*leaf) for leaf in stored.fetch(LEAVES, (row[0],))]


def seal_waiting_rows() -> None:
    """Takes no lock that play needs. A second sealer waits its turn, and finds less to do."""
    while not _seal_some():
        pass


@transaction.atomic
def _seal_some() -> bool:
    """Returns whether that emptied the queue."""
    sql.take_turn(ONE_SEALER)
    at = timestamp(clock.now())
    taken = stored.fetch(TAKE_QUEUED, (MAX_ROWS,))
    complete = len(taken) < MAX_ROWS
    # Queuing an edited row again must not earn it a second seal.
    keys = list(dict.fromkeys((source, row_id) for source, row_id, sealed in taken if not sealed))
    if keys:
        found = stored.leaves(keys)
        leaves = [found.get(key) or Leaf(*key, at, NO_ROW) for key in keys]
        last = latest()
        number, previous = (last.number + 1, last.hash) if last else (1, GENESIS)
        seal = SignedSeal(number, at, previous, len(leaves), digest_of(leaves), complete)
        signed = seal.signed(private_key())
        Seal.objects.create(**{name: getattr(signed, name) for name in signed.__struct_fields__})
        sql.run(ADD_ROWS, (number, sql.as_json(leaves)))
    return complete
