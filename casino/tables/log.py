"""Reads and appends a table's events."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from uuid import UUID

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from casino.tables import models
from games.core import chain, codec, lifecycle
from games.core.events import Event, TableCreated
from games.core.game import Game
from games.core.table import TableState
from ledger import sql
from ledger.identifiers import new_id, random_bytes

PAGE_EVENTS = 1000

_COLUMNS = """
    id, table_id, version, type, schema_version, actor_id, at, deal_id, match_id,
    salt, digest, previous, hash
"""
PAGE = f"""
    SELECT {_COLUMNS}, payload::text
    FROM tables_event WHERE table_id = %s AND version > %s ORDER BY version LIMIT %s
"""
APPEND = f"""
    INSERT INTO tables_event ({_COLUMNS}, payload)
    SELECT {_COLUMNS}, payload FROM json_populate_recordset(NULL::tables_event, %s)
"""


class StoredEvent(msgspec.Struct, frozen=True):
    """An Event row, unredacted, with its payload still as JSON text."""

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
    return [StoredEvent(*row) for row in events.values_list(*columns, Cast("payload", TextField()))]


def page(table_id: UUID | str, *, after: int, limit: int) -> list[StoredEvent]:
    """Versions have no gaps and commit in order, so paging by them misses nothing."""
    return [StoredEvent(*row) for row in sql.run(PAGE, (str(table_id), after, limit))]


def read(table_id: UUID | str, *, after: int = 0) -> Iterator[StoredEvent]:
    """The whole log, a page in memory at a time."""
    while events := page(table_id, after=after, limit=PAGE_EVENTS):
        yield from events
        after = events[-1].version


def replay(game: Game, table_id: UUID | str) -> Iterator[tuple[StoredEvent, lifecycle.Step]]:
    """Every event of a table, with the state that it led to."""
    state: TableState | None = None
    for stored in read(table_id):
        event = stored.decode(game)
        if state is not None:
            state = lifecycle.evolve(game, state, event, stored.at)
        elif isinstance(event, TableCreated):
            state = lifecycle.first_state(game, str(table_id), event)
        else:
            raise ValueError(f"The log of table {table_id} starts with {stored.type}.")
        yield stored, lifecycle.Step(event, state)


def appending(
    head: Head, events: Sequence[Event], *, actor_id: str | None, at: datetime
) -> tuple[Head, list[UUID], sql.Write]:
    """Chains the events on. Returns the new head, their ids, and the write that stores them."""
    ids, rows = [], []
    for event in events:
        ids.append(new_id())
        payload = codec.canonical(event)
        salt = random_bytes(chain.SALT_BYTES).hex()
        link = chain.Link(
            id=str(ids[-1]),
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
    return head, ids, sql.Write(APPEND, rows)
