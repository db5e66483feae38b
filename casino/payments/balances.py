"""What a provider owes the house by the books, beside what its own statement says."""

from datetime import date, datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from msgspec import Struct

from casino import days
from casino.payments.amendments import inward
from casino.payments.models import Amendment, Provider
from casino.payments.statements.models import Agreement, Break, Statement
from games.core import books
from games.core.books import AccountKind
from ledger.models import Account, Entry


class StatedBalance(Struct, frozen=True):
    """At the end of `day`. `recorded_since` was posted afterwards, for that day or earlier ones.

    `difference` is `stated`, less `in_books` and `recorded_since`.
    """

    statement: UUID
    day: date
    stated: int
    in_books: int
    recorded_since: int
    difference: int


class ProviderBalance(Struct, frozen=True):
    """`owed` is negative if the house owes the provider. `fees` are all that it has charged."""

    currency: str
    owed: int
    fees: int
    latest: StatedBalance | None


def balances_of(provider: Provider) -> list[ProviderBalance]:
    accounts = Account.objects.filter(owner=str(provider.id))
    debits = {(one.kind, one.currency): -one.balance for one in accounts}
    newest = Statement.objects.standing().filter(provider=provider).order_by("last_day").last()
    currencies = {currency for _, currency in debits} | {
        *(newest.closing_balances if newest else ())
    }
    return [
        ProviderBalance(
            currency,
            owed=debits.get((AccountKind.CLEARING, currency), 0),
            fees=debits.get((AccountKind.FEES, currency), 0),
            latest=_stated(provider, currency),
        )
        for currency in sorted(currencies)
    ]


def _stated(provider: Provider, currency: str) -> StatedBalance | None:
    statement = Statement.objects.latest_with_balance(provider, currency)
    if statement is None:
        return None
    day, stated = statement.last_day, statement.closing_balances[currency]
    end, code = days.end_of(day), books.clearing(currency, str(provider.id)).code
    before = Entry.objects.filter(account__code=code, at__lt=end).order_by("at", "number").last()
    in_books = -before.balance_after if before else 0
    since = _recorded_since(provider, currency, day, end)
    return StatedBalance(statement.id, day, stated, in_books, since, stated - in_books - since)


def _recorded_since(provider: Provider, currency: str, day: date, end: datetime) -> int:
    def is_listed(payment: str) -> Q:
        own = Q(payment=OuterRef(payment), day__lte=day)
        matched = Agreement.objects.standing().filter(own)
        broken = Break.objects.standing().of_lines().filter(own)
        return Q(Exists(matched)) | Q(Exists(broken))

    payments = provider.payments.filter(is_listed("pk"), currency=currency, at__gte=end)
    amendments = Amendment.objects.filter(
        is_listed("payment") | Q(payment__at__lt=end),
        payment__provider=provider,
        payment__currency=currency,
        at__gte=end,
    )
    moves = (
        *payments.values_list("kind", "amount", "fee"),
        *amendments.values_list("payment__kind", "amount", "fee"),
    )
    return sum(inward(kind, amount) - fee for kind, amount, fee in moves)
