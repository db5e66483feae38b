"""The ledger's accounts, transactions and entries, with the way back to what caused them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Model, Q

from casino.adminkit.filters import equal, of_record, on_day, one_of
from casino.adminkit.lists import RecordAdmin, column, time_column
from casino.adminkit.names import as_uuid, names_of
from casino.adminkit.pages import admin_page
from casino.adminkit.quotes import Quote
from casino.adminkit.records import RecordPage
from casino.adminkit.templatetags.kit import brief, moment, money, mono, zoned
from casino.books.account_names import name_accounts, owners_of
from casino.books.lookup import with_reference
from casino.books.months import admin as months  # noqa: F401 (it registers its pages)
from casino.books.samples import admin as samples  # noqa: F401 (and so does this)
from casino.payments.models import Payment, WithdrawalRequest
from casino.payments.statements.models import Break
from casino.players.models import Player
from casino.staff.models import Approval
from casino.tables.admin.crosslinks import at_table, play_links
from casino.tables.models import Deal, Event, Match, Wager
from games.core.books import AccountKind, EntryKind, TransactionKind
from games.core.story import in_words
from ledger.models import Account, CauseType, Entry, Transaction

LATEST_ENTRIES = 25
_BEHIND: dict[type[Model], str] = {Payment: "Amends", Break: "Books"}
TIME = time_column("Time", "at")
KIND = column("Kind", lambda row: in_words(row.kind))


def caused_within(play: str, cause: str) -> Callable[[Any], Q]:
    return lambda id: Q(**{f"{cause}__in": Event.objects.filter(**{play: id}).values("id")})


def in_accounts_of(player: object) -> Q:
    return Q(
        account__in=list(Account.objects.filter(owner=str(player)).values_list("id", flat=True))
    )


@admin.register(Account)
class AccountAdmin(RecordAdmin):
    list_display = (
        column("Account", lambda account: account.title),
        column("Balance", lambda account: money(account.balance, account.currency)),
        column("Entries", lambda account: f"{account.entry_count:,}"),
        time_column("Last entry", "last_entry_at"),
    )
    ordering = ("-pk",)
    search_fields = ("code__exact", "owner__exact")
    search_help_text = "A code, or an owner's id"
    filters = {
        "player": of_record(Player, equal("owner")),
        "table": at_table(equal("owner")),
        "kind": one_of("kind", lambda: AccountKind),
    }

    def prepare(self, rows: Sequence[Account]) -> None:
        name_accounts(rows)


@admin.register(Transaction)
class TransactionAdmin(RecordAdmin):
    list_display = (
        column("Transaction", lambda row: mono(row.id)),
        KIND,
        column("Reference", lambda row: brief(row.reference)),
        column("Accounts", lambda row: row.accounts),
        TIME,
    )
    ordering = ("-at",)
    printed_short = "reference"
    search_fields = ("id", "key__exact")
    search_help_text = "A transaction's id, key or reference"
    filters = {
        "event": of_record(Event, equal("cause")),
        "deal": of_record(Deal, caused_within("deal_id", "cause")),
        "match": of_record(Match, caused_within("match_id", "cause")),
        "kind": one_of("kind", lambda: TransactionKind),
        "day": on_day("at"),
    }

    def matching(self, quote: Quote) -> Q:
        return super().matching(quote) | with_reference(quote.text)

    def prepare(self, rows: Sequence[Any]) -> None:
        entries = Entry.objects.filter(transaction__in=rows).select_related("account")
        found: list[Any] = list(entries.order_by("transaction", "position"))
        name_accounts([entry.account for entry in found])
        for row in rows:
            titles = (entry.account.title for entry in found if entry.transaction_id == row.id)
            row.accounts = ", ".join(dict.fromkeys(titles))


@admin.register(Entry)
class EntryAdmin(RecordAdmin):
    list_display = (
        TIME,
        column("Account", lambda entry: entry.account.title),
        column("Transaction", lambda entry: in_words(entry.transaction.kind)),
        KIND,
        column("Reference", lambda entry: brief(entry.transaction.reference)),
        column("Amount", lambda entry: money(entry.amount, entry.account.currency)),
        column("Balance after", lambda entry: money(entry.balance_after, entry.account.currency)),
    )
    list_select_related = ("account", "transaction")
    ordering = ("-at",)
    search_fields = ("transaction__id",)
    search_help_text = "A transaction's id or reference"
    filters = {
        "account": of_record(Account, equal("account"), "-number"),
        "event": of_record(Event, equal("transaction__cause")),
        "deal": of_record(Deal, caused_within("deal_id", "transaction__cause")),
        "match": of_record(Match, caused_within("match_id", "transaction__cause")),
        "player": of_record(Player, in_accounts_of),
        "kind": one_of("kind", lambda: EntryKind),
        "day": on_day("at"),
    }

    def matching(self, quote: Quote) -> Q:
        posted = Transaction.objects.filter(Q(id__in=quote.ids) | with_reference(quote.text))
        return Q(transaction__in=posted)

    def prepare(self, rows: Sequence[Entry]) -> None:
        name_accounts([entry.account for entry in rows])

    def name(self, model: type[Model], id: Any) -> str:
        found = name_accounts(Account.objects.filter(id=id)) if model is Account else []
        return found[0].title if found else super().name(model, id)


@admin_page("ledger/account/<int:id>/change/", name="ledger_account_change")
class AccountPage(RecordPage):
    records = Account.objects.all()
    template_name = "books/account.html"

    def get_title(self) -> str:
        return name_accounts([self.record])[0].title

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        account, refer = self.record, self.refer
        [owners] = owners_of([account])
        facts = [
            ("Balance", money(account.balance, account.currency)),
            *((one.model.__name__, refer.to(one.model, one.id, one.name)) for one in owners),
            ("Entries", f"{account.entry_count:,}"),
            ("May go below zero", "Yes" if account.may_overdraw else "No"),
            ("Code", mono(account.code)),
        ]
        latest = account.entries.select_related("transaction").order_by("-number")[:LATEST_ENTRIES]
        return super().get_context_data(
            facts=facts,
            entries=latest if refer.may_view(Entry) else None,
            lists=refer.lists(Entry, account=account.id),
            **kwargs,
        )


@admin_page("ledger/transaction/<uuid:id>/change/", name="ledger_transaction_change")
class TransactionPage(RecordPage):
    records = Transaction.objects.all()
    template_name = "books/transaction.html"

    @property
    def transaction(self) -> Transaction:
        return self.record

    def get_title(self) -> str:
        return f"{in_words(self.transaction.kind)} transaction"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        posted = self.transaction
        entries: list[Any] = list(posted.entries.select_related("account").order_by("position"))
        name_accounts([entry.account for entry in entries])
        facts = [
            ("Id", self.refer.to(Transaction, posted.id, mono(posted.id))),
            (zoned("Time"), moment(posted.at)),
            *self.cause(posted),
            ("Key", mono(posted.key)),
        ]
        rows = [(one, self.refer.to(Account, one.account_id, one.account.title)) for one in entries]
        return super().get_context_data(facts=facts, entries=rows, **kwargs)

    def cause(self, posted: Transaction) -> list[tuple[str, str]]:
        refer = self.refer
        events = Event.objects.select_related("table").defer("payload", "salt", "table__snapshot")
        event = posted.cause_type == CauseType.EVENT and events.filter(id=posted.cause).first()
        if not event:
            person = names_of([posted.cause]).get(str(posted.cause), str(posted.cause))
            return [
                ("By", "The system" if posted.cause_type == CauseType.SYSTEM else person),
                *([("Reference", posted.reference)] if posted.reference else []),
                *(
                    (_BEHIND.get(type(one), "Request"), refer.record(one))
                    for one in _requests_behind(posted)
                ),
            ]
        subject = as_uuid(posted.reference)
        is_wager = subject is not None and Wager.objects.filter(id=subject).exists()
        return [
            ("Event", refer.to(Event, event.id, in_words(event.type))),
            ("Table", refer.record(event.table)),
            *play_links(refer, event.deal_id, event.match_id),
            *([("Wager", refer.to(Wager, subject, subject))] if is_wager else []),
        ]


def _requests_behind(posted: Transaction) -> list[Model]:
    """A reference may be the id of an approval, of a withdrawal, or of an amended payment."""
    found: list[Model] = list(Break.objects.filter(booked_as=posted.id))
    if id := as_uuid(posted.reference):
        for model in (Approval, WithdrawalRequest, Payment):
            found += model._default_manager.filter(id=id)
    return found


@admin_page("ledger/entry/<int:id>/change/", name="ledger_entry_change")
class EntryPage(TransactionPage):
    """An entry makes sense only beside the others of its transaction."""

    records = Entry.objects.select_related("transaction")  # type: ignore[assignment]

    @property
    def transaction(self) -> Transaction:
        return self.record.transaction

    def get_title(self) -> str:
        return f"{super().get_title()}, entry {self.record.position}"
