"""A table's page: live, or as the table stood at a version or a time."""

from http import HTTPStatus
from typing import Any

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from casino import days
from casino.adminkit.pages import admin_page, show_rejection
from casino.adminkit.references import References
from casino.adminkit.rule_fields import settings_of
from casino.staff.models import StaffLog
from casino.tables import moments
from casino.tables.actors import actor_for
from casino.tables.admin import links
from casino.tables.admin.controls import CONTROLS
from casino.tables.admin.crosslinks import play_links
from casino.tables.admin.glance import Glance
from casino.tables.admin.pages import TABLES, LiveTablePage, OneTablePage
from casino.tables.admin.setup import house_edges
from casino.tables.models import Event
from games.core.refusals import Rejection
from games.core.story import in_words

RECENT = 8


class WhenForm(forms.Form):
    version = forms.IntegerField(min_value=1, required=False)
    at = forms.DateTimeField(required=False)


@admin_page("tables/table/<uuid:id>/change/", name="tables_table_change")
class TablePage(LiveTablePage):
    permission_required = "tables.view_table"
    template_name = "tables/table.html"
    live_template = "tables/table_live.html"
    parent = TABLES

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.GET.keys() & WhenForm.base_fields.keys():
            return PastPage.as_view()(request, *args, **kwargs)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        user, table, game = self.request.user, self.glance.table, self.glance.game
        legal = self.glance.legal_actions(actor_for(user))
        changes = StaffLog.objects.filter(subject_type="table", subject_id=str(table.id))
        return context | {
            **_drawn(self.glance, context["board"]),
            "controls": [(c, c.url([table.id])) for c in CONTROLS if c.command.action in legal],
            "links": links.table_links(user, table),
            "edges": house_edges(game, table.state.rules),
            "deals": table.deals.defer("cards", "rules").order_by("-id")[:RECENT],
            "changes": changes.select_related("actor").order_by("-at", "-id")[:RECENT],
            "version": table.version,
        }


class PastPage(OneTablePage):
    permission_required = "tables.view_table"
    template_name = "tables/past.html"
    title = "As it was"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = WhenForm(request.GET)
        with timezone.override(days.zone()):
            form.full_clean()
        if form.is_valid():
            try:
                moment = moments.find(self.table, moments.When(**form.cleaned_data))
                return self.render_to_response(self.get_context_data(**self.showing(moment)))
            except Rejection as rejection:
                show_rejection(form, rejection)
        problems = [text for texts in form.errors.values() for text in texts]
        shown = self.get_context_data(table=self.table, version=self.table.version)
        return self.render_to_response(
            shown | {"problems": problems}, status=HTTPStatus.BAD_REQUEST
        )

    def showing(self, moment: moments.Moment) -> dict[str, Any]:
        viewer, refer = actor_for(self.request.user), References(self.request.user)
        glance, event = Glance.back(self.table, moment), moment.event
        board = glance.view(viewer)
        return {
            **_drawn(glance, board),
            "glance": glance,
            "table": glance.table,
            "board": board,
            "hands": moment.hands(viewer),
            "version": event.version,
            "event": refer.to(Event, event.id, in_words(event.type)),
            "event_at": event.at,
            "play": play_links(refer, glance.summary.deal_id, glance.summary.match_id),
        }


def _drawn(glance: Glance, board: msgspec.Struct) -> dict[str, Any]:
    """`board_facts` are for a game that has drawn no board of its own."""
    fields = msgspec.structs.asdict(board).items()
    return {
        "board_templates": [f"floor/boards/{glance.game.name}.html", "floor/boards/any_game.html"],
        "board_facts": [(in_words(name), v) for name, v in fields if isinstance(v, str | int)],
        "settings": _settings(glance, getattr(board, "rules", glance.table.state.rules)),
    }


def _settings(glance: Glance, in_force: Any) -> list[tuple[str, str, str | None]]:
    """Each setting's label, its value in force, and its next value if that differs."""
    table, rows = glance.table, []
    for setting in settings_of(glance.game.rules_type):
        now, coming = (
            setting.shown(getattr(rules, setting.name), table.currency)
            for rules in (in_force, table.state.rules)
        )
        rows.append((setting.label, now, None if coming == now else coming))
    return rows
