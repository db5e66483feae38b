"""The lists of deals, matches and wagers."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from casino.adminkit.filters import equal, of_record, on_day, one_of
from casino.adminkit.lists import column, time_column
from casino.adminkit.names import as_uuid
from casino.adminkit.templatetags.kit import money, mono
from casino.players.models import Player
from casino.players.operators import operator_filter
from casino.tables.admin import deal_pages
from casino.tables.admin.crosslinks import AtTableAdmin, at_table
from casino.tables.api.records import played_by
from casino.tables.dealers import with_dealers
from casino.tables.models import Deal, Match, Wager
from casino.tables.outcomes import outcome
from casino.tables.registry import game_named
from casino.tables.templatetags.disputes import status_badge
from games.core.records import DealStatus, MatchStatus, WagerStatus
from games.core.story import in_words

__all__ = ["DealAdmin", "MatchAdmin", "WagerAdmin", "deal_pages"]

TABLE = column("Table", lambda row: str(row.table))
GAME = column("Game", lambda row: game_named(row.table.game).title)
STATUS = column("Status", lambda row: status_badge(row.status))
STARTED = time_column("Started", "started_at")
ENDED = time_column("Ended", "ended_at")


def seated(player: UUID) -> Q:
    return Q(id__in=Wager.objects.filter(player_id=player).values("match"))


class _PlayAdmin(AtTableAdmin):
    """Kept to one player, the list says how each row came out for them."""

    list_select_related = ("table",)
    ordering = ("-started_at",)
    printed_short = "id"

    def get_list_display(self, request: HttpRequest) -> Any:
        if not (player := _player_asked_for(request)):
            return self.list_display
        for_player = column("Outcome", lambda row: outcome(row, player, row.own_wagers))
        return [for_player if one is ENDED else one for one in self.list_display]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows = super().get_queryset(request)
        if not (player := _player_asked_for(request)):
            return rows
        own = Wager.objects.filter(player_id=player)
        return rows.prefetch_related(Prefetch("wagers", own, to_attr="own_wagers"))


def _player_asked_for(request: HttpRequest) -> UUID | None:
    return as_uuid(request.GET.get("player", ""))


@admin.register(Deal)
class DealAdmin(_PlayAdmin):
    list_display = (
        column("Deal", lambda deal: mono(deal.id)),
        TABLE,
        GAME,
        column("Number", lambda deal: deal.number),
        column("Dealt by", lambda deal: deal.dealer_name),
        STATUS,
        STARTED,
        ENDED,
    )
    unread = ("table__snapshot", "cards", "rules")
    search_fields = ("id", "match__id")
    search_help_text = "A deal's or a match's id"
    filters = {
        "match": of_record(Match, equal("match")),
        "player": of_record(Player, played_by),
        "table": at_table(equal("table"), "-id"),
        "status": one_of("status", lambda: DealStatus),
        "day": on_day("started_at"),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return with_dealers(super().get_queryset(request))


@admin.register(Match)
class MatchAdmin(_PlayAdmin):
    list_display = (column("Match", lambda row: mono(row.id)), TABLE, GAME, STATUS, STARTED, ENDED)
    unread = ("table__snapshot", "rules")
    search_fields = ("id",)
    search_help_text = "A match's id"
    filters = {
        "player": of_record(Player, seated),
        "table": at_table(equal("table"), "-id"),
        "status": one_of("status", lambda: MatchStatus),
        "day": on_day("started_at"),
    }


@admin.register(Wager)
class WagerAdmin(AtTableAdmin):
    list_display = (
        time_column("Placed", "placed_at"),
        column("Player", lambda wager: str(wager.player)),
        TABLE,
        column("On", lambda wager: in_words(wager.spot)),
        STATUS,
        column("Stake", lambda wager: money(wager.amount, wager.currency)),
        column("Paid", lambda wager: money(wager.payout, wager.currency)),
    )
    list_select_related = ("table", "player__user")
    unread = ("table__snapshot",)
    ordering = ("-pk",)
    search_fields = ("id", "deal__id", "match__id")
    search_help_text = "A wager's, deal's or match's id"
    filters = {
        "deal": of_record(Deal, equal("deal")),
        "match": of_record(Match, equal("match")),
        "player": of_record(Player, equal("player"), "-placed_at"),
        "table": at_table(equal("table")),
        "status": one_of("status", lambda: WagerStatus),
        "operator": operator_filter("player__operator"),
        "day": on_day("closed_at", "Day settled"),
    }
