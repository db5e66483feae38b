"""What the feed says of a row. Nothing is stored: an item is made from history when it is read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct

from casino.adminkit import alerts
from casino.api.transactions import LedgerEntry, LedgerTransaction
from casino.evidence.models import PlacedRow
from casino.evidence.tlog import restores
from casino.payments.models import WithdrawalStatus
from casino.tables.registry import all_games
from games.core import codec, lifecycle
from games.core.actors import Actor, Power
from games.core.refusals import Forbidden, Malformed, quoted
from ledger import cursors, sql

_Source = PlacedRow.Source
_READER = Actor(None, "feed", frozenset({Power.OVERSEE}))
_POSTED = "transaction.posted"
RESTORED = "history.restored"
ALERT_TYPES = ("alert.raised", "alert.cleared")
_OTHER_CHANGE = "player.changed"
_PLAYER_CHANGES = {
    "player_registered": "player.registered",
    "player_changed": _OTHER_CHANGE,
    "player_suspended": "player.suspended",
    "player_reinstated": "player.reinstated",
    "player_closed": "player.closed",
    "player_reopened": "player.reopened",
    "player_erased": "player.erased",
    "player_excluded": "player.excluded",
    "exclusion_lifted": "player.exclusion_lifted",
    "withdrawal_recalled": "withdrawal.requested",
    "withdrawal_paid_late": "withdrawal.paid",
    "limit_changed": "player.limit_changed",
    **{f"withdrawal_{status}": f"withdrawal.{status}" for status in WithdrawalStatus.values},
}
# Only these leave a staff log row. Its reason is free text, and an old row may hold a name.
_PLAYER_FACTS = (
    *("verification", "changed", "suspended", "closed", "exclusion", "is_test"),
    *("limit", "amount", "currency", "next_amount", "loosens_at"),
    *("withdrawal", "status"),
)
_PLAYER_TYPE = " ".join(f"WHEN '{one}' THEN '{name}'" for one, name in _PLAYER_CHANGES.items())
# The type of a place's item, or null if it has none.
TYPE_OF_PLACE = f"""
    CASE source WHEN {_Source.TRANSACTION} THEN '{_POSTED}'
    WHEN {_Source.EVENT} THEN (SELECT 'table.' || type FROM tables_event WHERE id = row_id)
    WHEN {_Source.STAFF_LOG} THEN (
        SELECT CASE WHEN subject_type = 'player' THEN CASE action {_PLAYER_TYPE} END
            WHEN subject_type = 'alert' THEN replace(action, '_', '.')
            WHEN action = '{restores.RESTORED}' THEN '{RESTORED}' END
        FROM staff_stafflog WHERE id = row_id
    ) END
"""
# OFFSET 0 keeps each look-up on its index, whatever the planner believes of a table's size.
_TRANSACTIONS = """
    SELECT t.id::text, key, t.kind, opened, t.at, cause_type, cause::text,
        v.table_id::text, deal_id::text, match_id::text, e.*
    FROM unnest(%s::uuid[]) WITH ORDINALITY AS wanted(id, turn)
    CROSS JOIN LATERAL (
        SELECT *, ledger_opened(reference) AS opened FROM ledger_transaction
        WHERE id = wanted.id OFFSET 0
    ) t
    LEFT JOIN LATERAL (
        SELECT table_id, deal_id, match_id FROM tables_event WHERE id = t.cause OFFSET 0
    ) v ON true
    CROSS JOIN LATERAL (
        SELECT account_id, code, currency, e.kind, amount, number, balance_after, position
        FROM ledger_entry e,
            LATERAL (SELECT code, currency FROM ledger_account WHERE id = account_id OFFSET 0) a
        WHERE transaction_id = t.id OFFSET 0
    ) e ORDER BY turn, position
"""
_EVENTS = """
    SELECT e.* FROM unnest(%s::uuid[]) wanted, LATERAL (
        SELECT id::text, at, type, schema_version, payload::text, table_id::text,
            (SELECT game FROM tables_table WHERE id = table_id), version
        FROM tables_event WHERE id = wanted OFFSET 0
    ) e
"""
_STAFF_ROWS = "SELECT id::text, at, subject_id, after::text FROM staff_stafflog WHERE id = ANY(%s)"


class FeedTableEvent(Struct, frozen=True):
    """`event` is as in a table's log, without names or hidden cards. Null if it is damaged."""

    table_id: UUID
    game: str
    version: int
    event: dict[str, Any] | None


class FeedPlayerChange(Struct, frozen=True):
    """`facts` hold no personal detail: for those, ask for the player."""

    player_id: UUID
    facts: dict[str, Any]


class FeedRestore(Struct, frozen=True):
    """Items after the place `kept` that came before this one may be of a history that is lost."""

    kept: int
    backup_at: str


