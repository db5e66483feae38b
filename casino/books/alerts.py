"""A month to close, and today's large wins as they stand now."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Sum
from django.urls import reverse

from casino import days
from casino.adminkit.alerts import Notice, alert, most_found
from casino.adminkit.references import page_url
from casino.books.months import periods
from casino.books.reports import overview
from casino.tables.models import Event
from games.core.books import AccountKind
from games.core.money import format_money
from ledger.models import Entry, Transaction

# A correction adds rows about a win that is listed already.
_ROWS_PER_WIN = 4


@alert("To close", "info", "cases.close_month", mail_text=True)
def month_to_close(now: datetime) -> Iterator[Notice]:
    """Only for a house that has begun to close its months."""
    if periods.signed().exists() and not periods.waiting():
        [month] = periods.closable()
        if month.ends_at <= now:
            yield Notice(f"{month} is over, and not closed.", reverse("admin:months"))


@alert("Large win", "info", "ledger.view_transaction")
def large_win(now: datetime) -> Iterator[Notice]:
    """Newest first. Only the last word on each wager counts."""
    rows = overview.large_wins(days.day_of(now), limit=_ROWS_PER_WIN * most_found())
    transactions = Transaction.objects.in_bulk([row.transaction_id for row in rows])
    wagers, undone = set(), {}
    for row in rows:
        transaction = transactions[row.transaction_id]
        if transaction.reference in wagers:
            continue
        wagers.add(transaction.reference)
        if row.amount > 0:
            won = format_money(row.amount, row.currency)
            url = page_url(Transaction, transaction.id)
            yield Notice(f"{row.player} won {won} at {row.table}.", url)
        else:
            undone[row.deal_id, row.player_id] = row, transaction  # the earliest stays
    for row, transaction in undone.values():
        url = page_url(Transaction, transaction.id)
        yield Notice(_taken_back(row, transaction), url, "Win corrected")


def _taken_back(row: overview.LargeWin, transaction: Transaction) -> str:
    """By this correction and all later ones, over all of the player's wagers on the deal."""
    first = Event.objects.filter(id=transaction.cause).values("version")
    corrections = Event.objects.filter(deal_id=row.deal_id, version__gte=first).values("id")
    entries = Entry.objects.filter(
        transaction__cause__in=corrections, account__owner=str(row.player_id)
    )
    moved = dict(entries.values_list("account__kind").annotate(Sum("amount")))
    lost, debt = -sum(moved.values()), -moved.get(AccountKind.RECEIVABLE, 0)
    total, from_wallet, owed = (
        format_money(amount, row.currency) for amount in (abs(lost), lost - debt, debt)
    )
    if lost <= 0:
        return f"{row.player}'s win at {row.table} was undone, but they gained {total} in all."
    split = f": {from_wallet} from the wallet, and {owed} as a debt" if debt > 0 else ""
    return f"{row.player} had to give back {total} at {row.table}{split}."
