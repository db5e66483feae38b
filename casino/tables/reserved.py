"""A table that is kept to some operators is hidden from the players of the others.

One who played there before it was kept from them can still read it, for their wagers' sake.
"""

from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from casino.tables.models import Table
from ledger import sql

# A tier's tables are kept as the tier is.
_HIDDEN = """
    SELECT FROM tables_table t LEFT JOIN rummy_tier tier ON tier.id = t.tier_id, players_player p,
        LATERAL (SELECT t.operators || tier.operators AS codes) kept
    WHERE t.id = %s AND p.user_id = %s AND codes <> '{}' AND p.operator_id <> ALL(codes)
        AND NOT EXISTS (SELECT FROM tables_wager WHERE player_id = p.user_id AND table_id = t.id)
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
    return bool(sql.run(_HIDDEN, [str(table_id), str(player_id)]))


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
