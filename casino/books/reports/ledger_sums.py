"""The entries of a day, added up by kind. A report's totals come from these where they can."""

from functools import partial

from msgspec.structs import asdict

from casino.books.chart import OF_PROVIDERS
from casino.books.reports import day_sums, entries, pay_tables
from casino.books.reports.definition import DAYS, Select
from casino.books.reports.figures import FIGURES
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import IS_MONEY, IS_TEST
from casino.tables.models import Table

_PROVIDERS = ", ".join(repr(str(one)) for one in OF_PROVIDERS)
# Each key's type, and its SQL.
_KINDS = {
    "currency": ("text", "a.currency"),
    "account_kind": ("text", "a.kind"),
    "account_id": ("bigint", f"CASE WHEN a.kind IN ({_PROVIDERS}) THEN a.id END"),
    "entry_kind": ("text", "e.kind"),
    "is_test": ("boolean", IS_TEST),
    "is_debit": ("boolean", "e.amount < 0"),
}
_CAUSES = {
    "transaction_kind": ("text", "t.kind"),
    "game": ("text", "b.game"),
    "table_id": ("uuid", "coalesce(b.tier_id, b.id)"),
    "tier_id": ("uuid", "b.tier_id"),
    "rules": ("jsonb", pay_tables.RULES),
}
_ON_KINDS = {
    "currency": "currency = %(currency)s",
    "account_kind": "account_kind = %(account_kind)s",
    "entry_kind": "entry_kind = %(entry_kind)s",
    "money": f"{IS_MONEY} AND is_test = (%(money)s = 'test')",
}
ON_CAUSES = {
    "game": "game = %(game)s",
    "table": "table_id = %(table)s",
    "tier": "tier_id = %(tier)s",
    "in_lobby": "tier_id IS NOT NULL",
}
# Lets a figure's condition read a row `s` of sums as if it were one entry.
AS_ENTRIES = """
    LATERAL (SELECT s.account_kind AS kind, s.currency) a,
    LATERAL (SELECT s.entry_kind AS kind, s.amount) e
"""
_ON_PAY_TABLE = {"pay_table": f"{pay_tables.id_of('rules')} = %(pay_table)s"}


def _select(keys: dict[str, tuple[str, str]], condition: str) -> str:
    return f"""
        SELECT {", ".join(f"{text} AS {name}" for name, (_, text) in keys.items())},
            sum(e.amount) AS amount
        FROM {entries.ENTRIES} WHERE {condition}
        GROUP BY {", ".join(str(place + 1) for place in range(len(keys)))}
    """


def _kept(keys: dict[str, tuple[str, str]]) -> day_sums.Sums:
    columns = {name: kind for name, (kind, _) in keys.items()} | {"amount": "numeric"}
    return day_sums.kept(columns, partial(_select, keys))


BY_KIND, BY_CAUSE = _kept(_KINDS), _kept(_KINDS | _CAUSES)


def is_in_a_tier(filters: Filters) -> bool:
    """Whether `table` is one of the lobby's, whose sums are kept only with its tier's."""
    in_tiers = Table.objects.exclude(tier_id=None)
    return filters.table is not None and in_tiers.filter(id=filters.table).exists()


def totals(filters: Filters, columns: str) -> Select | None:
    """`columns` over sums that stand in for entries `e`. None if a filter needs single entries."""
    asked = {name for name, value in asdict(filters).items() if value is not None}
    by_cause = ON_CAUSES | _ON_PAY_TABLE
    figure = FIGURES.get(filters.figure, "") if filters.figure else "true"
    if asked - {*DAYS, *_ON_KINDS, *by_cause, "figure"} or is_in_a_tier(filters):
        return None
    if not figure or filters.figure == "large_wins":
        return None
    sums, transaction = BY_KIND, ""
    if asked & by_cause.keys() or "t.kind" in figure:
        sums, transaction = BY_CAUSE, ", LATERAL (SELECT transaction_kind AS kind) t"
    text = f"""
        SELECT a.currency, {columns}
        FROM (
            SELECT * FROM ({sums.by_day(entries.meeting(filters))}) a
            WHERE {entries.given(filters, _ON_KINDS | by_cause)}
        ) s, {AS_ENTRIES} {transaction}
        WHERE {figure} GROUP BY 1
    """
    return Select(text, entries.spans(filters))
