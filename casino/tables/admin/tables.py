"""The list of tables, and each table's live page."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.adminkit.filters import choice, equal, one_of
from casino.adminkit.lists import RecordAdmin
from casino.adminkit.pages import admin_page
from casino.adminkit.rule_fields import settings_of
from casino.adminkit.templatetags.kit import NO_AMOUNT, money
from casino.players.protection import floor_switch
from casino.staff.models import StaffLog
from casino.tables import labels
from casino.tables.actors import actor_for
from casino.tables.admin import links
from casino.tables.admin.controls import CONTROLS, Control
from casino.tables.admin.glance import Glance
from casino.tables.admin.pages import LiveTablePage, tables_crumb
from casino.tables.admin.setup import house_edges
from casino.tables.models import Table
from casino.tables.player_page import table_currencies
from casino.tables.registry import all_games, game_named
from games.core.story import in_words
from games.core.table import Status

RECENT = 8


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
        "currency": choice(
            "currency", lambda: {c: c for c in table_currencies()}, equal("currency")
        ),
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
        exposure = Glance(table, table.now).exposure
        return money(exposure.wins, table.currency) if exposure else NO_AMOUNT

    @admin.display(description="Plays from", ordering="stake")
    def least_stake(self, table: Table) -> str:
        return money(table.stake, table.currency)

    @admin.display(description="Free seats", ordering="free_seats")
    def seats(self, table: Table) -> int | str:
        return "Any number" if table.free_seats is None else table.free_seats


@admin_page("tables/table/<uuid:id>/change/", name="tables_table_change")
class TablePage(LiveTablePage):
    permission_required = "tables.view_table"
    live_template = "tables/table_live.html"

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [tables_crumb()]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        user, table, game = self.request.user, self.glance.table, self.glance.game
        legal = self.glance.legal_actions(actor_for(user))
        changes = StaffLog.objects.filter(subject_type="table", subject_id=str(table.id))
        return context | {
            "board_templates": [f"floor/boards/{game.name}.html", "floor/boards/any_game.html"],
            "board_facts": _plain_facts(context["board"]),
            "controls": [(c, c.url([table.id])) for c in CONTROLS if c.command.action in legal],
            "links": links.table_links(user, table),
            "settings": self._settings(getattr(context["board"], "rules", table.state.rules)),
            "edges": house_edges(game, table.state.rules),
            "deals": table.deals.defer("cards", "rules").order_by("-id")[:RECENT],
            "changes": changes.select_related("actor").order_by("-at", "-id")[:RECENT],
        }

    def _settings(self, in_force: Any) -> list[tuple[str, str, str | None]]:
        """Each setting's label, its value in force, and its next value if that differs."""
        table, rows = self.glance.table, []
        for setting in settings_of(self.glance.game.rules_type):
            now, coming = (
                setting.shown(getattr(rules, setting.name), table.currency)
                for rules in (in_force, table.state.rules)
            )
            rows.append((setting.label, now, None if coming == now else coming))
        return rows


def _plain_facts(view: msgspec.Struct) -> list[tuple[str, Any]]:
    """For a game that has drawn no board of its own."""
    fields = msgspec.structs.asdict(view).items()
    return [(in_words(name), v) for name, v in fields if isinstance(v, str | int)]
