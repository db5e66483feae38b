"""What went through each payment provider, and over the cash desk."""

from dataclasses import replace

from casino.books.reports import entries, figures, ledger_sums
from casino.books.reports.columns import Span, balance, figure
from casino.books.reports.definition import DAYS, Report, Select
from casino.books.reports.definitions import books
from casino.books.reports.entries import OWNERS
from casino.books.reports.filters import Filters

MOVES = {
    "cleared_deposits": "Deposits",
    "cleared_withdrawals": "Withdrawals",
    "cleared_chargebacks": "Chargebacks",
    "fees": "Fees",
}


def _providers(filters: Filters) -> Select:
    chosen = f"{entries.meeting(filters)} AND a.kind = 'clearing'"
    text = f"""
        SELECT {books.ACCOUNT_SQL}, s.*, {entries.balance_before("%(start)s")} AS opening,
            {entries.balance_before("%(end)s")} AS closing
        FROM (
            SELECT account_id AS id, {figures.sums(*MOVES, "settled")}
            FROM ({ledger_sums.BY_KIND.by_day(chosen)}) s, {ledger_sums.AS_ENTRIES}
            WHERE {chosen} GROUP BY 1
        ) s JOIN ledger_account a ON a.id = s.id {OWNERS}
    """
    return Select(text, entries.spans(filters))


PROVIDERS = Report(
    slug="providers",
    title="Providers and fees",
    description=(
        "Each clearing account that moved: a provider's, or with no name the cash desk's. A row "
        "adds up from the opening balance to the closing one. Money that came in is a debit, and "
        "so negative. Withdrawals are net of returns, and chargebacks net of reversals. Settled "
        "is what went to the bank, less what was drawn from it."
    ),
    takes=(*DAYS, "currency"),
    columns=(
        *(replace(one, mailed=True) for one in books.ACCOUNT_COLUMNS),  # no owner is a player
        balance("opening", "clearing", Span.BEFORE),
        *(figure(name, label) for name, label in MOVES.items()),
        balance("closing", "clearing", Span.THROUGH),
        replace(figure("settled", "Settled"), under="fees"),
    ),
    select=_providers,
    order=("currency", "account"),
    narrows={"currency": "currency", "account": "account_id"},
)