class FeedAlert(Struct, frozen=True):
    """One `occurrence` is raised once and cleared once. `record` is the id of what it is about."""

    occurrence: UUID
    alert: str
    label: str
    tone: alerts.Tone
    record: UUID | None = None


class FeedItem(Struct, frozen=True):
    """`id` is that of the transaction, event or staff log row. `place` rises along the feed."""

    id: UUID
    place: int
    type: str
    at: datetime
    data: Any


class Mention(Struct, frozen=True):
    """An item that has been found, and not yet read."""

    place: int
    id: str
    type: str


_Read = Iterator[tuple[Any, datetime, Any]]  # id, time and data


def all_types() -> list[str]:
    events = {one.type_name() for game in all_games().values() for one in codec.event_types(game)}
    of_tables = sorted(f"table.{name}" for name in events)
    return [_POSTED, RESTORED, *ALERT_TYPES, *dict.fromkeys(_PLAYER_CHANGES.values()), *of_tables]


def types_matching(patterns: Iterable[str]) -> list[str]:
    """Each pattern is a type, a family such as `table.*`, or `*`. No pattern is every type."""
    known, found = all_types(), []
    for pattern in dict.fromkeys(patterns) or ["*"]:
        matches = [one for one in known if pattern in (one, "*", f"{one.partition('.')[0]}.*")]
        if not matches:
            detail = (
                f"{quoted(pattern)} is not a type. Use {_POSTED}, player.*, table.*, "
                "withdrawal.*, alert.*, "
                "or one such as player.suspended or table.deal_settled."
            )
            raise Malformed("unknown_type", detail, "types")
        found += matches
    return found


def names_alerts(patterns: Iterable[str]) -> bool:
    return any(pattern.startswith("alert.") for pattern in patterns)


def alerts_reader(caller: Any, patterns: Iterable[str]) -> Any:
    """Whose alerts the caller gets, if anybody's. To name them, it must be allowed them."""
    reader = alerts.reader_behind(caller)
    if not reader and names_alerts(patterns):
        detail = "Alerts are for staff, and for a token with the `alerts` scope."
        raise Forbidden("permission_denied", detail, "types")
    return reader


def read(mentions: Sequence[Mention]) -> list[FeedItem]:
    """In the same order. A row that is gone is left out, and is the audit's to find."""
    families = defaultdict(list)
    for mention in mentions:
        families[mention.type.partition(".")[0]].append(mention.id)
    found = {row[0]: row for family, ids in families.items() for row in _READERS[family](ids)}
    return [
        FeedItem(row[0], one.place, one.type, row[1], row[2])
        for one in mentions
        if (row := found.get(one.id))
    ]


def _transactions(ids: list[str]) -> _Read:
    """As `books.api.present_transactions` has them, several times as fast."""
    rows = cursors.fetch(_TRANSACTIONS, (sql.as_array(set(ids)),))
    for head, joined in groupby(rows, key=itemgetter(slice(10))):
        fields: list[Any] = [*head, [LedgerEntry(*row[10:-1]) for row in joined]]
        transaction = LedgerTransaction(*fields)
        yield transaction.id, transaction.at, transaction


def _table_events(ids: list[str]) -> _Read:
    games = all_games()
    for row in cursors.fetch(_EVENTS, (sql.as_array(ids),)):
        event_id, at, kind, schema_version, payload, table_id, game, version = row
        try:
            event = codec.decode_event(games[game], kind, schema_version, payload)
        except (KeyError, ValueError, RecursionError):
            shown = None
        else:
            # Never revealed, so that an item reads the same during its deal and after it.
            shown = msgspec.to_builtins(lifecycle.redact(games[game], event, _READER, False))
            if "player" in shown:
                shown.pop("name", None)
        yield event_id, at, FeedTableEvent(table_id, game, version, shown)


def _player_changes(ids: list[str]) -> _Read:
    for row_id, at, player_id, text in cursors.fetch(_STAFF_ROWS, (sql.as_array(ids),)):
        after = msgspec.json.decode(text)
        facts = {name: after[name] for name in _PLAYER_FACTS if name in after}
        yield row_id, at, FeedPlayerChange(player_id, facts)


def _restores(ids: list[str]) -> _Read:
    for row_id, at, _, text in cursors.fetch(_STAFF_ROWS, (sql.as_array(ids),)):
        yield row_id, at, msgspec.json.decode(text, type=FeedRestore)


def _alerts(ids: list[str]) -> _Read:
    for row_id, at, occurrence, text in cursors.fetch(_STAFF_ROWS, (sql.as_array(ids),)):
        facts = msgspec.json.decode(text) | {"occurrence": occurrence}
        yield row_id, at, msgspec.convert(facts, FeedAlert)


_READERS: dict[str, Callable[[list[str]], _Read]] = {
    "transaction": _transactions,
    "history": _restores,
    "alert": _alerts,
    "table": _table_events,
    "player": _player_changes,
    "withdrawal": _player_changes,
}
