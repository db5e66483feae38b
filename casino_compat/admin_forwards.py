"""The forwards for the admin's released classes and functions. They need Django to be set up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.views import ChangeList

from casino.adminkit import records, references
from casino.adminkit.lists import RecordAdmin
from casino.adminkit.names import as_uuid
from casino.adminkit.values import Terms, Values
from casino.players.admin.listing import PlayerAdmin
from casino.players.models import Player
from casino.staff import subjects
from casino.staff.admin.changes import Change, changes_of
from casino.staff.admin.log import StaffLogAdmin
from casino.staff.models import Approval, StaffLog
from casino.tables.admin.crosslinks import play_links
from casino.tables.models import Table
from casino.tables.subjects import terms_of


class ReadOnlyAdmin(RecordAdmin):
    """With Django's own `list_filter` and sorting."""

    change_list_template = None  # type: ignore[assignment]
    keeps_djangos_routes = True
    sortable_by = None  # type: ignore[assignment]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ChangeList

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        named = (one[0] if isinstance(one, tuple) else one for one in self.get_list_filter(request))
        offered = {self.date_hierarchy, *(getattr(one, "parameter_name", one) for one in named)}
        return lookup in offered or lookup.rpartition("__")[0] in offered


class _Declared(admin.SimpleListFilter):
    declared: Any

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(self.declared.field.choices)[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        offered = self.value() in dict(self.lookup_choices)
        return queryset.filter(self.declared.condition(self.value())) if offered else queryset


class StandingFilter(_Declared):
    title = parameter_name = "status"
    declared = PlayerAdmin.filters["status"]


class SubjectFilter(_Declared):
    title, parameter_name = "subject", "about"
    declared = StaffLogAdmin.filters["about"]


class References(references.References):
    def player(self, id: object, name: str) -> str:
        return self.to(Player, id, name)

    def table(self, table: Table) -> str:
        return self.record(table)

    def play(self, deal_id: object, match_id: object) -> list[tuple[str, str]]:
        return play_links(self, deal_id, match_id)


class RecordPage(records.RecordPage):
    @cached_property
    def refer(self) -> References:
        return References(self.request.user)


def record_url(user: Any, model: str, record_id: object) -> str:
    return References(user).url(apps.get_model(model), record_id)


def record_link(user: Any, model: str, record_id: object, text: object) -> str:
    linked = record_url(user, model, record_id)
    return References(user).to(apps.get_model(model), record_id, text) if linked else str(text)


class LabelledValues:
    def __init__(self, data: Any, table: Table, refer: References, page: int = 1) -> None:
        values = Values(terms_of(table), refer, page)
        self.html = values.html(data)
        self.more = values.more


def changes_in(entry: StaffLog, table: Table | None, viewer: Any) -> list[Change]:
    return changes_of(entry, terms_of(table) if table else Terms(), References(viewer))


@dataclass(frozen=True)
class Subject:
    link: str
    table: Table | None


def subjects_of(rows: Sequence[StaffLog | Approval], viewer: Any) -> list[Subject]:
    ids = [as_uuid(row.subject_id) for row in rows]
    tables = Table.objects.defer("snapshot").in_bulk(list(filter(None, ids)))
    found = subjects.about(rows, References(viewer))
    return [Subject(one.link, tables.get(id)) for one, id in zip(found, ids, strict=True)]
