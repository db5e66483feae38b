"""Takes every lock that some orders need, and reads all that they ask, in one round trip.

If any of their players has a limit on play, a second reads how much of those is used.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from casino.api.idempotency import Claim, Key, KeyReused
from casino.players.protection import admission
from casino.players.seamless import debits
from casino.runtime.rollbacks import UNCONFIRMED_SQL
from casino.tables.path import history
from casino.tables.path.history import StoredHistory
from casino.tables.path.orders import Order, TableNow
from casino.tables.registry import game_named
from casino.tables.storage import event_store, snapshots
from ledger import clock, journal, sql
from ledger.journal import LockedAccount
from ledger.postings import AccountName

_TABLE = "SELECT id::text, version, head, game, snapshot, deadline_failures"
_READ_TABLE = f"""
    {_TABLE}, {UNCONFIRMED_SQL}, EXISTS (SELECT FROM seamless_walletlink)
    FROM tables_table WHERE id = %s
"""
_LOCK_TABLE = f"{_READ_TABLE} FOR NO KEY UPDATE"
_LOCK_FREE_TABLES = f"""
    {_TABLE} FROM tables_table WHERE id = ANY(%s::uuid[]) AND NOT {UNCONFIRMED_SQL}
    FOR NO KEY UPDATE SKIP LOCKED
"""
# An account's code ends with its currency: the one that its order names, or else the table's. An
# order that stakes nothing may give back any of its player's wagers.
_LOCK_ACCOUNTS = journal.locking("""
    code = ANY(ARRAY(
        SELECT unnest(ARRAY['stakes:' || $1::uuid, 'wallet:' || player]) || ':' || currency FROM (
            SELECT player, coalesce(
                nullif(currency, ''), (SELECT t.currency FROM tables_table t WHERE id = $1)
            ) FROM unnest($2::uuid[], $3::text[]) AS named(player, currency)
            UNION ALL SELECT player_id, currency FROM tables_wager
            WHERE status = 'open' AND table_id = $1 AND player_id = ANY($4::uuid[])
        ) AS purses(player, currency)
    ))
""")


@dataclass(slots=True)
class Held:
    table: TableNow
    history: StoredHistory
    first_answers: dict[Key, bytes | KeyReused]
    player_states: dict[str, admission.PlayerState] = field(default_factory=dict)
    accounts: dict[AccountName, LockedAccount] = field(default_factory=dict)
    unconfirmed: bool = False
    has_seamless: bool = False  # whether any operator keeps its players' money
    debits: Collection[UUID] = ()  # those of the orders' that may still be staked


def hold(
    table_id: UUID | str,
    orders: Sequence[Order] = (),
    *,
    wait: bool = True,
    only_reading: bool = False,
) -> Held | None:
    """None if there is no such table or, without `wait`, if somebody else holds it.

    The lock order is keys, table, players, debits, accounts. The clock is read after them all.
    `only_reading`, it locks just the keys and has no account, so nothing may be stored from it.
    """
    table_id = str(table_id)
    claim = Claim([order.key for order in orders if order.key])
    entering = [order.actor.player for order in orders if order.command.enters_play]
    sharing = [order.actor.player for order in orders if order.command.shares_commit]
    asked = [order.debit for order in orders if order.debit]
    named = {order.actor.player: order.currency for order in orders if order.currency}
    wanted: dict[str, list[sql.Query]] = {
        "plans": [sql.BY_INDEX],
        "keys": claim.queries if claim.keys else [],
        "table": [(_LOCK_TABLE if wait else f"{_LOCK_TABLE} SKIP LOCKED", [table_id])],
        "players": admission.locking(entering) if entering else [],
        "debits": debits.locking(asked) if asked else [],
    }
    if sharing:
        purses = sharing, [named.get(player, "") for player in sharing]
        others = set(sharing).difference(entering)
        wanted["accounts"] = [(_LOCK_ACCOUNTS, [table_id, *sql.as_arrays([*purses, [*others]])])]
        wanted["wagers"] = [history.reading_wagers(table_id, sharing)]
    if only_reading:
        players = wanted["players"][-1:]
        wanted |= {"table": [(_READ_TABLE, [table_id])], "players": players, "accounts": []}
    rows, now = clock.after([query for queries in wanted.values() for query in queries])
    # Of each part's queries, the last has the rows.
    parts = (part for part, queries in wanted.items() for _ in queries)
    found = dict(zip(parts, rows, strict=True))

    for *row, unconfirmed, has_seamless in found["table"]:
        table = _table(row, now)
        states = admission.states(found.get("players", []), table.state.currency, now, named)
        return Held(
            table,
            StoredHistory(table.game, table.state).knowing(sharing, found.get("wagers", [])),
            claim.first_answers(found.get("keys", [])),
            admission.with_usage(states, now),
            journal.locked(found.get("accounts", [])),
            unconfirmed,
            has_seamless,
            {id for (id,) in found.get("debits", [])},
        )
    return None


def hold_free(orders: Mapping[str, Order]) -> dict[Order, Held]:
    """For one order at each of many tables, by the table's id. It holds no player or account.

    It waits for no lock, and leaves out an order whose table or key somebody else holds.
    """
    claim = Claim([order.key for order in orders.values() if order.key], wait=False)
    locking = _LOCK_FREE_TABLES, [sql.as_array(orders)]
    (_, in_use, used, rows), now = clock.after([sql.BY_INDEX, *claim.queries, locking])
    first_answers, held = claim.first_answers(used), {}
    for row in rows:
        order = orders[row[0]]
        if not (order.key and (order.key.lock_name,) in in_use):
            table = _table(row, now)
            held[order] = Held(table, StoredHistory(table.game, table.state), first_answers)
    return held


def _table(row: Sequence[Any], now: datetime) -> TableNow:
    id, version, head, name, snapshot, failures = row
    state = snapshots.decode(game := game_named(name), snapshot)
    return TableNow(game, state, event_store.Head(id, version, head), now, failures)
