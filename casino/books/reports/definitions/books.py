"""The trial balance, the journal and an account's statement."""

from dataclasses import replace
from functools import partial

from casino.books.reports import columns, entries, ledger_sums, queries
from casino.books.reports.columns import Column, ColumnType, Drill, Span, Subject, figure
from casino.books.reports.definition import A_MOMENT, DAYS, Balances, Report, Select
from casino.books.reports.entries import ENTRIES, OWNER_NAME
from casino.books.reports.filters import Filters
from games.core.books import AccountKind
from games.core.refusals import Malformed
from ledger.models import Account

ACCOUNT_SQL = f"""
    a.id AS account_id, a.code AS account, a.kind AS account_kind,
    {OWNER_NAME} AS owner, a.currency
"""
ACCOUNT_COLUMNS = (
    Column("account_id", "Account id", ColumnType.COUNT, on_page=False),
    Column("account", "Account code", on_page=False, mailed=True),
    Column(
        "account_kind", "Account", ColumnType.TERM, subject=Subject("ledger_account", "account_id")
    ),
    Column("owner", "Of", nullable=True),
    columns.CURRENCY,
)
ENTRY_SQL = """
    e.at, e.transaction_id, t.kind AS transaction_kind, e.kind, e.amount,
    e.balance_after AS balance,
    nullif(greatest(-e.amount, 0), 0) AS debit, nullif(greatest(e.amount, 0), 0) AS credit,
    ledger_opened(t.reference) AS reference, v.table_id, b.name AS table, v.deal_id, v.match_id
"""
TRANSACTION_KIND = Column(
    "transaction_kind",
    "Transaction",
    ColumnType.TERM,
    subject=Subject("ledger_transaction", "transaction_id"),
)
ENTRY_HEAD = (
    columns.TIME,
    columns.identity("transaction_id"),
    TRANSACTION_KIND,
    Column("kind", "Entry", ColumnType.TERM, under="transaction_kind"),
)
ENTRY_CONTEXT = (
    columns.identity("table_id", nullable=True),
    replace(columns.TABLE, nullable=True),
    replace(columns.DEAL, under="table"),
    replace(columns.MATCH, under="table"),
)
DEBIT = Column("debit", "Debit", ColumnType.MONEY, nullable=True, summed=True)
CREDIT = Column("credit", "Credit", ColumnType.MONEY, nullable=True, summed=True)
REFERENCE = Column("reference", "Reference")
BALANCE_AFTER = Column("balance", "Balance", ColumnType.MONEY)


def _trial_balance(filters: Filters) -> Select:
    return Select(f"""
        SELECT {ACCOUNT_SQL}, s.balance,
            greatest(-s.balance, 0) AS debit, greatest(s.balance, 0) AS credit
        {entries.balances(filters)}
    """)


TRIAL_BALANCE = Report(
    slug="trial-balance",
    title="Trial balance",
    description=(
        "Every account that holds a balance, as of any moment. In each currency, debits equal "
        "credits. Narrowed to a table, deal or match, it counts only the entries made there."
    ),
    takes=(*A_MOMENT, "currency", "table", "player", "deal", "match", "tier"),
    columns=(
        *ACCOUNT_COLUMNS,
        figure("debit", "Debit", entries="debit_balances", span=Span.THROUGH),
        figure("credit", "Credit", entries="credit_balances", span=Span.THROUGH),
        Column(
            "balance",
            "Balance",
            ColumnType.MONEY,
            on_page=False,
            summed=True,
            drill=Drill("journal", span=Span.THROUGH),
        ),
    ),
    select=_trial_balance,
    order=("currency", "account"),
    narrows={"currency": "currency", "account": "account_id"},
)


def _journal(filters: Filters) -> Select:
    return Select(f"""
        SELECT {ENTRY_SQL}, {ACCOUNT_SQL}, e.position
        FROM {ENTRIES} WHERE {entries.matching(filters)}
    """)


_JOURNAL_TOTALS = """
    -sum(e.amount) FILTER (WHERE e.amount < 0) AS debit,
    sum(e.amount) FILTER (WHERE e.amount > 0) AS credit, sum(e.amount) AS amount
"""
JOURNAL = Report(
    slug="journal",
    title="Journal",
    description=(
        "Ledger entries in the order of their time. Every figure in the other reports opens here, "
        "narrowed to the entries that make it up. Amount is credit less debit."
    ),
    takes=(
        *DAYS,
        *("currency", "table", "player", "operator", "figure", "account", "game", "pay_table"),
        *("deal", "match", "event", "transaction", "tier", "in_lobby"),
        *("entry_kind", "account_kind", "min_idle_days", "money"),
    ),
    columns=(
        *ENTRY_HEAD,
        Column("position", "Position", ColumnType.COUNT, on_page=False),
        *ENTRY_CONTEXT,
        *(
            replace(one, under="account_kind") if one.name == "owner" else one
            for one in ACCOUNT_COLUMNS
        ),
        DEBIT,
        CREDIT,
        Column("amount", "Amount", ColumnType.MONEY, summed=True),
        replace(BALANCE_AFTER, on_page=False),
        REFERENCE,
    ),
    select=_journal,
    totals=partial(ledger_sums.totals, columns=_JOURNAL_TOTALS),
    order=("at", "transaction_id", "position"),
)


def _stated_account(filters: Filters) -> Account:
    if filters.account:
        account = Account.objects.get(id=filters.account)
        if filters.player and filters.player not in account.owner.split("/"):
            raise Malformed("invalid", "That account is not that player's. Give one.", "player")
        if filters.currency not in (None, account.currency):
            raise Malformed("invalid", f"That account is in {account.currency}.", "currency")
        return account
    if not filters.player:
        raise Malformed("required", "Name a player or an account.", "account")
    wallets = Account.objects.filter(kind=AccountKind.WALLET, owner=filters.player)
    match list(wallets.filter(currency=filters.currency) if filters.currency else wallets):
        case [wallet]:
            return wallet
        case []:
            raise Malformed("unknown_account", "That player has no such wallet.", "player")
    raise Malformed("required", "That player has several wallets. Choose a currency.", "currency")


def _statement(filters: Filters) -> Select:
    text = f"""
        SELECT {ENTRY_SQL}, a.currency, e.number FROM {ENTRIES}
        WHERE e.account_id = %(stated)s AND e.at >= %(start)s AND e.at < %(end)s
    """
    return Select(text, {"stated": _stated_account(filters).id})


def _opening_and_closing(filters: Filters) -> Balances:
    account = _stated_account(filters)
    opening = entries.balance_before("least(%(start)s::timestamptz, %(end)s)", "%(stated)s")
    closing = entries.balance_before("%(end)s", "%(stated)s")
    [found] = queries.stream(
        f"SELECT {opening} AS opening, {closing} AS closing",
        entries.parameters(filters) | {"stated": account.id},
    )
    return Balances(account.code, account.currency, **found)


STATEMENT = Report(
    slug="statement",
    title="Account statement",
    description=(
        "One account's entries, between its opening and closing balance. Name a player for their "
        "wallet, or any account by its code."
    ),
    takes=(*DAYS, "player", "currency", "account"),
    columns=(
        *ENTRY_HEAD,
        Column("number", "Number", ColumnType.COUNT, on_page=False),
        *ENTRY_CONTEXT,
        REFERENCE,
        columns.CURRENCY,
        DEBIT,
        CREDIT,
        Column("amount", "Amount", ColumnType.MONEY, on_page=False, summed=True),
        BALANCE_AFTER,
    ),
    select=_statement,
    order=("at", "number"),
    balances=_opening_and_closing,
    check=_stated_account,
)
