"""The feed as one operator gets it: what concerns its players, and nothing of another's."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from casino.api.transactions import LedgerTransaction
from casino.evidence.models import PlacedRow
from casino.operators.feed.items import FeedItem, FeedTableEvent
from casino.players.operators import OF_ACCOUNT
from casino.players.privacy import masking
from casino.tables.registry import game_named
from games.core import codec
from ledger import cursors, sql

_Source = PlacedRow.Source
# Whether the place's item, of that `type`, is for the operator. A match is for those who have a
# player in it, and any other event for all whom the table is open to, unless it is a rival's own.
IS_OWN = f"""CASE source
    WHEN {_Source.TRANSACTION} THEN EXISTS (
        SELECT FROM ledger_entry e,
            LATERAL (SELECT * FROM ledger_account WHERE id = e.account_id OFFSET 0) a
        WHERE e.transaction_id = row_id AND {OF_ACCOUNT} = %(operator)s OFFSET 0
    )
    WHEN {_Source.EVENT} THEN (
        SELECT CASE WHEN v.match_id IS NOT NULL THEN EXISTS (
            SELECT FROM tables_wager JOIN players_player ON user_id = player_id
            WHERE match_id = v.match_id AND operator_id = %(operator)s OFFSET 0
        ) ELSE coalesce(
            (SELECT operator_id = %(operator)s FROM players_player WHERE user_id = v.actor_id),
            (
                SELECT v.type <> 'table_reserved' AND tier_id IS NULL
                    AND (operators = '{{}}' OR %(operator)s = ANY(operators))
                FROM tables_table WHERE id = v.table_id
            ) OR EXISTS (
                SELECT FROM tables_wager JOIN players_player ON user_id = player_id
                WHERE deal_id = v.deal_id AND operator_id = %(operator)s OFFSET 0
            )
        ) END FROM tables_event v WHERE v.id = row_id
    )
    ELSE starts_with(type, 'history.') OR NOT starts_with(type, 'alert.') AND (
        SELECT operator_id = %(operator)s FROM players_player
        WHERE user_id = (SELECT subject_id::uuid FROM staff_stafflog WHERE id = row_id)
    ) END
"""
_OWN_ACCOUNTS = (
    f"SELECT id FROM ledger_account a WHERE id = ANY(%s::bigint[]) AND {OF_ACCOUNT} = %s"
)


def trimmed(found: Sequence[FeedItem], operator: str) -> list[FeedItem]:
    """Without others' entries and payouts, nor the house's, whose balances are everybody's."""
    accounts = {
        entry.account_id
        for item in found
        if isinstance(item.data, LedgerTransaction)
        for entry in item.data.entries
    }
    own = {id for (id,) in cursors.fetch(_OWN_ACCOUNTS, (sql.as_array(accounts), operator))}
    data = [_own_part(item.data, own, operator) for item in found]
    masked = masking.masked(msgspec.json.encode(data), operator)
    parts = msgspec.json.decode(masked, type=list[msgspec.Raw])
    return [replace(item, data=part) for item, part in zip(found, parts, strict=True)]


def _own_part(data: Any, accounts: set[int], operator: str) -> Any:
    if isinstance(data, LedgerTransaction):
        return replace(data, entries=[one for one in data.entries if one.account_id in accounts])
    if isinstance(data, FeedTableEvent) and data.event:
        return replace(data, event=_own_fields(data.game, data.event, operator))
    return data


def _own_fields(game: str, event: dict[str, Any], operator: str) -> dict[str, Any]:
    kind = next(
        one for one in codec.event_types(game_named(game)) if one.type_name() == event["type"]
    )
    if "match_id" in event:  # rivals are part of a match, and are masked instead
        return event
    shown: dict[str, Any] = {}
    for field, owner in kind.owned_fields.items():
        if isinstance(items := event.get(field), list | tuple):
            others = masking.of_others({one[owner] for one in items}, operator)
            shown[field] = [one for one in items if one[owner] not in others]
        else:
            shown[field] = None
    return event | shown
