"""What the house kept of each operator's players' play, to invoice from."""

from dataclasses import replace

from casino.books.reports import columns, day_sums, entries, figures
from casino.books.reports.columns import Column, ColumnType, Subject
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import WHOSE
from games.core.books import FIRST_OPERATOR
from games.core.story import in_words

SUMS = ("turnover", "payouts", "commission", "rake", "gross_revenue")
# What a match's players have in common. Its prize is the winner's alone.
_SHARED = [name for name in SUMS if name != "payouts"]
_FIGURES = (*SUMS, "transfers")
_TOTALS = ", ".join(f"sum({name}) AS {name}" for name in _FIGURES)


def _share(name: str) -> str:
    """Rounded down at each running total of the fees, so that the shares add up to the unit."""
    return f"div({name} * through, pool) - div({name} * (through - fees), pool)"


def _by_operator(period: str) -> str:
    own = (f"CASE WHEN match_id IS NULL THEN {one} ELSE 0 END AS {one}" for one in _SHARED)
    return f"""
        WITH played AS MATERIALIZED (
            SELECT coalesce(p.operator_id, '{FIRST_OPERATOR}') AS operator, a.currency, v.match_id,
                {figures.sums(*SUMS)}
            FROM {entries.ENTRIES}
            LEFT JOIN tables_wager w ON w.id = CASE
                WHEN t.kind IN ('settlement', 'correction') THEN t.reference::uuid END
            LEFT JOIN players_player p ON p.user_id = w.player_id
            WHERE {period} AND {figures.any_of(*SUMS)} AND {WHOSE["real"]} GROUP BY 1, 2, 3
        ), parts AS (
            SELECT operator, currency, {", ".join(own)}, payouts, 0 AS transfers FROM played
            UNION ALL SELECT paid.operator, currency, {", ".join(map(_share, _SHARED))}, 0, 0
            FROM played, LATERAL (
                -- The odd unit falls now to one operator, and now to another.
                SELECT operator_id AS operator, sum(amount) AS fees,
                    sum(sum(amount)) OVER () AS pool,
                    sum(sum(amount)) OVER (ORDER BY md5(played.match_id || operator_id)) AS through
                FROM tables_wager JOIN players_player ON user_id = player_id
                WHERE match_id = played.match_id AND status IN ('won', 'lost') GROUP BY 1
            ) paid WHERE pool > 0
            UNION ALL SELECT a.owner, a.currency, {"0, " * len(SUMS)} -sum(e.amount)
            FROM {entries.ENTRIES} WHERE {period} AND a.kind = 'transfers' GROUP BY 1, 2
        )
        SELECT operator, currency, {_TOTALS} FROM parts GROUP BY 1, 2
    """


_BY_OPERATOR = day_sums.kept(
    {"operator": "text", "currency": "text"} | dict.fromkeys(_FIGURES, "numeric"), _by_operator
)


def _operators(filters: Filters) -> Select:
    needed = entries.meeting(Filters(currency=filters.currency))
    chosen = {"operator": "operator = %(operator)s", "currency": "currency = %(currency)s"}
    text = f"""
        SELECT o.id AS operator_id, o.name, s.* FROM (
            SELECT operator, currency, {_TOTALS} FROM ({_BY_OPERATOR.by_day(needed)}) s
            WHERE {entries.given(filters, chosen)} GROUP BY 1, 2
        ) s JOIN players_operator o ON o.code = s.operator
    """
    return Select(text, entries.spans(filters))


_NAME = Column("name", "Operator", subject=Subject("players_operator", "operator_id"), mailed=True)
OPERATORS = Report(
    slug="operators",
    title="Revenue by operator",
    description=(
        "What the house kept of each operator's players' play. The rows add up to the revenue by "
        "game. A match's turnover and rake are shared by the fees paid. Transfers are what came "
        "from the operator's wallets, less what went back."
    ),
    takes=(*DAYS, "currency", "operator"),
    columns=(
        columns.identity("operator_id"),
        _NAME,
        replace(_NAME, name="operator", label="Code", subject=None),
        columns.CURRENCY,
        *(Column(name, in_words(name), ColumnType.MONEY, summed=True) for name in _FIGURES),
    ),
    select=_operators,
    order=("currency", "operator"),
)
