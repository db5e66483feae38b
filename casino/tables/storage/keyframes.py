"""A table's state at every 250th event, so that any version is a short replay away.

Each is encrypted for its own event. That hides its cards, and no edit to the database can make one
show a past that the events do not: it would be unreadable, and be made again from them.
"""

import logging
import math
import time
from collections.abc import Iterable, Iterator
from uuid import UUID

from casino.runtime.keys.encryption import Scope
from casino.tables.models import Keyframe
from casino.tables.registry import game_named
from casino.tables.storage import event_store
from games.core import codec
from games.core.game import Game
from games.core.refusals import Refused
from games.core.table import TableState
from ledger import sql

logger = logging.getLogger(__name__)

EVERY_EVENTS = 250
CATCH_UP_SECONDS = 1  # of every two, so that an upgrade's backlog leaves the worker time for more

_LATEST = """
    SELECT version, state, (
        SELECT hash FROM tables_event e WHERE (e.table_id, e.version) = (k.table_id, k.version)
    ) FROM tables_keyframe k WHERE table_id = %s AND version <= %s ORDER BY version DESC LIMIT 1
"""
_LAG = """
    t.version - coalesce((SELECT max(version) FROM tables_keyframe WHERE table_id = t.id), 0)
"""
# The least behind come first, so that no backlog keeps a table that is being played waiting.
_BEHIND = f"""
    SELECT id, game, version FROM (
        SELECT id, game, version, {_LAG} AS lag FROM tables_table t WHERE version >= %s OFFSET 0
    ) long WHERE lag >= %s ORDER BY lag
"""
_BACKLOG = f"SELECT coalesce(sum({_LAG}), 0) FROM tables_table t WHERE id = ANY(%s::uuid[])"

_damaged: set[UUID] = set()  # those that this process has warned of


def state_at(
    game: Game, table_id: UUID | str, version: int, *, within_seconds: float = math.inf
) -> TableState:
    """After the event of that version, which must exist. If time runs out, no work is lost."""
    stop_at = time.monotonic() + within_seconds
    for reached, state in _walk(game, table_id, version):
        if reached == version:
            return state
        if version - reached >= EVERY_EVENTS and time.monotonic() > stop_at:
            detail = (
                "This table's past is still being prepared, as after an upgrade, and is ready up "
                f"to version {reached:,}. Ask again shortly."
            )
            raise Refused("past_not_ready", detail)
    raise ValueError(f"The log of table {table_id} has no version {version}.")


def backlog(table_ids: Iterable[UUID]) -> int:
    """How many of those tables' events come after their last keyframes."""
    return int(sql.run(_BACKLOG, [sql.as_array(table_ids)])[0][0])


def catch_up() -> bool:
    """Makes those that are due. True if time ran out first, as it may after an upgrade."""
    stop_at = time.monotonic() + CATCH_UP_SECONDS
    for table_id, game, version in sql.run(_BEHIND, (EVERY_EVENTS, EVERY_EVENTS)):
        try:
            for _ in _walk(game_named(game), table_id, version - version % EVERY_EVENTS):
                if time.monotonic() > stop_at:
                    return True
        except Exception as error:  # a damaged log is for the audit, and holds up no other
            if table_id not in _damaged:
                _damaged.add(table_id)
                logger.warning("Table %s cannot be replayed (%s).", table_id, type(error).__name__)
    return False


def _walk(game: Game, table_id: UUID | str, version: int) -> Iterator[tuple[int, TableState]]:
    """Replays to that version. It yields each keyframe that it has made on the way, and the end."""
    start, state = _nearest(game, table_id, version)
    if state and start == version:
        yield start, state
    for stored, step in event_store.replay(
        game, table_id, after=start, through=version, state=state
    ):
        if stored.version % EVERY_EVENTS == 0:
            kept = _scope(stored.hash).encrypt(codec.encode_state(step.after).encode())
            made = Keyframe(table_id=table_id, version=stored.version, state=kept)
            Keyframe.objects.bulk_create([made], ignore_conflicts=True)
        if stored.version % EVERY_EVENTS == 0 or stored.version == version:
            yield stored.version, step.after


def _nearest(game: Game, table_id: UUID | str, version: int) -> tuple[int, TableState | None]:
    while found := sql.run(_LATEST, (str(table_id), version)):
        [(start, kept, event_hash)] = found
        try:
            return start, codec.decode_state(game, _scope(event_hash).decrypt(bytes(kept)))
        except ValueError:
            Keyframe.objects.filter(table_id=table_id, version=start).delete()
    return 0, None


def _scope(event_hash: str) -> Scope:
    return Scope(f"keyframe {event_hash}")
