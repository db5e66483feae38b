"""Deals, wagers and the staff log, a row each and with nothing nested, for other tools to read."""

from dataclasses import replace

from casino.audit.samples.drawing import PLACE, amending
from casino.books.reports import columns, entries
from casino.books.reports.columns import Column, ColumnType, Subject
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.filters import Filters
from casino.staff.log import UNSHOWN_VALUE
from casino.tables.dealers import DEALER

_ON_TABLE = {"table": "place.id = %(table)s", "game": "place.game = %(game)s"}
_ON_DEALS = _ON_TABLE | {
    "match": "match_id = %(match)s",
    "player": """(%(player)s::uuid = ANY(players) OR EXISTS (
        SELECT FROM tables_wager WHERE deal_id = tables_deal.id AND player_id = %(player)s::uuid
    ))""",
}
_ON_WAGERS = _ON_TABLE | {
    "currency": "w.currency = %(currency)s",
    "operator": "(SELECT operator_id FROM players_player WHERE user_id = w.player_id) = "
    "%(operator)s",
    "player": "w.player_id = %(player)s::uuid",
    "deal": "w.deal_id = %(deal)s",
    "match": "w.match_id = %(match)s",
}
_ON_STAFF_LOG = {
    "action": "entry.action = %(action)s",
    "actor": "entry.actor_id = %(actor)s::uuid",
    "player": "entry.subject_id = %(player)s",
}
_GAME = Column("game", "Game", ColumnType.TERM, on_page=False)
_STATUS = Column("status", "Status", ColumnType.TERM)


def _in_file(name: str, label: str, kind: ColumnType = ColumnType.TEXT) -> Column:
    return Column(name, label, kind, nullable=True, on_page=False)


def _hand(side: str) -> str:
    held = f"SELECT jsonb_array_elements_text(cards -> '{side}')"
    return f"nullif(array_to_string(ARRAY({held}), ' '), '') AS {side}_cards"


def _pair(side: str) -> str:
    return f"""CASE WHEN status = 'finished' THEN
        CASE result ->> '{side}_pair' WHEN 'true' THEN 'yes' WHEN 'false' THEN 'no' END
    END AS {side}_pair"""


def _deals(filters: Filters) -> Select:
    text = f"""
        SELECT s.*, (SELECT username FROM users_user WHERE id = s.dealer_id) AS dealer FROM (
            SELECT tables_deal.id AS deal_id, started_at, ended_at, place.id AS table_id,
                place.name AS table, place.game, match_id, number, tables_deal.status,
                {DEALER} AS dealer_id, shuffle_id AS commitment, {PLACE} AS log_place,
                (result ->> 'shoe')::int AS shoe, {_hand("player")}, {_hand("banker")},
                (result ->> 'player_total')::int AS player_total,
                (result ->> 'banker_total')::int AS banker_total,
                {_pair("player")}, {_pair("banker")},
                CASE WHEN match_id IS NULL THEN result ->> 'winner' END AS winning_hand,
                CASE WHEN match_id IS NOT NULL THEN (result ->> 'winner')::uuid END AS winner_id,
                result ->> 'ending' AS ending, result ->> 'wild_rank' AS wild_rank,
                (result ->> 'corrections')::int AS corrections,
                result ->> 'void_reason' AS void_reason
            FROM tables_deal JOIN (SELECT id, name, game FROM tables_table) place
                ON place.id = table_id
            WHERE started_at >= %(start)s AND started_at < %(end)s
                AND {entries.given(filters, _ON_DEALS)}
        ) s
    """
    return Select(text, amending())


DEALS = Report(
    slug="deals",
    title="Deals",
    description=(
        "Every deal, on the day that it began, with its result as it stands. "
        "A file also has the totals, the pairs, the commitment and its place in the log."
    ),
    takes=(*DAYS, "game", "table", "match", "player"),
    columns=(
        replace(columns.DEAL, nullable=False),
        Column("started_at", "Started", ColumnType.MOMENT),
        _in_file("ended_at", "Ended", ColumnType.MOMENT),
        columns.identity("table_id"),
        columns.TABLE,
        _GAME,
        columns.MATCH,
        Column("number", "Number", ColumnType.COUNT),
        _STATUS,
        columns.identity("dealer_id", nullable=True),
        Column("dealer", "Dealer", nullable=True, on_page=False, mailed=True),
        _in_file("shoe", "Shoe", ColumnType.COUNT),
        Column("player_cards", "Player cards", nullable=True, mailed=True),
        Column("banker_cards", "Banker cards", nullable=True, mailed=True),
        _in_file("player_total", "Player total", ColumnType.COUNT),
        _in_file("banker_total", "Banker total", ColumnType.COUNT),
        _in_file("player_pair", "Player pair", ColumnType.TERM),
        _in_file("banker_pair", "Banker pair", ColumnType.TERM),
        Column("winning_hand", "Winning hand", ColumnType.TERM, nullable=True),
        _in_file("corrections", "Corrections", ColumnType.COUNT),
        _in_file("void_reason", "Void reason"),
        columns.identity("winner_id", nullable=True),
        Column("ending", "Ending", ColumnType.TERM, nullable=True),
        _in_file("wild_rank", "Wild rank", ColumnType.TERM),
        _in_file("commitment", "Commitment", ColumnType.TERM),
        _in_file("log_place", "Log place", ColumnType.COUNT),
    ),
    select=_deals,
    order=("started_at", "deal_id"),
    descending=True,
    also_needs="tables.view_deal",
)


