"""Money that players have left lying."""

from casino.books.reports import columns, entries
from casino.books.reports.columns import Column, ColumnType, Span, figure
from casino.books.reports.definition import A_MOMENT, Report, Select
from casino.books.reports.filters import Filters


def _dormant(filters: Filters) -> Select:
    return Select(f"""
        SELECT s.*, (SELECT username FROM users_user WHERE id = s.player_id) AS player
        FROM ({entries.idle_wallets(filters)}) s
    """)


DORMANT = Report(
    slug="dormant-balances",
    title="Dormant balances",
    description=(
        "Each wallet that holds money, the longest idle first. Activity is a deposit, a wager, a "
        "withdrawal or a transfer. A wallet that has had none counts from when it was opened."
    ),
    takes=(*A_MOMENT, "currency", "operator", "min_idle_days"),
    columns=(
        Column("account_id", "Account id", ColumnType.COUNT, on_page=False),
        columns.identity("player_id"),
        columns.PLAYER,
        Column("last_activity", "Last activity", ColumnType.MOMENT),
        Column("idle_days", "Days idle", ColumnType.COUNT),
        columns.CURRENCY,
        figure("balance", "Balance", entries="wallets", span=Span.THROUGH),
    ),
    select=_dormant,
    order=("last_activity", "account_id"),
    narrows={"currency": "currency", "account": "account_id"},
    covers={"money": "real"},
)
