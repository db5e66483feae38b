"""What we asked of seamless operators' wallets, and sent to them."""

from casino.books.reports import columns, entries
from casino.books.reports.columns import Column, ColumnType, Subject
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.filters import Filters
from casino.players.operators import has_seamless

_WHERE = {
    "currency": "m.currency = %(currency)s",
    "operator": "m.operator_id = %(operator)s",
    "player": "m.player_id = %(player)s::uuid",
}
_SUMS = {
    "taken": ("Taken", "kind = 'bet' AND state IN ('in_play', 'done')"),
    "returned": ("Returned", "is_held AND state IN ('done', 'settled')"),
    "waiting": ("In the outbox", "is_held AND state = 'waiting'"),
}


def _movements(filters: Filters) -> Select:
    sums = (f"CASE WHEN {one} THEN amount ELSE 0 END AS {name}" for name, (_, one) in _SUMS.items())
    # Each operator by itself, since the index is by operator and time.
    return Select(f"""
        SELECT m.id AS movement_id, created_at, ended_at, m.operator_id AS operator, player_id,
            username AS player, external_id, kind, state, currency, amount, round, bet_id,
            {", ".join(sums)}
        FROM seamless_movement m
        JOIN players_player p ON p.user_id = m.player_id JOIN users_user u ON u.id = m.player_id
        WHERE m.operator_id = ANY(ARRAY(SELECT operator_id FROM seamless_walletlink))
            AND created_at >= %(start)s AND created_at < %(end)s
            AND {entries.given(filters, _WHERE)}
    """)


MOVEMENTS = Report(
    slug="movements",
    title="Seamless movements",
    description=(
        "Every bet, win and rollback of a seamless wallet, on the day that it was made, as it "
        "stands now. A file also has the ids by which the operator knows each."
    ),
    takes=(*DAYS, "currency", "operator", "player"),
    columns=(
        columns.identity("movement_id"),
        Column("created_at", "Made", ColumnType.MOMENT),
        Column("ended_at", "Ended", ColumnType.MOMENT, nullable=True, on_page=False),
        Column("operator", "Operator", mailed=True),
        columns.identity("player_id"),
        columns.PLAYER,
        Column("external_id", "External id", on_page=False),
        Column(
            "kind", "Kind", ColumnType.TERM, subject=Subject("seamless_movement", "movement_id")
        ),
        Column("state", "State", ColumnType.TERM),
        columns.identity("round"),
        columns.identity("bet_id", nullable=True),
        columns.CURRENCY,
        Column("amount", "Amount", ColumnType.MONEY, on_page=False),
        *(Column(name, label, ColumnType.MONEY, summed=True) for name, (label, _) in _SUMS.items()),
    ),
    select=_movements,
    order=("created_at", "movement_id"),
    also_needs="seamless.view_movement",
    is_listed=has_seamless,
)