def _wagers(filters: Filters) -> Select:
    def those(moment: str, condition: str) -> str:
        """In order, so that a page reads no more than its own rows."""
        return f"""(
            SELECT w.id AS wager_id, w.{moment} AS at, w.player_id, w.table_id,
                place.name AS table, place.game, w.deal_id, w.match_id, w.spot, w.status,
                w.currency, w.amount AS stake, w.payout AS paid, w.commission,
                w.placed_at, w.closed_at
            FROM tables_wager w JOIN tables_table place ON place.id = w.table_id
            WHERE {condition} AND w.{moment} >= %(start)s AND w.{moment} < %(end)s
                AND {entries.given(filters, _ON_WAGERS)}
            ORDER BY at DESC, wager_id DESC
        )"""

    return Select(f"""
        SELECT s.*, (SELECT username FROM users_user WHERE id = s.player_id) AS player,
            (SELECT CASE WHEN is_test THEN 'yes' ELSE 'no' END FROM players_player
                WHERE user_id = s.player_id) AS test_account,
            (SELECT operator_id FROM players_player WHERE user_id = s.player_id) AS operator
        FROM ({those("closed_at", "true")} UNION ALL {those("placed_at", "w.status = 'open'")}) s
    """)


WAGERS = Report(
    slug="wagers",
    title="Wagers",
    description=(
        "Every stake and entry fee, on the day that it was settled or returned, or while it is "
        "open, placed. Paid is all that reached the wallet, after any correction."
    ),
    takes=(*DAYS, "currency", "game", "table", "player", "deal", "match", "operator"),
    columns=(
        replace(columns.reference("wager", "tables_wager"), nullable=False),
        columns.TIME,
        columns.identity("player_id"),
        columns.PLAYER,
        columns.identity("table_id"),
        columns.TABLE,
        _GAME,
        columns.DEAL,
        replace(columns.MATCH, under="deal_id"),
        Column("spot", "Spot", ColumnType.TERM),
        _STATUS,
        columns.CURRENCY,
        Column("stake", "Stake", ColumnType.MONEY),
        Column("paid", "Paid", ColumnType.MONEY, nullable=True),
        _in_file("commission", "Commission or rake", ColumnType.MONEY),
        Column("placed_at", "Placed", ColumnType.MOMENT, on_page=False),
        _in_file("closed_at", "Closed", ColumnType.MOMENT),
        Column("test_account", "Test account", ColumnType.TERM),
        Column("operator", "Operator", on_page=False, mailed=True),
    ),
    select=_wagers,
    order=("at", "wager_id"),
    descending=True,
    also_needs="tables.view_deal",
)

# Each plain value in `before` and `after`, under a path such as `rules.side_bets.1`.
_VALUES = f"""
    WITH RECURSIVE found(side, field, value) AS (
        VALUES ('before', '', entry.before),
            ('after', '', ledger_opened(entry.after) - '{UNSHOWN_VALUE}')
        UNION ALL
        SELECT side, concat_ws('.', nullif(field, ''), part.key), part.value FROM found, LATERAL (
            SELECT * FROM jsonb_each(CASE jsonb_typeof(value) WHEN 'object' THEN value END)
            UNION ALL SELECT place::text, item FROM jsonb_array_elements(
                CASE jsonb_typeof(value) WHEN 'array' THEN value END
            ) WITH ORDINALITY items(item, place)
        ) part
    )
    SELECT field, min(value #>> '{{}}') FILTER (WHERE side = 'before') AS before,
        min(value #>> '{{}}') FILTER (WHERE side = 'after') AS after
    FROM found WHERE jsonb_typeof(value) NOT IN ('object', 'array') GROUP BY field
"""


def _staff_log(filters: Filters) -> Select:
    return Select(f"""
        SELECT entry.id AS entry_id, entry.at, entry.actor_id, entry.action, entry.subject_type,
            (SELECT username FROM users_user WHERE id = entry.actor_id) AS actor,
            entry.subject_id, nullif(ledger_opened(entry.reason), '') AS reason,
            coalesce(changed.field, '') AS field, changed.before, changed.after
        FROM staff_stafflog entry LEFT JOIN LATERAL ({_VALUES}) changed ON true
        WHERE entry.at >= %(start)s AND entry.at < %(end)s
            AND {entries.given(filters, _ON_STAFF_LOG)}
    """)


STAFF_LOG = Report(
    slug="staff-log",
    title="Staff log",
    description=(
        "Who did what, with a row for each value that an entry records. "
        "Values are as they were sealed, so amounts are in minor units."
    ),
    takes=(*DAYS, "action", "actor", "player"),
    columns=(
        columns.identity("entry_id"),
        columns.TIME,
        columns.identity("actor_id", nullable=True),
        Column("actor", "Actor", nullable=True),
        Column("action", "Action", ColumnType.TERM, subject=Subject("staff_stafflog", "entry_id")),
        Column("subject_type", "Subject type", ColumnType.TERM),
        Column("subject_id", "Subject id", on_page=False),
        Column("reason", "Reason", nullable=True, on_page=False),
        Column("field", "Field"),
        Column("before", "Before", nullable=True),
        Column("after", "After", nullable=True),
    ),
    select=_staff_log,
    order=("at", "entry_id", "field"),
    descending=True,
    confidential=True,
    also_needs="staff.view_stafflog",
)
