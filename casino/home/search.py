"""One box for whatever a complaint quotes: any record's id, or a username."""

import re
from typing import Any
from uuid import UUID

from django.db.models import Model, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.adminkit.pages import Page, admin_page
from casino.adminkit.references import References, page_url
from casino.players.models import Player
from casino.tables.models import Deal, Event, Match, Table, Wager
from ledger.models import Account, Entry, Transaction

BY_ID: tuple[type[Model], ...] = (Deal, Match, Wager, Transaction, Table, Event)
SEARCHED: tuple[type[Model], ...] = (*BY_ID, Player)
ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|^[0-9a-f]{32}$")
LONGEST_QUERY = 500
MOST_PLAYERS = 20
LATEST_WAGERS = 10


def normalised(query: str) -> str:
    """Without the spaces, line breaks and invisible marks that come along with a paste."""
    return "".join(c for c in query[:LONGEST_QUERY] if c.isprintable() and c != " ").lower()


def id_in(text: str) -> UUID | None:
    found = ID.search(text)
    return UUID(found[0]) if found else None


def players_matching(text: str) -> list[Player]:
    """The player of that id or name; failing that, those whose names start so."""
    players: QuerySet = Player.objects.select_related("user").alias(name=Lower("user__username"))
    id = id_in(text)
    return (
        list(players.filter(pk=id) if id else ())
        or list(players.filter(name=text))
        or list(players.filter(name__startswith=text).order_by("name")[:MOST_PLAYERS])
    )


@admin_page("find/", name="search_everything")
class SearchPage(Page):
    """What the reader may not see is not looked for, so its existence is not given away."""

    title = "Search"
    template_name = "disputes/search.html"

    def has_permission(self) -> bool:
        return any(map(References(self.request.user).may_view, SEARCHED))

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        refer = References(request.user)
        text = normalised(request.GET.get("q", ""))
        id = id_in(text)
        for model in filter(refer.may_view, BY_ID if id else ()):
            if model._default_manager.filter(pk=id).exists():
                return redirect(page_url(model, id))
        players = players_matching(text) if text and refer.may_view(Player) else []
        found = [
            (
                refer.record(player),
                refer.lists(Deal, Match, Wager, Account, Entry, player=player.pk),
            )
            for player in players
        ]
        wagers = None
        if len(players) == 1 and refer.may_view(Wager):
            rows = players[0].wagers.select_related("table").defer("table__snapshot")
            wagers = rows.order_by("-placed_at")[:LATEST_WAGERS]
        kinds = [model._meta.verbose_name for model in SEARCHED if refer.may_view(model)]
        return super().get(request, text=text, players=found, wagers=wagers, kinds=kinds)
