"""Each dealer's work at the tables that are dealt from a physical shoe."""

from casino.books.reports import columns, entries
from casino.books.reports.columns import Column, ColumnType, Subject
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.filters import Filters
from casino.tables.dealers import BY_A_DEALER, DEALER

BREAK_MINUTES = 5


def _dealers(filters: Filters) -> Select:
    return Select(f"""
        SELECT s.*, (SELECT username FROM users_user WHERE id = dealer_id) AS dealer FROM (
            SELECT dealer_id, count(*) FILTER (WHERE settled) AS deals,
                count(*) FILTER (WHERE NOT settled) AS voids,
                count(*) FILTER (WHERE corrections > 0) AS corrected,
                round(avg(seconds) FILTER (WHERE settled)) AS seconds_a_deal,
                round(3600 / nullif(avg(
                    seconds + CASE WHEN wait <= {BREAK_MINUTES * 60} THEN wait ELSE 0 END
                ) FILTER (WHERE settled), 0)) AS deals_an_hour
            FROM (
                SELECT *, extract(epoch FROM ended_at - started_at) AS seconds,
                    extract(epoch FROM started_at - lag(ended_at) OVER (
                        PARTITION BY table_id ORDER BY started_at, id
                    )) AS wait
                FROM (
                    SELECT id, table_id, started_at, ended_at, status = 'finished' AS settled,
                        (result ->> 'corrections')::int AS corrections, {DEALER} AS dealer_id
                    FROM tables_deal
                    WHERE started_at >= %(start)s AND started_at < %(end)s AND status <> 'running'
                        AND {BY_A_DEALER}
                    OFFSET 0
                ) dealt WHERE {entries.given(filters, {"table": "table_id = %(table)s"})}
            ) timed WHERE dealer_id IS NOT NULL GROUP BY dealer_id
        ) s
    """)


DEALERS = Report(
    slug="dealers",
    title="Dealers",
    description=(
        "Each dealer's deals, on the day that they began. A deal counts for whoever entered its "
        "cards, and a void for whoever opened its betting. Deals an hour includes the waits "
        f"between deals, but no break of over {BREAK_MINUTES} minutes."
    ),
    takes=(*DAYS, "table"),
    columns=(
        columns.identity("dealer_id"),
        Column("dealer", "Dealer", subject=Subject("users_user", "dealer_id"), mailed=True),
        Column("deals", "Deals", ColumnType.COUNT),
        Column("deals_an_hour", "Deals an hour", ColumnType.COUNT, nullable=True),
        Column("seconds_a_deal", "Seconds a deal", ColumnType.COUNT, nullable=True),
        Column("voids", "Voids", ColumnType.COUNT),
        Column("corrected", "Corrected deals", ColumnType.COUNT),
    ),
    select=_dealers,
    order=("dealer", "dealer_id"),
)
