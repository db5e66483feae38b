"""Makes seals, and reads them back."""

from collections.abc import Iterator

from django.conf import settings
from django.db import transaction
from msgspec.structs import asdict, replace

from casino.audit.history import stored
from casino.audit.history.records import Leaf, digest_of
from casino.audit.models import KeySuccession, Seal
from casino.audit.seals.chain import NO_ROW, SEAL_VERSION, SignedSeal
from casino.audit.seals.keys import Succession
from casino.audit.seals.signing import public_key_of
from games.core.chain import GENESIS, timestamp
from games.core.refusals import Refused
from ledger import clock, cursors, sql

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
_COLUMNS = (stored.stamp(name) if name == "at" else name for name in SignedSeal.__struct_fields__)
SEALS = f"SELECT {', '.join(_COLUMNS)} FROM audit_seal"
LEAVES = f"""
    SELECT source, row_id::text, {stored.stamp("at")}, digest, table_id::text, version
    FROM audit_sealedrow WHERE seal_id = %s ORDER BY position
"""


def private_key() -> bytes:
    return settings.CASINO_SEAL_KEY


def public_key() -> str:
    return public_key_of(private_key())


def successions() -> list[Succession]:
    rows = KeySuccession.objects.order_by("id").values_list(*Succession.__struct_fields__)
    return [Succession(*row) for row in rows]


@transaction.atomic
def record_succession(new_private_key: bytes) -> Succession:
    """Retires the key in the settings. Rows then wait for a sealer that has the new one."""
    _take_turn()
    old_key, new_key = public_key(), public_key_of(new_private_key)
    if new_key in {old_key, *(one.old_key for one in successions())}:
        raise Refused("key_used", "That key has been the seal key already. Make a new one.")
    last = latest()
    unsigned = Succession(last.number + 1 if last else 1, old_key, new_key)
    succession = unsigned.signed(private_key(), new_private_key)
    KeySuccession.objects.create(**asdict(succession))
    return succession


def latest() -> SignedSeal | None:
    rows = cursors.fetch(f"{SEALS} ORDER BY number DESC LIMIT 1")
    return SignedSeal(*rows[0]) if rows else None


def numbered(number: int) -> SignedSeal | None:
    rows = cursors.fetch(f"{SEALS} WHERE number = %s", (number,))
    return SignedSeal(*rows[0]) if rows else None


def read(first: int, last: int = stored.LAST_VERSION) -> Iterator[tuple[SignedSeal, list[Leaf]]]:
    for row in cursors.stream(f"{SEALS} WHERE number BETWEEN %s AND %s ORDER BY 1", (first, last)):
        yield SignedSeal(*row), [Leaf(*leaf) for leaf in cursors.fetch(LEAVES, (row[0],))]


def seal_waiting_rows() -> None:
    """Takes no lock that play needs. A second sealer waits its turn, and finds less to do."""
    while not _seal_some():
        pass


@transaction.atomic
def _seal_some() -> bool:
    """Returns whether that emptied the queue."""
    _take_turn()
    at = timestamp(clock.now())
    taken = cursors.fetch(TAKE_QUEUED, (MAX_ROWS,))
    complete = len(taken) < MAX_ROWS
    # Queuing an edited row again must not earn it a second seal.
    keys = list(dict.fromkeys((source, row_id) for source, row_id, sealed in taken if not sealed))
    if keys:
        found = stored.leaves(keys)
        leaves = [found.get(key) or Leaf(*key, at, NO_ROW) for key in keys]
        last = latest()
        number, previous = (last.number + 1, last.hash) if last else (1, GENESIS)
        seal = SignedSeal(number, at, previous, len(leaves), digest_of(leaves), complete)
        Seal.objects.create(**asdict(replace(seal, version=SEAL_VERSION).signed(private_key())))
        sql.run(ADD_ROWS, (number, sql.as_json(leaves)))
    return complete


def _take_turn() -> None:
    """A seal under a retired key would be a fault for ever."""
    sql.take_turn(ONE_SEALER)
    if any(one.old_key == public_key() and one.is_signed_by_both for one in successions()):
        raise Refused("key_retired", "CASINO_SEAL_KEY is retired. Restart with its successor.")
