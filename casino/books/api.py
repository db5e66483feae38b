"""Accounts and transactions, for auditors."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.db.models import CharField, Exists, OuterRef, Prefetch, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.api.transactions import LedgerEntry, LedgerTransaction
from casino.books import names
from casino.books.lookup import with_exact_reference
from casino.tables.models import Event, Wager
from games.core.books import AccountKind
from ledger.models import Account, Entry, Transaction

_PLACE = ("table_id", "deal_id", "match_id")


class LedgerAccount(Struct, frozen=True):
    """`balance` is as of now: credits less debits. `owner` is a player, table or match."""

    id: int
    code: str
    kind: AccountKind
    owner: str
    currency: str
    balance: int
    entry_count: int
    last_entry_at: datetime | None


class LedgerFilter(Period, frozen=True):
    table: UUID | None = None
    deal: UUID | None = None
    match: UUID | None = None
    player: UUID | None = None

    def events(self) -> QuerySet[Event] | None:
        """Those of the table, deal and match, if any is named."""
        if not (self.table or self.deal or self.match):
            return None
        places = {"table": self.table, "deal_id": self.deal, "match_id": self.match}
        return narrowed(Event.objects.all(), Period(), "at", **places)


class AccountFilter(LedgerFilter, frozen=True):
    kind: names.AnyAccountKind | None = None
    currency: str | None = None


class TransactionFilter(LedgerFilter, frozen=True):
    kind: names.AnyTransactionKind | None = None
    account: Annotated[int, Meta(ge=1, le=2**53, description="An account's id.")] | None = None
    reference: Annotated[str, Meta(description="The whole reference, exactly.")] | None = None


def accounts_of(player: UUID) -> QuerySet[Account]:
    """Wallets, debts and each match's chips."""
    seats = Wager.objects.filter(player=player, match__isnull=False)
    stacks = seats.values_list(Concat(Cast("match", CharField()), Value(f"/{player}")))
    own = Account.objects.filter(owner=player).values("id")
    return Account.objects.filter(
        id__in=own.union(Account.objects.filter(owner__in=stacks).values("id"))
    )


def concerning(player: UUID) -> Q:
    """A lost stake touches none of the player's accounts, and is found by its wager."""
    wagers = Wager.objects.filter(player=player)
    played = Event.objects.filter(deal_id__in=wagers.values("deal"))
    settled = Transaction.objects.filter(
        cause__in=played.values("id"), reference__in=wagers.values_list(Cast("id", CharField()))
    )
    own = Entry.objects.filter(account__in=accounts_of(player)).values("transaction")
    return Q(id__in=own.union(settled.values("id")))


@routes.lists(
    "List ledger accounts",
    LedgerAccount,
    AccountFilter,
    "By table, deal, match or time: the accounts that have an entry there or then.",
)
class Accounts(ListView):
    permission_classes = [needs("ledger.view_account")]
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Account]:
        wanted = query(self.request, AccountFilter)
        found = accounts_of(wanted.player) if wanted.player else Account.objects.all()
        currency = wanted.currency and names.currency_named(wanted.currency)
        kind = names.kind_of(Account, wanted.kind, "kind")
        found = narrowed(found, Period(), "", kind=kind, currency=currency)
        events = wanted.events()
        if events is None and not (wanted.since or wanted.until):
            return found
        moves = narrowed(Entry.objects.all(), wanted, "at", transaction__cause__in=events)
        return found.filter(Exists(moves.filter(account=OuterRef("id"))))


def transactions() -> QuerySet[Transaction]:
    in_order = Entry.objects.select_related("account").order_by("position")
    return Transaction.objects.prefetch_related(Prefetch("entries", in_order))


def present_transactions(rows: Sequence[Transaction]) -> list[LedgerTransaction]:
    causes = Event.objects.filter(id__in={row.cause for row in rows})
    places: dict[UUID, Any] = {one.pop("id"): one for one in causes.values("id", *_PLACE)}
    return [
        record_of(
            row,
            LedgerTransaction,
            entries=[*map(_entry, row.entries.all())],
            **places.get(row.cause, dict.fromkeys(_PLACE)),
        )
        for row in rows
    ]


def _entry(row: Entry) -> LedgerEntry:
    return record_of(row, LedgerEntry, account=row.account.code, currency=row.account.currency)


@routes.lists(
    "List ledger transactions with their entries, newest first",
    LedgerTransaction,
    TransactionFilter,
)
class Transactions(ListView):
    permission_classes = [needs("ledger.view_transaction")]

    def get_queryset(self) -> QuerySet[Transaction]:
        wanted = query(self.request, TransactionFilter)
        kind = names.kind_of(Transaction, wanted.kind, "kind")
        found = narrowed(transactions(), wanted, "at", kind=kind, cause__in=wanted.events())
        if reference := wanted.reference:
            found = found.filter(with_exact_reference(reference))
        if wanted.account:
            moves = Entry.objects.filter(account=wanted.account)
            found = found.filter(id__in=moves.values("transaction"))
        return found.filter(concerning(wanted.player)) if wanted.player else found

    def present(self, rows: Sequence[Transaction]) -> list[LedgerTransaction]:
        return present_transactions(rows)


class OneTransaction(APIView):
    permission_classes = [needs("ledger.view_transaction")]

    @routes.reads("A ledger transaction")
    def get(self, request: Request, id: UUID) -> LedgerTransaction:
        return present_transactions([get_object_or_404(transactions(), id=id)])[0]


urlpatterns = [
    path("ledger/accounts", Accounts.as_view()),
    path("ledger/transactions", Transactions.as_view()),
    path("ledger/transactions/<uuid:id>", OneTransaction.as_view()),
]
