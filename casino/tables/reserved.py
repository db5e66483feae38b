"""A table that is kept to some operators is hidden from the players of the others.

One who played there before it was kept from them can still read it, for their wagers' sake.
"""

from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from casino.tables.models import Table
from ledger import sql

# A tier's tables are kept as the tier is.
_TABLES = """
    tables_table t LEFT JOIN rummy_tier tier ON tier.id = t.tier_id,
    LATERAL (SELECT t.operators || tier.operators AS codes) kept
"""
_KEPT = f"SELECT t.id::text FROM {_TABLES} WHERE t.id = ANY(%s::uuid[]) AND codes <> '{{}}'"
_HIDDEN = f"""
    SELECT at::text, who::text FROM unnest(%s::uuid[], %s::uuid[]) AS asked(at, who) WHERE EXISTS (
        SELECT FROM {_TABLES}, players_player p
        WHERE t.id = at AND p.user_id = who AND codes <> '{{}}' AND p.operator_id <> ALL(codes)
            AND NOT EXISTS (SELECT FROM tables_wager WHERE player_id = who AND table_id = t.id)
        OFFSET 0
    )
"""
_HIDDEN_TIER = """
    SELECT FROM rummy_tier WHERE id = %s AND operators <> '{}' AND %s <> ALL(operators)
"""
_HEADING = """
    SELECT game, version, currency, operators <> '{}' OR tier_id IS NOT NULL
    FROM tables_table WHERE id = %s
"""


class Heading(NamedTuple):
    game: str
    version: int
    currency: str


def is_tier_hidden(tier_id: UUID | None, operator: str | None) -> bool:
    return bool(tier_id and operator and sql.run(_HIDDEN_TIER, [str(tier_id), operator]))


def is_hidden(table_id: UUID | str, player_id: UUID | str) -> bool:
    return bool(sql.run(_HIDDEN, sql.as_arrays([[table_id], [player_id]])))


def kept_among(table_ids: Collection[str]) -> set[str]:
    _, rows = sql.together([sql.BY_INDEX, (_KEPT, [sql.as_array(table_ids)])])
    return {id for (id,) in rows}


def hidden_among(pairs: Collection[tuple[str, str]]) -> set[tuple[str, str]]:
    """Each is a table's id and a user's."""
    if not pairs:
        return set()
    columns = sql.as_arrays(list(zip(*pairs, strict=True)))
    _, rows = sql.together([sql.BY_INDEX, (_HIDDEN, columns)])
    return {(table_id, user_id) for table_id, user_id in rows}


def refuse_hidden(user: Any, table: Table) -> None:
    """As if there were no such table."""
    may_be = hasattr(user, "player") and (table.operators or table.tier_id)
    if may_be and is_hidden(table.id, user.pk):
        raise Http404


def table_for(user: Any, **which: Any) -> Table:
    table = get_object_or_404(Table, **which)
    refuse_hidden(user, table)
    return table


def heading_for(user: Any, table_id: UUID) -> Heading:
    """Without the ORM, since a crowd opens its streams at once."""
    for *row, may_be_kept in sql.run(_HEADING, [str(table_id)]):
        if not (may_be_kept and hasattr(user, "player") and is_hidden(table_id, user.pk)):
            return Heading(*row)
    raise Http404
