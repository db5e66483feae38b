"""What the pages that show or command a table have in common."""

from functools import cached_property
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from casino.adminkit.forms import ReasonField
from casino.adminkit.pages import FormPage, Page, Parent
from casino.adminkit.references import page_url
from casino.players.protection import floor_switch
from casino.tables import labels
from casino.tables.actors import actor_for
from casino.tables.admin.glance import Glance
from casino.tables.models import Table
from games.core.actors import Actor
from ledger import clock

REVISION_HEADER = "X-Revision"
TABLES = Parent("Tables", "tables_table_changelist")
PUBLIC_REASON = "Players can read this, in the table's log. The staff log keeps it with your name."


def reason_fields(*, required: bool = True) -> dict[str, forms.Field]:
    """For a Management command."""
    return {
        "reason": ReasonField(
            label="Reason, shown to players", required=required, help_text=PUBLIC_REASON
        ),
        "note": ReasonField(
            label="Note for staff",
            required=False,
            help_text="Kept in the staff log alone. Players never see it.",
        ),
    }


def table_crumb(table: Table) -> tuple[str, str]:
    return str(table), page_url(Table, table.id)


class CommandPage(FormPage):
    permission_required = "tables.manage_table"
    parent = TABLES

    @cached_property
    def actor(self) -> Actor:
        return actor_for(self.request.user)


class OneTablePage(Page):
    @cached_property
    def table(self) -> Table:
        return labels.labelled([get_object_or_404(Table, id=self.kwargs["id"])])[0]

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return [TABLES.crumb, table_crumb(self.table)]


class LivePage(Page):
    """floor/live.js asks again every second, and gets the live parts if anything has changed."""

    template_name = "tables/live_page.html"
    live_template: str

    def revision(self) -> str:
        """Changes whenever `live_template` would."""
        raise NotImplementedError

    @cached_property
    def page_revision(self) -> str:
        """With the header's parts: the title, and the warning that new play is stopped."""
        shown = (self.revision(), self.get_title(), bool(floor_switch.current()))
        return sha256(repr(shown).encode()).hexdigest()

    def get_template_names(self) -> list[str]:
        live = REVISION_HEADER in self.request.headers
        return ["tables/live_parts.html"] if live else super().get_template_names()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Read before what it stands for, so that a change in between is drawn next time.
        if self.page_revision == request.headers.get(REVISION_HEADER):
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return super().get(request, *args, **kwargs)


class LiveTablePage(LivePage):
    @cached_property
    def glance(self) -> Glance:
        [table] = labels.labelled([self.get_table()])
        return Glance(table, clock.now())

    def get_table(self) -> Table:
        return get_object_or_404(Table, id=self.kwargs["id"])

    def get_title(self) -> str:
        return str(self.glance.table)

    def revision(self) -> str:
        return f"{self.glance.table.version}:{self.glance.table.deadline_failures}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        table = self.glance.table
        board = self.glance.view(actor_for(self.request.user))
        return super().get_context_data(glance=self.glance, table=table, board=board, **kwargs)
