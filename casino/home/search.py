"""One box for whatever a page prints or a complaint quotes: an id, a reference or a name."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import uuid4

from django.apps import apps
from django.db.models import Exists, Model, OuterRef, Q, QuerySet, UUIDField, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst

from casino.adminkit.names import names_of
from casino.adminkit.pages import Page, admin_page
from casino.adminkit.quotes import Quote
from casino.adminkit.references import References, page_url
from casino.books.lookup import with_reference
from casino.payments.models import Payment, Provider, WithdrawalRequest
from casino.payments.providers import in_any_case
from casino.payments.statements.models import Break, Statement
from casino.players.models import Operator, Player
from casino.players.seamless.models import Movement
from casino.staff import approvals
from casino.staff.models import Approval, StaffLog
from casino.tables.models import Deal, Event, Match, Table, Wager
from casino.tables.rummy.models import Tier
from casino.users.models import User
from games.core.books import AccountKind
from games.core.story import in_words
from ledger.models import Account, Entry, Transaction
from ledger.short_ids import quoted_as

# Whoever may see one of these is offered Search.
SEARCHED: tuple[type[Model], ...] = (Deal, Match, Wager, Transaction, Table, Event, Player)
BY_NAME: tuple[tuple[type[Model], str], ...] = (
    (Tier, "name__icontains"),
    (Table, "name__icontains"),
    (Provider, "name__iexact"),
    (Provider, "code__iexact"),
    (Operator, "name__iexact"),
    (Operator, "code__iexact"),
    (Account, "code"),
    (Transaction, "key"),
)
MOST_SHOWN = 20
LATEST_WAGERS = 10


class Found(NamedTuple):
    """`all_of_them` is the lists that have the rest, where there are more than are shown."""

    rows: list[Any]
    has_more: bool
    all_of_them: list[tuple[str, str]]


def _by_id(quote: Quote, user: Any) -> Iterator[Model]:
    """Of every model that has a page. A payment shares its id with its transaction, which leads."""
    refer = References(user)
    for model in dict.fromkeys([*SEARCHED, *apps.get_models()] if quote.ids else ()):
        if isinstance(model._meta.pk, UUIDField) and refer.url(model, uuid4()):
            rows = approvals.visible_to(user) if model is Approval else model._default_manager
            only = {"is_staff": True} if model is User else {}  # a player's user has no page
            yield from rows.filter(pk__in=quote.ids, **only)
    if quote.id and refer.may_view(Movement):  # a round that collects a debt is no bet's id
        yield from Movement.objects.filter(round=quote.id).order_by("id")[:1]
    if quote.id and refer.may_view(StaffLog):  # an alert has no page but its rows there
        yield from StaffLog.objects.filter(subject_type="alert", subject_id=str(quote.id))


def _by_name(quote: Quote, refer: References) -> Iterator[Model]:
    for model, lookup in BY_NAME:
        if refer.may_view(model):
            yield from _some(model._default_manager.filter(**{lookup: quote.text}).order_by("pk"))


def _players(quote: Quote) -> list[Player]:
    """Those of that id, name, address or outside id; failing that, those whose names start so."""
    players: QuerySet = Player.objects.select_related("user").order_by("user__folded_name", "pk")
    details = Q(pk__in=quote.ids) | Q(Exact(Lower("email"), Lower(Value(quote.squeezed))))
    for text in {quote.text, quote.squeezed}:
        for field in ("external_id", "display_name"):
            details |= Q(quoted_as(field, text), **{f"{field}__iexact": text})
    exact = [*players.filter(user__folded_name=quote.squeezed), *_some(players.filter(details))]
    begun = players.filter(user__folded_name__startswith=quote.squeezed)
    return list(dict.fromkeys(exact)) or _some(begun)


def _some(rows: QuerySet) -> list[Any]:
    """One more than is shown."""
    return list(rows[: MOST_SHOWN + 1])


def _transactions(reference: str, refer: References) -> list[Any]:
    """Without the ledger, only what players' statements show."""
    found = Transaction.objects.filter(with_reference(reference))
    if not refer.may_view(Transaction):
        if not refer.may_view(Player):
            return []
        in_wallets = Entry.objects.filter(account__kind=AccountKind.WALLET)
        found = found.filter(Exists(in_wallets.filter(transaction=OuterRef("pk"))))
    rows = _some(found.order_by("-at"))
    entries = Entry.objects.filter(transaction__in=rows, account__kind=AccountKind.WALLET)
    moves = list(entries.select_related("account").order_by("position"))
    names = names_of(move.account.owner for move in moves)
    for row in rows:
        row.link = refer.to(Transaction, row.id, in_words(row.kind))
        row.moves = [
            (refer.to(Player, move.account.owner, names.get(move.account.owner, "")), move)
            for move in moves
            if move.transaction_id == row.id
        ]
    return rows


def _under_reference(quote: Quote, refer: References) -> dict[type[Model], list[Any]]:
    """By a provider's. A withdrawal that was never paid has one, and so may a statement alone."""
    found: dict[type[Model], list[Any]] = {}
    condition = in_any_case(quote.text)
    for model, rows in (
        (Payment, Payment.objects.select_related("provider", "player__user").filter(condition)),
        (Payment, WithdrawalRequest.objects.select_related("player__user").filter(condition)),
        (Statement, Break.objects.filter(condition | Q(id__in=quote.ids))),
    ):
        found[rows.model] = _some(rows.order_by("id")) if refer.may_view(model) else []
    return found


@admin_page("find/", name="search_everything")
class SearchPage(Page):
    """What the reader may not see is not looked for, so its existence is not given away."""

    title = "Search"
    template_name = "home/search.html"

    def has_permission(self) -> bool:
        return any(map(References(self.request.user).may_view, SEARCHED))

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        refer, quote = References(request.user), Quote(request.GET.get("q", ""))
        if not quote.text:
            return super().get(request)
        records = list(_by_id(quote, request.user))
        if quote.id and records:
            return redirect(page_url(type(records[0]), records[0].pk))

        players = _players(quote) if refer.may_view(Player) else []
        posted = _transactions(quote.text, refer)
        paid = _under_reference(quote, refer)
        if len(records) == 1 and not (players or any(paid.values())):
            [record] = records
            if all(row.reference == str(record.pk) for row in posted):
                return redirect(page_url(type(record), record.pk))

        def cut(rows: list[Any], *lists: type[Model]) -> Found:
            return Found(
                rows[:MOST_SHOWN], len(rows) > MOST_SHOWN, refer.lists(*lists, q=quote.text)
            )

        their_lists = (Deal, Match, Wager, Account, Entry)
        people = [(refer.record(one), refer.lists(*their_lists, player=one.pk)) for one in players]
        named = [
            (capfirst(one._meta.verbose_name), refer.record(one))
            for one in dict.fromkeys([*records, *_by_name(quote, refer)])
        ]
        wagers = None
        if len(players) == 1 and refer.may_view(Wager):
            rows = players[0].wagers.select_related("table").defer("table__snapshot")
            wagers = rows.order_by("-placed_at")[:LATEST_WAGERS]
        found = {
            "players": cut(people, Player),
            "records": cut(named, Table),
            "payments": cut(paid[Payment], Payment),
            "withdrawals": cut(paid[WithdrawalRequest], WithdrawalRequest),
            "breaks": cut(paid[Break]),
            "transactions": cut(posted, Transaction),
        }
        is_empty = not any(one.rows for one in found.values())
        return super().get(request, text=quote.text, found=found, is_empty=is_empty, wagers=wagers)
