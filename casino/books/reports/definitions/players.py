"""What the house owes players, each player's day, and large wins."""

from dataclasses import replace

import msgspec

from casino.books.reports import columns, entries, figures, ledger_sums
from casino.books.reports.columns import Column, ColumnType, Span, balance, figure
from casino.books.reports.definition import A_MOMENT, DAYS, Report, Select
from casino.books.reports.definitions import books
from casino.books.reports.entries import ENTRIES, OWNERS
from casino.books.reports.figures import FIGURES
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import IS_MONEY, TEST_PART, WHOSE

HELD = {
    "wallets": "Wallet",
    "in_play": "In play",
    "liability": "Liability",
    "owed": "Receivable",
    "held": "Held",
}
MOVES = {
    "deposits": "Deposits",
    "withdrawals": "Withdrawals",
    "staked": "Staked",
    "payouts": "Payouts",
    "commission_paid": "Commission",
    "adjustments": "Adjustments",
}
# Each shares a cell of the page with a common one.
_UNDER = {"commission_paid": "payouts"}
_RARE_MOVES = {"chargebacks": "withdrawals", "transfers": "adjustments", "imported": "deposits"}
_DAY_MOVES = figures.sums(*MOVES, *_RARE_MOVES, "net_result")
# A correction that leaves a win standing takes it back and pays it again: no news.
WON_AGAIN = """
    SELECT FROM ledger_entry WHERE transaction_id = e.transaction_id
        AND account_id = e.account_id AND kind = e.kind AND amount = -e.amount
"""


def _held(test: str) -> str:
    """The figures of an account `a`, of whose `s.balance` test accounts have that part."""
    real = (f"CASE WHEN {FIGURES[one]} THEN s.balance - {test} ELSE 0 END AS {one}" for one in HELD)
    of_tests = f"CASE WHEN {FIGURES['liability']} THEN {test} ELSE 0 END AS test_liability"
    return ", ".join([*real, of_tests])


def _holders(filters: Filters) -> str:
    accounts = entries.balances(filters, f"{figures.any_of(*HELD)} AND {IS_MONEY}")
    return f"{accounts} AND ({FIGURES['liability']} OR {TEST_PART} = 0)"


def _liability(filters: Filters) -> Select:
    return Select(f"SELECT {books.ACCOUNT_SQL}, {_held(TEST_PART)} {_holders(filters)}")


def _liability_in_all(filters: Filters) -> Select:
    return Select(f"""
        SELECT a.currency, {_held("s.test")} FROM (
            SELECT a.currency, a.kind, sum(s.balance) AS balance, sum({TEST_PART}) AS test
            {_holders(filters)} GROUP BY 1, 2
        ) s, LATERAL (SELECT s.currency, s.kind) a
    """)


LIABILITY = Report(
    slug="liability",
    title="Player liability",
    description=(
        "What the house owes players at a moment: their wallets, the stakes in play at each "
        "table, and what is held for withdrawals not yet paid, or in the outbox to operators' "
        "wallets. What players owe after a correction "
        "or a chargeback stands apart, and is not set off. Test accounts count only in their own "
        "column, and play money nowhere."
    ),
    takes=(*A_MOMENT, "currency", "player", "operator"),
    columns=(
        *books.ACCOUNT_COLUMNS,
        *(figure(name, label, span=Span.THROUGH) for name, label in HELD.items()),
        columns.of_tests("liability", "Test accounts", Span.THROUGH),
    ),
    select=_liability,
    totals=_liability_in_all,
    order=("currency", "account"),
    narrows={"currency": "currency", "account": "account_id"},
    covers={"money": "real"},
)


def _player_days(filters: Filters) -> Select:
    text = f"""
        SELECT span.day, s.*, s.closing - s.moved AS opening, holder.id AS player_id,
            holder.username AS player, a.currency
        FROM {entries.SPANS} CROSS JOIN LATERAL (
            SELECT a.id AS account_id, {_DAY_MOVES}, sum(e.amount) AS moved,
                (max(ARRAY[e.number, e.balance_after]))[2] AS closing
            FROM {ENTRIES}
            WHERE {entries.IN_SPAN} AND {entries.meeting(filters)} AND a.kind = 'wallet' GROUP BY 1
        ) s JOIN ledger_account a ON a.id = s.account_id {OWNERS}
    """
    return Select(text, entries.spans(filters))


def _player_days_in_all(filters: Filters) -> Select | None:
    return ledger_sums.totals(msgspec.structs.replace(filters, figure="wallets"), _DAY_MOVES)


PLAYER_DAYS = Report(
    slug="player-days",
    title="Players by day",
    description=(
        "Each wallet on each day that it moved. A row adds up from the opening balance to the "
        "closing one. Net result is staked, payouts and commission together. A withdrawal "
        "counts when it is asked for, and again if it is given back."
    ),
    takes=(*DAYS, "currency", "player", "money", "operator"),
    columns=(
        Column("day", "Day", ColumnType.DAY),
        columns.identity("player_id"),
        columns.PLAYER,
        replace(columns.CURRENCY, under="player"),
        balance("opening", "wallets", Span.BEFORE),
        *(
            replace(figure(name, label), under=_UNDER.get(name, ""))
            for name, label in MOVES.items()
        ),
        balance("closing", "wallets", Span.THROUGH),
        figure("net_result", "Net result"),
        *(replace(figure(name, name.title()), under=under) for name, under in _RARE_MOVES.items()),
    ),
    select=_player_days,
    totals=_player_days_in_all,
    order=("day", "player", "currency"),
    narrows={"first_day": "day", "last_day": "day", "player": "player_id", "currency": "currency"},
)


def _large_wins(filters: Filters) -> Select:
    return Select(f"""
        SELECT e.at, e.transaction_id, e.amount, a.currency, t.kind AS transaction_kind,
            holder.id AS player_id, holder.username AS player, b.id AS table_id, b.name AS table,
            v.deal_id, v.match_id
        FROM {ENTRIES} WHERE {entries.matching(filters)} AND {FIGURES["large_wins"]}
            AND NOT EXISTS ({WON_AGAIN}) AND {WHOSE["real"]}
    """)


LARGE_WINS = Report(
    slug="large-wins",
    title="Large wins",
    description=(
        "Each prize, and each wager's win before commission, that reaches the operator's "
        "threshold. A win that a correction took back shows again, negative, on that day."
    ),
    takes=(*DAYS, "currency", "table", "player", "operator"),
    columns=(
        columns.TIME,
        columns.identity("player_id"),
        columns.PLAYER,
        columns.identity("table_id"),
        columns.TABLE,
        columns.DEAL,
        columns.MATCH,
        columns.identity("transaction_id"),
        books.TRANSACTION_KIND,
        columns.CURRENCY,
        figure("amount", "Win", entries="large_wins"),
    ),
    select=_large_wins,
    order=("at", "transaction_id"),
    descending=True,
    narrows={"currency": "currency", "transaction": "transaction_id"},
    covers={"money": "real"},
)
