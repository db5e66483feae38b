"""Reads and appends a table's events."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from casino.tables import models
from casino.tables.storage import hidden
from games.core import chain, codec, lifecycle
from games.core.events import Event, ShuffleRetired, TableCreated
from games.core.game import Game
from games.core.table import TableState
from ledger import sql
from ledger.identifiers import new_id, random_bytes

PAGE_EVENTS = 1000

_COLUMNS = """
    id, table_id, version, type, schema_version, actor_id, at, deal_id, match_id,
    salt, digest, previous, hash
"""
# The ids that repeat come as text, since parsing each anew would be a tenth of a replay.
_READ = """
    SELECT id, table_id::text, version, type, schema_version, actor_id::text, at, deal_id::text,
        match_id::text, salt, digest, previous, hash, payload::text, hidden
    FROM tables_event
"""
PAGE = f"{_READ} WHERE table_id = %s AND version > %s ORDER BY version LIMIT %s"
_AFTER = f"""
    SELECT events.* FROM unnest(%s::uuid[], %s::bigint[]) AS seen(known_id, known_version),
    LATERAL ({_READ} WHERE table_id = known_id AND version > known_version ORDER BY version) events
"""
APPEND = f"""
    INSERT INTO tables_event ({_COLUMNS}, payload, hidden, disclosed)
    SELECT {_COLUMNS}, payload, hidden, disclosed
    FROM jsonb_populate_recordset(NULL::tables_event, %s)
"""


class StoredEvent(msgspec.Struct, frozen=True):
    """An Event row, unredacted, with its payload still as JSON text.

    If its hidden cards were lost with their key, the payload is redacted and the salt is empty.
    """

    id: UUID
    table_id: UUID
    version: int
    type: str
    schema_version: int
    actor_id: UUID | None
    at: datetime
    deal_id: UUID | None
    match_id: UUID | None
    salt: str
    digest: str
    previous: str
    hash: str
    payload: str

    def decode(self, game: Game) -> Event:
        return codec.decode_event(game, self.type, self.schema_version, self.payload)

    @property
    def link(self) -> chain.Link:
        return chain.Link(
            id=str(self.id),
            table=str(self.table_id),
            version=self.version,
            type=self.type,
            schema_version=self.schema_version,
            actor=str(self.actor_id) if self.actor_id else None,
            at=chain.timestamp(self.at),
            digest=self.digest,
            previous=self.previous,
        )


class Head(msgspec.Struct, frozen=True):
    """The end of a table's log."""

    table_id: str
    version: int = 0
    hash: str = chain.GENESIS


def load(events: QuerySet[models.Event]) -> list[StoredEvent]:
    columns = StoredEvent.__struct_fields__[:-1]
    return opened(events.values_list(*columns, Cast("payload", TextField()), "hidden"))


def page(table_id: UUID | str, *, after: int, limit: int) -> list[StoredEvent]:
    """Versions have no gaps and commit in order, so paging by them misses nothing."""
    return opened(sql.run(PAGE, (str(table_id), after, limit)))


def reading_after(versions: Mapping[str, int]) -> sql.Query:
    """Each table's events after its version, in order, as rows for `opened`."""
    return _AFTER, sql.as_arrays([list(versions), list(versions.values())])


class _Ids(dict[Any, Any]):
    def __missing__(self, spelling: Any) -> UUID | None:
        return self.setdefault(spelling, spelling and UUID(str(spelling)))


def opened(rows: Iterable[Sequence[Any]]) -> list[StoredEvent]:
    events, opener, ids = [], hidden.Opener(), _Ids()
    for id, table, version, kind, shape, actor, at, deal, match, *rest in rows:
        salt, digest, previous, own_hash, payload, kept = rest
        if kept and (found := opener.open(deal, digest, bytes(kept))):
            # Of two fields with one name, the later is read.
            salt, payload = found[0], f"{payload[:-1]},{found[1]}"
        events.append(
            StoredEvent(
                *(id, ids[table], version, kind, shape, ids[actor], at, ids[deal], ids[match]),
                *(salt, digest, previous, own_hash, payload),
            )
        )
    return events


def read(
    table_id: UUID | str, *, after: int = 0, through: int = sys.maxsize
) -> Iterator[StoredEvent]:
    """The log, a page in memory at a time."""
    while events := page(table_id, after=after, limit=min(PAGE_EVENTS, through - after)):
        yield from events
        after = events[-1].version


def replay(
    game: Game,
    table_id: UUID | str,
    *,
    after: int = 0,
    through: int = sys.maxsize,
    state: TableState | None = None,
) -> Iterator[tuple[StoredEvent, lifecycle.Transition]]:
    """Each event after a version, with the state that it led to. `state` is that version's."""
    for stored in read(table_id, after=after, through=through):
        event = stored.decode(game)
        if state is not None:
            state = lifecycle.evolve(game, state, event, stored.at)
        elif isinstance(event, TableCreated):
            state = lifecycle.first_state(game, str(table_id), event)
        else:
            raise ValueError(f"The log of table {table_id} starts with {stored.type}.")
        yield stored, lifecycle.Transition(event, state)


def appending(
    head: Head,
    events: Sequence[Event],
    *,
    actor_id: str | None,
    at: datetime,
    game: Game | None = None,
    ids: list[UUID] | None = None,
) -> tuple[Head, list[UUID], sql.Write]:
    """Chains the events on. Returns the new head, their ids, and the write that stores them.

    Only with the `game` are hidden cards encrypted. `ids` are for a caller who needed them sooner.
    """
    ids, rows = ids or [new_id() for _ in events], []
    for event_id, event in zip(ids, events, strict=True):
        payload = codec.canonical(event)
        salt = random_bytes(chain.SALT_BYTES).hex()
        link = chain.Link(
            id=str(event_id),
            table=head.table_id,
            version=head.version + 1,
            type=event.type_name(),
            schema_version=event.schema_version,
            actor=actor_id,
            at=chain.timestamp(at),
            digest=chain.payload_digest(salt, payload),
            previous=head.hash,
        )
        head = Head(head.table_id, link.version, link.hash)
        rows.append(
            msgspec.structs.asdict(link)
            | {
                "table_id": head.table_id,
                "actor_id": actor_id,
                "payload": msgspec.Raw(payload),
                "deal_id": getattr(event, "deal_id", None),
                "match_id": getattr(event, "match_id", None),
                "salt": salt,
                "hash": head.hash,
            }
        )
        if event.hides_cards and game and (split := hidden.hide(game, event, salt, link.digest)):
            rows[-1] |= {"payload": msgspec.Raw(split[0]), "hidden": _bytea(split[1]), "salt": ""}
        elif type(event) is ShuffleRetired and event.deal_id:
            rows[-1]["disclosed"] = _bytea(hidden.disclosure(event.deal_id))
    return head, ids, sql.Write(APPEND, rows)


def _bytea(value: bytes) -> str:
    return f"\\x{value.hex()}"
