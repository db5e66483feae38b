"""What each table and each game took, against what its pay table should take."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

import msgspec

from casino.books.reports import (
    columns,
    day_sums,
    entries,
    figures,
    ledger_sums,
    pay_tables,
    queries,
)
from casino.books.reports.columns import Column, ColumnType, Row, Subject, figure
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import IS_MONEY, IS_TEST
from casino.tables.registry import game_named
from games.core.story import in_words
from ledger import sql

SUMS = ("turnover", "payouts", "commission", "rake", "voids", "gross_revenue")
APART = {"test_turnover": "turnover", "test_gross_revenue": "gross_revenue"}
REAL = {"money": "real"}
GAME_KEYS = {"game": "text", "currency": "text", "pay_table_id": "text", "pay_table": "text"}
TIER_KEYS = {"tier_id": "uuid", "tier": "text", **GAME_KEYS}
TABLE_KEYS = {"table_id": "uuid", "table": "text", "tier_id": "uuid", **GAME_KEYS}


# Every figure here moves one of the table's own accounts, so a few tables need not read the rest.
_AT_TABLES = """e.transaction_id = ANY(ARRAY(
    SELECT x.transaction_id FROM tables_table b
    JOIN ledger_account own ON own.owner = b.id::text
    JOIN ledger_entry x ON x.account_id = own.id AND x.at >= span.start AND x.at < span.stop
    WHERE x.kind <> 'stake' AND {}
))"""
_SOME_TABLES = {
    "table": "%(table)s IN (b.id, b.tier_id)",
    "tier": "b.tier_id = %(tier)s",
    "in_lobby": "b.tier_id IS NOT NULL",
}


_PARTS = {
    **{"table_id": "uuid", "tier_id": "uuid", "game": "text", "currency": "text"},
    **{"spot": "text", "rules": "jsonb", "is_test": "boolean"},
}


def _by_rules_and_spot(table: str, condition: str) -> str:
    # Of a wager's row only the spot is read, which no correction changes.
    return f"""
        SELECT {table} AS table_id, b.tier_id, b.game, a.currency, w.spot,
            {pay_tables.RULES} AS rules, {IS_TEST} AS is_test, {figures.sums(*SUMS)}
        FROM {entries.ENTRIES}
        LEFT JOIN tables_wager w
            ON w.id = CASE WHEN t.kind = 'settlement' THEN t.reference::uuid END
        WHERE {condition} AND {figures.any_of(*SUMS)} AND {IS_MONEY} GROUP BY 1, 2, 3, 4, 5, 6, 7
    """


_COLUMNS = _PARTS | dict.fromkeys(SUMS, "numeric")
_TIERS_AS_ONE = day_sums.kept(_COLUMNS, partial(_by_rules_and_spot, "coalesce(b.tier_id, b.id)"))
_EACH_TABLE = day_sums.Sums(_COLUMNS, partial(_by_rules_and_spot, "b.id"))


def _parts(filters: Filters, sums: day_sums.Sums) -> str:
    tables, needed = entries.given(filters, _SOME_TABLES), entries.meeting(filters)
    if tables != "true":
        needed += f" AND {_AT_TABLES.format(tables)}"
    chosen = ledger_sums.ON_CAUSES | {
        "currency": "currency = %(currency)s",
        "table": "%(table)s IN (table_id, tier_id)",
    }
    return f"""
        SELECT s.*, {pay_tables.id_of("rules")} AS pay_table_id, tier,
            coalesce((SELECT name FROM tables_table WHERE id = table_id), tier) AS table
        FROM (
            SELECT {", ".join([*_PARTS, *(f"sum({name}) AS {name}" for name in SUMS)])}
            FROM ({sums.by_day(needed)}) s WHERE {entries.given(filters, chosen)}
            GROUP BY {", ".join(_PARTS)}
        ) s LEFT JOIN LATERAL (SELECT name AS tier FROM rummy_tier WHERE id = tier_id) t ON true
    """


@lru_cache(maxsize=256)
def _edges(game_name: str, rules: str) -> dict[str, Fraction]:
    game = game_named(game_name)
    edges = game.house_edge(msgspec.json.decode(rules, type=game.rules_type))
    return {spot: Fraction(edge) for spot, edge in edges.items()}


def _revenue(keys: dict[str, str], filters: Filters) -> Select:
    """House edges come from the games, so the rows are finished here and handed back to SQL."""
    sums: dict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
    expected: dict[tuple[object, ...], Fraction] = defaultdict(Fraction)
    read = msgspec.structs.replace(filters, in_lobby="yes") if "tier" in keys else filters
    by_table = "table" in keys and (filters.tier or ledger_sums.is_in_a_tier(filters))
    statement = _parts(read, _EACH_TABLE if by_table else _TIERS_AS_ONE)
    for part in queries.stream(statement, entries.parameters(read) | entries.spans(read)):
        part["pay_table"] = pay_tables.describe(json.loads(part["rules"]))
        key = tuple(part[name] for name in keys)
        if part["is_test"]:
            part |= {apart: part[name] for apart, name in APART.items()} | dict.fromkeys(SUMS, 0)
        sums[key].update({name: int(part.get(name, 0)) for name in (*SUMS, *APART)})
        edge = _edges(part["game"], part["rules"]).get(part["spot"], 0)
        expected[key] += int(part["turnover"]) * edge + int(part["rake"])
    rows = [
        {**dict(zip(keys, key, strict=True)), **sums[key], "theoretical_revenue": round(amount)}
        for key, amount in expected.items()
    ]
    types = keys | dict.fromkeys((*SUMS, *APART, "theoretical_revenue"), "numeric")
    shape = ", ".join(f'"{name}" {kind}' for name, kind in types.items())
    text = f"SELECT * FROM json_to_recordset(%(rows)s) AS s({shape})"
    return Select(text, {"rows": sql.as_json(rows)})


def _return_to_players(revenue: str) -> Callable[[Row], float | None]:
    return lambda row: 1 - row[revenue] / row["turnover"] if row["turnover"] else None


def _share(name: str, label: str, revenue: str) -> Column:
    return Column(name, label, ColumnType.SHARE, nullable=True, derive=_return_to_players(revenue))


FIGURE_COLUMNS = (
    Column("pay_table_id", "Pay table id", on_page=False, mailed=True),
    Column("pay_table", "Pay table", mailed=True),
    columns.CURRENCY,
    *(figure(name, in_words(name)) for name in SUMS),
    Column(
        "theoretical_revenue", "Theoretical revenue", ColumnType.MONEY, on_page=False, summed=True
    ),
    _share("actual_return", "Actual return", "gross_revenue"),
    _share("theoretical_return", "Theoretical return", "theoretical_revenue"),
)
TEST_COLUMNS = (
    columns.of_tests("turnover", "Test turnover"),
    replace(columns.of_tests("gross_revenue", "Test revenue"), under="test_turnover"),
)
MEANING = (
    "Turnover is stakes and fees that were played. Gross revenue is turnover less payouts, plus "
    "commission. Return is the share of turnover that players got back. Test accounts count "
    "only in their own column, and play money nowhere."
)
NARROWS = {"game": "game", "currency": "currency", "pay_table": "pay_table_id"}

TABLES = Report(
    slug="tables",
    title="Revenue by table",
    description=(
        "Each table, with a row for each pay table that it used. A Rummy tier's tables count as "
        f"one, unless you choose that tier. {MEANING}"
    ),
    takes=(*DAYS, "currency", "game", "table", "tier"),
    columns=(
        columns.identity("table_id"),
        columns.TABLE,
        Column("game", "Game", ColumnType.TERM, on_page=False),
        *FIGURE_COLUMNS,
        Column("tier_id", "Tier id", ColumnType.ID, nullable=True, on_page=False),
        *TEST_COLUMNS,
    ),
    select=partial(_revenue, TABLE_KEYS),
    order=("currency", "game", "table", "table_id", "pay_table_id"),
    narrows={**NARROWS, "table": "table_id"},
    covers=REAL,
)
TIERS = Report(
    slug="tiers",
    title="Revenue by tier",
    description=f"Each tier of the Rummy lobby, over all of its tables. {MEANING}",
    takes=(*DAYS, "currency", "tier"),
    columns=(
        columns.identity("tier_id"),
        Column("tier", "Tier", subject=Subject("rummy_tier", "tier_id"), mailed=True),
        *FIGURE_COLUMNS,
        *TEST_COLUMNS,
    ),
    select=partial(_revenue, TIER_KEYS),
    order=("currency", "tier", "tier_id", "pay_table_id"),
    narrows={"currency": "currency", "pay_table": "pay_table_id", "tier": "tier_id"},
    covers={"in_lobby": "yes", **REAL},
)
GAMES = Report(
    slug="games",
    title="Revenue by game",
    description=f"Each game over all of its tables, with a row for each pay table. {MEANING}",
    takes=(*DAYS, "currency", "game"),
    columns=(Column("game", "Game", ColumnType.TERM), *FIGURE_COLUMNS, *TEST_COLUMNS),
    select=partial(_revenue, GAME_KEYS),
    order=("currency", "game", "pay_table_id"),
    narrows=NARROWS,
    covers=REAL,
)
