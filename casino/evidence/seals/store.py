"""Makes seals, and reads them back."""

from collections.abc import Collection, Iterator

from django.conf import settings
from django.db import transaction
from msgspec.structs import asdict, replace

from casino.evidence.history import sequencer, stored
from casino.evidence.history.records import Leaf, digest_of
from casino.evidence.models import KeySuccession, Seal, SealedRow, SealSpan
from casino.evidence.seals.chain import SEAL_VERSION, SignedSeal
from casino.evidence.seals.keys import KeyHistory, Succession
from casino.evidence.tlog.ed25519 import public_key_of
from casino.runtime.folder import DataFolder
from casino.runtime.keys.site_keys import read_keys
from games.core.chain import GENESIS, timestamp
from games.core.refusals import Refused
from ledger import clock, cursors, sql

MAX_ROWS = 2000

ONE_SEALER = "casino.audit.seal"
# A row that has gone since it got its place is dated as its seal is.
_NEXT_LEAVES = f"""
    SELECT place, {sequencer.SOURCE_NAME}, row_id::text,
        coalesce({stored.stamp("r.at")}, %(at)s), encode(digest, 'hex'), table_id::text, version
    FROM (
        SELECT * FROM audit_placedrow WHERE place > {sequencer.LAST_SEALED}
        ORDER BY place LIMIT %(most)s
    ) p LEFT JOIN LATERAL (
        SELECT at, table_id, version FROM tables_event WHERE source = 1 AND id = row_id
        UNION ALL SELECT at, NULL, NULL FROM ledger_transaction WHERE source = 2 AND id = row_id
        UNION ALL SELECT at, NULL, NULL FROM staff_stafflog WHERE source = 3 AND id = row_id
        LIMIT 1
    ) r ON true ORDER BY place
"""
_ADD_SPAN = """
    INSERT INTO audit_sealspan (number, last_place, times, tables, versions)
    VALUES (%s, %s, %s::timestamptz[], %s::uuid[], %s::bigint[]) RETURNING number
"""
_COLUMNS = (stored.stamp(name) if name == "at" else name for name in SignedSeal.__struct_fields__)
SEALS = f"SELECT {', '.join(_COLUMNS)} FROM audit_seal"
LEAVES = f"""
    SELECT source, row_id::text, {stored.stamp("at")}, digest, table_id::text, version
    FROM audit_sealedrow WHERE seal_id = %s ORDER BY position
"""


def private_key() -> bytes:
    """A process that was running when the key was rotated finds the new one in the data folder."""
    key = settings.CASINO_SEAL_KEY
    if KeySuccession.objects.filter(old_key=public_key_of(key)).exists():
        on_file = read_keys(DataFolder(settings.CASINO_DATA_DIR)).get("CASINO_SEAL_KEY")
        return on_file if isinstance(on_file, bytes) else key
    return key


def public_key() -> str:
    return public_key_of(private_key())


def successions() -> list[Succession]:
    rows = KeySuccession.objects.order_by("id").values_list(*Succession.__struct_fields__)
    return [Succession(*row) for row in rows]


def key_history() -> KeyHistory:
    return KeyHistory(public_key(), successions())


def key_past_breaks(kept_key: str | None, accepted: Collection[str]) -> str | None:
    """The newest key that follows from a kept one. Starting from it, breaks are only noted."""
    if kept_key and accepted:
        return KeyHistory(kept_key, successions(), accepted).newest
    return kept_key


@transaction.atomic
def record_succession(new_private_key: bytes) -> Succession:
    """Retires the key in force. Rows then wait for a sealer that has the new one."""
    _take_turn()
    return _hand_over(public_key(), private_key(), new_private_key)


@transaction.atomic
def record_break(lost_public_key: str) -> Succession:
    """The key in the settings takes over from one that cannot sign for it."""
    sql.take_turn(ONE_SEALER)
    return _hand_over(lost_public_key, None, settings.CASINO_SEAL_KEY)


def require_key_in_force() -> None:
    """A signature under a retired key would be a fault for ever."""
    key = public_key()
    if any(one.old_key == key and one.is_signed_by_both for one in successions()):
        raise Refused("key_retired", "CASINO_SEAL_KEY is retired. Restart with its successor.")


def _hand_over(old_key: str, old_seed: bytes | None, new_seed: bytes) -> Succession:
    new_key = public_key_of(new_seed)
    if new_key in {old_key, *(one.old_key for one in successions())}:
        raise Refused("key_used", "That key has been the seal key already. Make a new one.")
    last = latest()
    unsigned = Succession(last.number + 1 if last else 1, old_key, new_key)
    succession = unsigned.signed(old_seed, new_seed)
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


def last_sealed_event(table: str) -> SealedRow | None:
    span = SealSpan.objects.filter(tables__contains=[table]).order_by("number").only("pk").last()
    if span is None:
        return None
    return SealedRow.objects.filter(seal_id=span.pk, table_id=table).order_by("version").last()


def seal_waiting_rows(patience_seconds: float = 0) -> None:
    """Takes no lock that play needs. A second sealer waits its turn, and finds less to do."""
    complete = False
    while not complete:
        sequencer.catch_up(patience_seconds)
        complete = _seal_some()


@transaction.atomic
def _seal_some() -> bool:
    """Returns whether that reached the end of the order."""
    _take_turn()
    at = timestamp(clock.now())
    placed = cursors.fetch(_NEXT_LEAVES, {"at": at, "most": MAX_ROWS})
    complete = len(placed) < MAX_ROWS
    if leaves := [Leaf(*row[1:]) for row in placed]:
        last = latest()
        number, previous = (last.number + 1, last.hash) if last else (1, GENESIS)
        seal = SignedSeal(number, at, previous, len(leaves), digest_of(leaves), complete)
        Seal.objects.create(**asdict(replace(seal, version=SEAL_VERSION).signed(private_key())))
        packed = ([getattr(leaf, name) for leaf in leaves] for name in ("at", "table", "version"))
        cursors.fetch(_ADD_SPAN, (number, placed[-1][0], *packed))
    return complete


def _take_turn() -> None:
    sql.take_turn(ONE_SEALER)
    require_key_in_force()
