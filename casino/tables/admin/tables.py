"""The list of tables."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.adminkit.filters import choice, equal, one_of
from casino.adminkit.lists import RecordAdmin
from casino.adminkit.templatetags.kit import NO_AMOUNT, money
from casino.players.protection import floor_switch
from casino.tables import labels
from casino.tables.admin.controls import CONTROLS, Control
from casino.tables.admin.glance import Glance
from casino.tables.models import Table, taking
from casino.tables.player_page import table_currencies
from casino.tables.registry import all_games, game_named
from games.core.money import format_monies
from games.core.table import Status


def _bulk_action(control: Control) -> Any:
    def action(_: Any, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse:
        return redirect(control.url(tables.values_list("id", flat=True)))

    action.__name__ = control.command.action
    return admin.action(action, description=f"{control.label}…", permissions=["manage"])


def _game_titles() -> dict[str, str]:
    return {name: game.title for name, game in all_games().items()}


@admin.register(Table)
class TableAdmin(RecordAdmin):
    actions = [_bulk_action(control) for control in CONTROLS]
    list_before_template = "tables/list_buttons.html"
    list_display = (
        "label",
        "game_title",
        "status_badge",
        "activity",
        "exposure",
        "least_stake",
        "seats",
    )
    filters = {
        "status": one_of("status", lambda: Status),
        "game": choice("game", _game_titles, equal("game")),
        "currency": choice("currency", lambda: {c: c for c in table_currencies()}, taking),
    }
    sortable_by = ("label", "game_title", "status_badge", "least_stake", "seats")
    ordering = ("name", "id")
    printed_short = "id"
    search_fields = ("name", "id")
    search_help_text = "A name or an id"

    def has_manage_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tables.manage_table")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        """A tier's tables are on its own page, and here only for a search."""
        tables = super().get_queryset(request).annotate(now=Now())
        return tables if request.GET.get("q") else tables.filter(tier_id=None)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"floor_stop": floor_switch.current()})

    def prepare(self, rows: Sequence[Table]) -> None:
        labels.labelled(rows)

    @admin.display(description="Name", ordering="name")
    def label(self, table: Table) -> str:
        return str(table)

    @admin.display(description="Game", ordering="game")
    def game_title(self, table: Table) -> str:
        return game_named(table.game).title

    @admin.display(description="Status", ordering="status")
    def status_badge(self, table: Any) -> str:
        return Glance(table, table.now).status_badge

    @admin.display(description="Now")
    def activity(self, table: Any) -> str:
        return Glance(table, table.now).activity

    @admin.display(description="Exposure")
    def exposure(self, table: Any) -> str:
        glance = Glance(table, table.now)
        return format_monies(glance.wins or {table.currency: 0}) if glance.exposure else NO_AMOUNT

    @admin.display(description="Plays from", ordering="stake")
    def least_stake(self, table: Table) -> str:
        return money(table.stake, table.currency)

    @admin.display(description="Free seats", ordering="free_seats")
    def seats(self, table: Table) -> int | str:
        return "Any number" if table.free_seats is None else table.free_seats
