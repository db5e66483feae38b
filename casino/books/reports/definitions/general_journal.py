"""Summary lines for the accountant's own books."""

from casino.books.chart import CHART, UNCLASSIFIED
from casino.books.reports import account_codes, columns, entries, ledger_sums
from casino.books.reports.columns import Column, ColumnType, Drill
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.entries import OWNERS
from casino.books.reports.filters import Filters
from casino.books.reports.real_money import IS_MONEY
from ledger import sql

_OWNER = "CASE a.owner WHEN 'cashier' THEN 'cash desk' ELSE provider.name END"
_KEYS = ("provider.code || ':' || s.currency", "provider.code", "s.currency")
_CODE = f"""coalesce(
    {", ".join(f"%(codes)s::jsonb ->> (s.account_kind || ':' || {key})" for key in _KEYS)},
    %(codes)s::jsonb ->> s.account_kind,
    (%(paths)s::jsonb ->> s.account_kind) || coalesce(':' || provider.code, ''),
    '{UNCLASSIFIED}:' || replace(initcap(s.account_kind), '_', '')
)"""


def _in_words(name: str) -> str:
    return f"upper(left({name}, 1)) || replace(substr({name}, 2), '_', ' ')"


def _general_journal(filters: Filters) -> Select:
    """A month's lines are dated at its end, or at the report's."""
    chosen = f"{entries.meeting(filters)} AND {IS_MONEY}"
    title = f"coalesce(%(titles)s::jsonb ->> s.account_kind, {_in_words('s.account_kind')})"
    text = f"""
        SELECT s.*, greatest(period::date, %(first_day)s::date) AS since,
            least((period + ('1 ' || %(per)s)::interval)::date - 1, %(last_day)s::date) AS date,
            greatest(-s.amount, 0) AS debit, greatest(s.amount, 0) AS credit, {_CODE} AS account,
            concat_ws(': ', {title}, {_OWNER}) AS account_name,
            {_in_words("s.entry_kind")} AS description,
            concat_ws(':', s.account_kind, provider.code) AS key
        FROM (
            SELECT date_trunc(%(per)s, day::timestamp) AS period, currency, entry_kind,
                account_kind, account_id, sum(amount) AS amount
            FROM ({ledger_sums.BY_KIND.by_day(chosen)}) a WHERE {chosen} AND NOT is_test
            GROUP BY 1, 2, 3, 4, 5 HAVING sum(amount) <> 0
        ) s LEFT JOIN ledger_account a ON a.id = s.account_id {OWNERS}
    """
    values = {
        **entries.spans(filters),
        "per": filters.per or "day",
        "codes": sql.as_json(account_codes.mapped()),
        "paths": sql.as_json({kind: one.path for kind, one in CHART.items()}),
        "titles": sql.as_json({kind: one.title for kind, one in CHART.items()}),
    }
    return Select(text, values)


GENERAL_JOURNAL = Report(
    slug="general-journal",
    title="General journal",
    description=(
        "Summary lines for the accountant, under finance's own account codes: what each kind of "
        "entry did to each kind of account, in a day or a month. They balance in each currency. "
        "Amount is credit less debit. Test accounts and play money are left out."
    ),
    takes=(*DAYS, "per", "currency"),
    columns=(
        Column("date", "Date", ColumnType.DAY),
        Column("description", "Description", mailed=True),
        Column("account", "Account", mailed=True),
        Column("account_name", "Name", under="account", mailed=True),
        columns.CURRENCY,
        Column("debit", "Debit", ColumnType.MONEY, summed=True),
        Column("credit", "Credit", ColumnType.MONEY, summed=True),
        Column("amount", "Amount", ColumnType.MONEY, summed=True, drill=Drill("journal")),
        Column("since", "Since", ColumnType.DAY, on_page=False),
        Column("entry_kind", "Entry kind", on_page=False, mailed=True),
        Column("account_kind", "Account kind", on_page=False, mailed=True),
        Column("account_id", "Account id", ColumnType.COUNT, nullable=True, on_page=False),
        Column("key", "Key", on_page=False, mailed=True),
    ),
    plain_csv=("date", "account", "debit", "credit", "currency", "description", "account_name"),
    select=_general_journal,
    order=("date", "currency", "entry_kind", "credit", "key"),
    narrows={
        "first_day": "since",
        "last_day": "date",
        "currency": "currency",
        "entry_kind": "entry_kind",
        "account_kind": "account_kind",
        "account": "account_id",
    },
    covers={"money": "real"},
)
