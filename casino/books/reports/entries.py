"""The SQL that every report shares: entries with their context, and the filters on them."""

from collections import Counter
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Max, Min
from msgspec.structs import asdict, replace

from casino import days
from casino.api.filters import Period, narrowed
from casino.books.reports import pay_tables
from casino.books.reports.figures import FIGURES, SIDES
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import IS_MONEY, MAY_HOLD_TESTS, TEST_PART, TESTERS, WHOSE
from casino.players.operators import OF_ACCOUNT
from ledger import cursors, sql
from ledger.balances import last_entry_before
from ledger.models import Entry

# PostgreSQL drops a left join on a unique key from any query that does not use it.
OWNERS = """
    LEFT JOIN users_user holder ON holder.id = CASE
        WHEN a.kind IN ('wallet', 'tickets', 'held', 'receivable') THEN a.owner::uuid
        WHEN a.kind = 'chip_stack' THEN split_part(a.owner, '/', 2)::uuid END
    LEFT JOIN tables_table home ON home.id = CASE
        WHEN a.kind IN ('stakes', 'house', 'commission', 'rake') THEN a.owner::uuid END
    LEFT JOIN payments_provider provider ON provider.id = CASE
        WHEN a.kind IN ('clearing', 'fees') THEN nullif(a.owner, 'cashier')::uuid END
"""
OWNER_NAME = """
    coalesce(
        holder.username, home.name, provider.name,
        CASE a.kind WHEN 'chip_bank' THEN right(a.owner, 8) END
    )
"""
ENTRIES = f"""
    ledger_entry e
    LEFT JOIN ledger_account a ON a.id = e.account_id
    LEFT JOIN ledger_transaction t ON t.id = e.transaction_id
    LEFT JOIN tables_event v ON v.id = t.cause
    LEFT JOIN tables_table b ON b.id = v.table_id
    LEFT JOIN tables_deal d ON d.id = v.deal_id
    LEFT JOIN tables_match m ON m.id = v.match_id
    {OWNERS}
"""

# A period, day by day. In their order, so that a page which is full can leave the rest unread.
SPANS = """(
    SELECT * FROM unnest(%(days)s::date[], %(starts)s::timestamptz[], %(stops)s::timestamptz[])
        AS span(day, start, stop)
    ORDER BY day OFFSET 0
) span"""
IN_SPAN = "e.at >= span.start AND e.at < span.stop"

_ON_ACCOUNTS = {
    "currency": "a.currency = %(currency)s",
    "player": "a.owner = %(player)s",
    "operator": f"{OF_ACCOUNT} = %(operator)s",
    "account": "a.id = %(account)s",
    "account_kind": "a.kind = %(account_kind)s",
}
_ON_CAUSES = {
    "game": "b.game = %(game)s",
    # A tier stands for its tables, as it does in the revenue by table.
    "table": """v.table_id = ANY(ARRAY(
        SELECT id FROM tables_table WHERE id = %(table)s OR tier_id = %(table)s
    ))""",
    "tier": "b.tier_id = %(tier)s",
    "in_lobby": "b.tier_id IS NOT NULL",
    # The planner would take a plain comparison for rare, and start from all of history's deals.
    "pay_table": f"coalesce({pay_tables.ID} = %(pay_table)s, false)",
    "deal": "v.deal_id = %(deal)s",
    "match": "v.match_id = %(match)s",
    "event": "t.cause = %(event)s",
    "transaction": "e.transaction_id = %(transaction)s",
    "entry_kind": "e.kind = %(entry_kind)s",
}
# What a player does themselves. A payout of play, or staff's correction, wakes no wallet.
_OWN_ACTS = (
    *("deposit", "withdrawal", "withdrawal_held", "transfer_in", "transfer_out"),
    *("stake", "cancellation", "ticket"),
)
_LAST_ACT = f"""coalesce(
    CASE WHEN a.entry_count = 1 THEN a.last_entry_at END,
    (
        SELECT e.at FROM ledger_entry e WHERE e.account_id = a.id AND e.at < %(end)s
            AND (SELECT kind FROM ledger_transaction WHERE id = e.transaction_id) IN {_OWN_ACTS}
        ORDER BY e.number DESC LIMIT 1
    ),
    (SELECT at FROM ledger_entry WHERE account_id = a.id AND number = 1)
)"""


def parameters(filters: Filters) -> dict[str, Any]:
    """Every value that a report's SQL may name. No value is ever written into the SQL itself."""
    return asdict(filters) | {
        "start": filters.start or "-infinity",
        "end": filters.end or "infinity",
        "large_wins": sql.as_json(settings.CASINO_LARGE_WIN),
    }


