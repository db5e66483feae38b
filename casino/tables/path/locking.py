"""Takes every lock that some orders need, and reads all that they ask, in one round trip.

If any of their players has a limit on play, a second reads how much of those is used.
"""

from collections.abc import Sequence
from dataclasses import dataclass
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

_LOCK_TABLE = f"""
    SELECT id::text, version, head, game, snapshot, deadline_failures, {UNCONFIRMED_SQL},
        EXISTS (SELECT FROM seamless_walletlink)
    FROM tables_table WHERE id = %s FOR NO KEY UPDATE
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
    player_states: dict[str, admission.PlayerState]
    accounts: dict[AccountName, LockedAccount]
    unconfirmed: bool
    has_seamless: bool  # whether any operator keeps its players' money
    debits: set[UUID]  # those of the orders' that may still be staked


def hold(table_id: UUID | str, orders: Sequence[Order] = (), *, wait: bool = True) -> Held | None:
    """None if there is no such table or, without `wait`, if somebody else holds it.

    The lock order is keys, table, players, debits, accounts. The clock is read after them all.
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
    rows, now = clock.after([query for queries in wanted.values() for query in queries])
    # Of each part's queries, the last has the rows.
    parts = (part for part, queries in wanted.items() for _ in queries)
    found = dict(zip(parts, rows, strict=True))

    for row in found["table"]:
        own_id, version, head, name, snapshot, failures, unconfirmed, has_seamless = row
        game = game_named(name)
        state = snapshots.decode(game, snapshot)
        player_states = admission.states(found.get("players", []), state.currency, now, named)
        return Held(
            TableNow(game, state, event_store.Head(own_id, version, head), now, failures),
            StoredHistory(game, state).knowing(sharing, found.get("wagers", [])),
            claim.first_answers(found.get("keys", [])),
            admission.with_usage(player_states, now),
            journal.locked(found.get("accounts", [])),
            unconfirmed,
            has_seamless,
            {id for (id,) in found.get("debits", [])},
        )
    return None
