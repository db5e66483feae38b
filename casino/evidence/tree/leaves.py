"""What the tree holds for each place. The leaf of place 1 has index 0."""

from collections.abc import Iterable, Iterator, Mapping

from casino.evidence.history import stored
from casino.evidence.tlog import merkle
from casino.evidence.tree import parts
from casino.tables.registry import all_games
from ledger import cursors, sql

_LEAVES = """
    SELECT place - 1, set_byte('\\x00', 0, source) || digest || coalesce(root, '')
    FROM audit_placedrow LEFT JOIN (
        SELECT * FROM audit_partsroot WHERE place > %s AND place <= %s
    ) divided USING (place) WHERE place > %s AND place <= %s
"""
_OF_ROWS = """
    SELECT row_id::text, place - 1, set_byte('\\x00', 0, source) || digest
        || coalesce((SELECT root FROM audit_partsroot WHERE place = p.place), '')
    FROM unnest(%s::uuid[]) id, LATERAL (SELECT * FROM audit_placedrow WHERE row_id = id OFFSET 0) p
"""
_EVENTS_OF_TYPES = """
    SELECT place, (SELECT game FROM tables_table WHERE id = table_id), type, table_id::text, version
    FROM audit_placedrow, LATERAL (
        SELECT table_id, version, type FROM tables_event WHERE id = row_id OFFSET 0
    ) e WHERE place > %s AND place <= %s AND source = 1 AND type = ANY(%s)
"""


def read(start: int, end: int) -> dict[int, bytes]:
    """By index, from `start` up to `end`."""
    return dict(sql.run(_LEAVES, (start, end, start, end)))


def of_rows(ids: Iterable[str]) -> dict[str, tuple[int, bytes]]:
    """The index and leaf of each of these rows that has its place."""
    return {id: (index, bytes(leaf)) for id, index, leaf in cursors.fetch(_OF_ROWS, (list(ids),))}


def owned_fields() -> dict[tuple[str, str], Mapping[str, str]]:
    """By game and type, for the events that are divided."""
    return {
        (game.name, event.type_name()): event.owned_fields
        for game in all_games().values()
        for event in game.events
        if event.owned_fields
    }


def parts_roots(start: int, end: int) -> Iterator[tuple[int, bytes]]:
    """Worked out from the events as they are now, each with its place."""
    owned = owned_fields()
    types = [name for _, name in owned]
    for place, game, name, table, version in cursors.fetch(_EVENTS_OF_TYPES, (start, end, types)):
        if fields := owned.get((game, name)):
            for event in stored.events(table, version - 1, version):
                yield place, merkle.root_of(parts.leaf_hashes(parts.divide(event, fields)))
