"""Signs that one Rummy player loses to another on purpose."""

from math import comb
from uuid import UUID

from casino.books.reports import columns, entries, results
from casino.books.reports.columns import Column, ColumnType, Drill, Row, Subject
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import TESTERS
from games.core.currencies import PLAY_MONEY
from games.core.refusals import Malformed

USUAL_DAYS = 30
USUAL_MIN_DEALS = 6
# Which of a pair's deals each column counts.
COUNTED = {
    "lost": "lost",
    "won": "won",
    "wrong_declarations": "lost AND reason = 'wrong_declaration'",
    "walk_aways": "lost AND reason IN ('dropped', 'auto_dropped')",
}
SIGNS = {
    "one-way results": "lost >= 5 AND lost >= 4 * won",
    "wrong declarations": "wrong_declarations >= 3 AND 3 * wrong_declarations >= deals",
    "walk-aways": "walk_aways >= 3 AND 3 * walk_aways >= deals",
}


def _meetings(condition: str) -> str:
    """A row for each scored deal and each ordered pair of its players, if it was for real."""
    return f"""
        SELECT v.at, v.table_id, v.deal_id, v.match_id, one.reason, one.points,
            one.player::uuid AS player_id, other.player::uuid AS rival_id,
            other.reason = 'won' AS lost, one.reason = 'won' AS won,
            CASE WHEN other.reason = 'won' THEN (
                SELECT coalesce(-sum(e.amount), 0) FROM ledger_transaction t
                JOIN ledger_entry e ON e.transaction_id = t.id
                JOIN ledger_account a ON a.id = e.account_id
                WHERE t.cause = v.id AND split_part(a.owner, '/', 2) = one.player
            ) ELSE 0 END AS chips
        FROM tables_event v,
            jsonb_to_recordset(v.payload -> 'scores') AS one(player text, points int, reason text),
            jsonb_to_recordset(v.payload -> 'scores') AS other(player text, reason text)
        WHERE v.type = 'deal_scored' AND v.at >= %(start)s AND v.at < %(end)s
            AND one.player <> other.player AND {condition} AND one.player <> ALL({TESTERS})
            AND (SELECT currency FROM tables_table WHERE id = v.table_id) <> '{PLAY_MONEY}'
    """


def _pairs(filters: Filters) -> Select:
    condition = entries.given(filters, {"player": "%(player)s IN (one.player, other.player)"})
    signs = ", ".join(f"CASE WHEN {test} THEN '{sign}' END" for sign, test in SIGNS.items())
    counts = ", ".join(f"count(*) FILTER (WHERE {is_}) AS {name}" for name, is_ in COUNTED.items())
    text = f"""
        SELECT p.*, one.username AS player, other.username AS rival,
            concat_ws(', ', {signs}) AS signs
        FROM (
            SELECT player_id, rival_id, count(*) AS deals, sum(chips) AS chips, {counts}
            FROM ({_meetings(condition)}) meetings GROUP BY player_id, rival_id
        ) p JOIN users_user one ON one.id = p.player_id
        JOIN users_user other ON other.id = p.rival_id
        WHERE deals >= %(fewest)s AND ({" OR ".join(SIGNS.values())})
    """
    return Select(text, {"fewest": filters.min_deals or USUAL_MIN_DEALS})


def _chance(row: Row) -> float:
    """That of two equal players, this one would lose at least so many of the deals between them."""
    decided = row["lost"] + row["won"]
    return sum(comb(decided, wins) for wins in range(row["won"] + 1)) / 2**decided


def _count(name: str, label: str) -> Column:
    drill = Drill("pair-deals", {"only": name} if name in COUNTED else {})
    return Column(name, label, ColumnType.COUNT, drill=drill)


CHIP_DUMPING = Report(
    slug="chip-dumping",
    title="Signs of chip dumping",
    description=(
        "Rummy players who meet often, where one keeps losing to the other, declares wrongly or "
        "walks away. A sign is a reason to read the deals, not proof. Chance is how often equal "
        "players would split their deals this unevenly."
    ),
    takes=(*DAYS, "player", "min_deals"),
    columns=(
        columns.identity("player_id"),
        Column("player", "Loser", subject=Subject("players_player", "player_id")),
        columns.identity("rival_id"),
        Column("rival", "Winner", subject=Subject("players_player", "rival_id")),
        Column("signs", "Signs"),
        _count("deals", "Deals together"),
        _count("lost", "Lost"),
        _count("won", "Won"),
        _count("wrong_declarations", "Wrong declarations"),
        _count("walk_aways", "Walk-aways"),
        _count("chips", "Chips given"),
        Column("chance", "Chance", ColumnType.SHARE, derive=_chance),
    ),
    select=_pairs,
    confidential=True,
    order=("chips", "player_id", "rival_id"),
    descending=True,
    usual_days=USUAL_DAYS,
    narrows={"player": "player_id", "rival": "rival_id"},
)


def flagged_pairs() -> list[tuple[UUID, UUID]]:
    """Those that the report shows when it is opened with no filter."""
    with results.run(CHIP_DUMPING, CHIP_DUMPING.read_filters({})) as result:
        return [(row["player_id"], row["rival_id"]) for row in result.rows()]


def _check_pair(filters: Filters) -> None:
    if not (filters.player and filters.rival):
        missing = "rival" if filters.player else "player"
        raise Malformed("required", "Name a player and a rival.", missing)


def _pair_deals(filters: Filters) -> Select:
    return Select(f"""
        SELECT s.*, b.name AS table,
            CASE WHEN lost THEN 'rival' WHEN won THEN 'player' ELSE 'another' END AS winner
        FROM ({_meetings("one.player = %(player)s AND other.player = %(rival)s")}) s
        JOIN tables_table b ON b.id = s.table_id
        WHERE {COUNTED[filters.only] if filters.only else "true"}
    """)


PAIR_DEALS = Report(
    slug="pair-deals",
    title="Deals of a pair",
    description="Every Rummy deal that two players had for money, as it went for the first.",
    takes=(*DAYS, "player", "rival", "only"),
    columns=(
        columns.TIME,
        columns.identity("table_id"),
        columns.TABLE,
        columns.MATCH,
        columns.DEAL,
        Column("winner", "Won by", ColumnType.TERM),
        Column("reason", "Player's ending", ColumnType.TERM),
        Column("points", "Points", ColumnType.COUNT),
        Column("chips", "Chips to the rival", ColumnType.COUNT),
    ),
    select=_pair_deals,
    confidential=True,
    order=("at", "deal_id"),
    check=_check_pair,
    usual_days=USUAL_DAYS,
)
