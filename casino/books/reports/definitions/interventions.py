"""Where staff or the system overrode the usual course of money, and who answered for it."""

from dataclasses import replace

from casino.books.reports import columns, entries, figures
from casino.books.reports.columns import Column, ColumnType, Subject, figure
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.entries import ENTRIES
from casino.books.reports.filters import Filters

SUMS = f"{figures.total('interventions')} AS to_players, {figures.total('shortfalls')} AS unpaid"

ADJUSTMENTS = f"""
    SELECT t.id, e.at, t.kind, a.currency, e.amount AS to_players, 0 AS unpaid,
        holder.id AS player_id, holder.username AS player, NULL::uuid AS table_id, NULL AS table,
        NULL::uuid AS deal_id, NULL::uuid AS match_id, t.id AS transaction_id,
        NULL::uuid AS event_id, ledger_opened(request.reason) AS reason,
        request.requested_by_id AS asker, t.cause AS approver
    FROM {ENTRIES}
    LEFT JOIN staff_approval request
        ON request.id = CASE WHEN t.kind IN ('adjustment', 'write_off') THEN t.reference::uuid END
    WHERE e.at >= %(start)s AND e.at < %(end)s
        AND e.kind IN ('adjustment', 'write_off') AND a.kind IN ('wallet', 'receivable')
"""
# From the log, so that a void with no wagers shows too. Its money can be posted a moment after
# its event, and then decides the day. A match's refunds are events of their own.
CORRECTIONS_AND_VOIDS = f"""
    SELECT o.id, coalesce(moved.at, o.at), CASE WHEN corrected THEN 'correction' ELSE 'void' END,
        place.currency, moved.to_players, moved.unpaid, NULL, NULL, place.id, place.name,
        o.deal_id, o.match_id, NULL, CASE WHEN o.match_id IS NULL THEN o.id END,
        coalesce(nullif(o.payload ->> 'reason', ''), replace(o.payload ->> 'cause', '_', ' ')),
        CASE WHEN corrected THEN (o.payload ->> 'requested_by')::uuid END, o.actor_id
    FROM tables_event o JOIN tables_table place ON place.id = o.table_id,
    LATERAL (SELECT o.type = 'deal_corrected' AS corrected) what,
    LATERAL (
        SELECT min(e.at) AS at, {SUMS} FROM {ENTRIES} WHERE t.kind IN ('correction', 'void')
            AND t.cause = ANY(
                o.id || ARRAY(SELECT id FROM tables_event WHERE match_id = o.match_id)
            )
    ) moved
    WHERE o.type IN ('deal_corrected', 'deal_voided', 'match_voided')
        AND coalesce(o.payload ->> 'cause', '') NOT IN ('left', 'released')
        AND o.at >= %(start)s::timestamptz - interval '10 minutes' AND o.at < %(end)s
"""
NARROWING = {"currency": "s.currency = %(currency)s", "table": "s.table_id = %(table)s"}


def _interventions(filters: Filters) -> Select:
    return Select(f"""
        SELECT s.*, asker.username AS requested_by, approver.username AS approved_by
        FROM ({ADJUSTMENTS} UNION ALL {CORRECTIONS_AND_VOIDS}) s
        LEFT JOIN users_user asker ON asker.id = s.asker
        LEFT JOIN users_user approver ON approver.id = s.approver
        WHERE s.at >= %(start)s AND s.at < %(end)s AND {entries.given(filters, NARROWING)}
    """)


INTERVENTIONS = Report(
    slug="interventions",
    title="Adjustments, corrections and voids",
    description=(
        "Each on the day it was made, with its reason and its approver. A void needs one manager; "
        "one with no approver is the system's. Unpaid is what a correction could not take back. "
        "A debt that is written off counts as given to its player, until that is reversed."
    ),
    takes=(*DAYS, "currency", "table"),
    columns=(
        columns.identity("id"),
        columns.TIME,
        Column(
            "kind",
            "Kind",
            ColumnType.TERM,
            subject=Subject("ledger_transaction", "transaction_id"),
        ),
        columns.identity("player_id", nullable=True),
        replace(columns.PLAYER, nullable=True),
        columns.identity("table_id", nullable=True),
        replace(columns.TABLE, nullable=True),
        columns.DEAL,
        columns.MATCH,
        columns.identity("transaction_id", nullable=True),
        columns.identity("event_id", nullable=True),
        Column("reason", "Reason", nullable=True),
        Column("requested_by", "Asked by", nullable=True, mailed=True),
        Column("approved_by", "Approved by", nullable=True, mailed=True),
        columns.CURRENCY,
        figure("to_players", "To players", entries="interventions"),
        figure("unpaid", "Unpaid", entries="shortfalls"),
    ),
    select=_interventions,
    order=("at", "id"),
    descending=True,
    narrows={
        "currency": "currency",
        "transaction": "transaction_id",
        "event": "event_id",
        "match": "match_id",
    },
)