def given(filters: Filters, conditions: dict[str, str]) -> str:
    """The conditions of the filters that are set."""
    chosen = (text for name, text in conditions.items() if getattr(filters, name) is not None)
    return " AND ".join(chosen) or "true"


def matching(filters: Filters) -> str:
    """The condition on ENTRIES."""
    return f"e.at >= %(start)s AND e.at < %(end)s AND {meeting(filters)}"


def meeting(filters: Filters) -> str:
    """The condition on ENTRIES, at whatever time."""
    conditions = [given(filters, _ON_ACCOUNTS | _ON_CAUSES)]
    if filters.money:
        conditions.append(WHOSE[filters.money])
    if filters.min_idle_days:
        conditions.append(f"a.id = ANY(ARRAY(SELECT account_id FROM ({idle_wallets(filters)}) s))")
    if filters.figure in SIDES:
        standing = balances(replace(filters, figure=None))
        side = SIDES[filters.figure]
        conditions.append(f"a.id = ANY(ARRAY(SELECT a.id {standing} AND s.{side}))")
    elif filters.figure:
        conditions.append(FIGURES[filters.figure])
    return " AND ".join(conditions)


def balance_before(moment: str, account: str = "a.id") -> str:
    return f"coalesce((SELECT balance_after {last_entry_before(moment, account)}), 0)"


def balances(filters: Filters, accounts: str = "true", *, as_evidence: bool = False) -> str:
    """The end of a SELECT: each account `a`, and its `s.balance` at the end, unless that is zero.

    For a table, deal or match it is their own share. `as_evidence`, it is read from entries alone.
    """
    if any(getattr(filters, name) for name in _ON_CAUSES):
        return f"""
            FROM (
                SELECT a.id, sum(e.amount) AS balance FROM {ENTRIES}
                WHERE {matching(filters)} AND {accounts} GROUP BY a.id
            ) s JOIN ledger_account a ON a.id = s.id {OWNERS} WHERE s.balance <> 0
        """
    # Only an account that has moved since then needs its entries looked up.
    is_unmoved = "false" if as_evidence else "a.last_entry_at < %(end)s"
    return f"""
        FROM ledger_account a CROSS JOIN LATERAL (
            SELECT CASE WHEN {is_unmoved} THEN a.balance
                ELSE {balance_before("%(end)s")} END AS balance OFFSET 0
        ) s {OWNERS}
        WHERE (a.balance <> 0 OR a.last_entry_at >= %(end)s) AND s.balance <> 0
            AND {given(filters, _ON_ACCOUNTS)} AND {accounts}
    """


def held_by_tests(moment: datetime | None = None) -> Counter[tuple[str, str]]:
    """Test accounts' part of the balances of players and of stakes, by currency and kind."""
    then = Filters(until=moment)
    accounts = balances(then, f"{IS_MONEY} AND {MAY_HOLD_TESTS}", as_evidence=moment is not None)
    statement = f"SELECT a.currency, a.kind, sum({TEST_PART}) {accounts} GROUP BY 1, 2"
    return Counter({row[:2]: int(row[2]) for row in cursors.fetch(statement, parameters(then))})


def spans(filters: Filters) -> dict[str, Any]:
    """The values for `SPANS`.

    Days are cut in Python alone: PostgreSQL reads an hour that comes twice the other way.
    """
    period = Period(filters.start, filters.end)
    span = narrowed(Entry.objects.all(), period, "at").aggregate(first=Min("at"), last=Max("at"))
    found = days.between(*map(days.day_of, span.values())) if span["last"] else []
    starts, stops = [*map(days.start_of, found)], [*map(days.end_of, found)]
    if stops and filters.end:
        stops[-1] = min(stops[-1], filters.end)
    return {"days": found, "starts": starts, "stops": stops}


def idle_wallets(filters: Filters) -> str:
    """Those that hold money at the end, and have been idle for long enough."""
    real = f"{FIGURES['wallets']} AND {IS_MONEY} AND a.owner <> ALL({TESTERS})"
    wallets = balances(Filters(currency=filters.currency, operator=filters.operator), real)
    return f"""
        SELECT * FROM (
            SELECT *, extract(day FROM %(end)s::timestamptz - last_activity) AS idle_days FROM (
                SELECT a.id AS account_id, a.currency, a.owner::uuid AS player_id, s.balance,
                    {_LAST_ACT} AS last_activity
                {wallets} OFFSET 0
            ) found
        ) wallets
        WHERE {"idle_days >= %(min_idle_days)s" if filters.min_idle_days else "true"}
    """
