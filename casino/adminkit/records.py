"""What the lists and pages of play and of the ledger share."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from unfold.views import ChangeList

from casino.adminkit.lists import ReadOnlyAdmin
from casino.adminkit.pages import Page
from casino.players.models import Player
from casino.tables.admin.filters import Filter
from casino.tables.admin.references import References, list_url
from casino.tables.stories import names_of

# Django's own: the page, the search, the order (which is ignored), and the mark of a bad page.
LIST_PARAMETERS = {"p", "q", "o", "e"}


class RecordList(ChangeList):
    """Django would filter by any column named in the address, and so tell what a hand holds.

    Here the address reaches the database only through the admin's own `filters`.
    """

    model_admin: "RecordAdmin"

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        self.request = request
        super().__init__(request, *args, **kwargs)

    @cached_property
    def filter_form(self) -> forms.Form:
        filters = self.model_admin.filters
        fields = {name: one.field for name, one in filters.items()}
        form = type("Filters", (forms.Form,), fields)(self.request.GET, auto_id="filter_%s")
        for name in sorted(set(self.request.GET) - set(filters) - LIST_PARAMETERS):
            form.add_error(None, f"This list cannot be filtered by “{name}”.")
        return form

    @cached_property
    def chosen(self) -> list[tuple[Filter, Any]]:
        values = self.filter_form.cleaned_data if self.filter_form.is_valid() else {}
        return [(self.model_admin.filters[name], value) for name, value in values.items() if value]

    def subjects(self) -> list[tuple[str, str]]:
        """The way back to each record that the list is kept to."""
        refer = References(self.request.user)
        return [
            (str(model._meta.verbose_name), refer.to(model, id, self.model_admin.name(model, id)))
            for one, id in self.chosen
            if (model := one.subject)
        ]

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        return {}

    def get_ordering(self, request: HttpRequest, queryset: QuerySet) -> list[Any]:
        ordering = next((one.ordering for one, _ in self.chosen if one.ordering), ())
        return list(dict.fromkeys((*(ordering or self.model_admin.ordering or ()), "-pk")))

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet:
        rows = super().get_queryset(request, exclude_parameters)
        if not self.filter_form.is_valid():
            return rows.none()
        return rows.filter(*(one.condition(value) for one, value in self.chosen))

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.model_admin.prepare(list(self.result_list))


class RecordAdmin(ReadOnlyAdmin):
    """A list whose rows lead to a RecordPage. The first filter that is on decides the order."""

    filters: ClassVar[Mapping[str, Filter]] = {}
    unread: tuple[str, ...] = ()
    change_list_template = "disputes/list.html"
    list_before_template = "disputes/filters.html"
    sortable_by = ()

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return RecordList

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).defer(*self.unread)

    def get_urls(self) -> list[Any]:
        """Django's own form would print every column, so its name leads to the RecordPage."""
        return [url for url in super().get_urls() if str(url.name).endswith("_changelist")]

    def get_preserved_filters(self, request: HttpRequest) -> str:
        return ""

    def prepare(self, rows: Sequence[Any]) -> None:
        """Fetches, for a whole page at once, what its columns need beyond joins."""

    def name(self, model: type[Model], id: object) -> str:
        return names_of([id]).get(str(id), str(id)) if model is Player else str(id)


class RecordPage(Page):
    """One record, for whoever may see its list. Serve it under the list's "change" name."""

    records: ClassVar[QuerySet]
    template_name = "disputes/record.html"

    @cached_property
    def record(self) -> Any:
        return get_object_or_404(self.records, pk=self.kwargs["id"])

    @cached_property
    def refer(self) -> References:
        return References(self.request.user)

    def has_permission(self) -> bool:
        return self.refer.may_view(self.records.model)

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        model = self.records.model
        return [(model._meta.verbose_name_plural.capitalize(), list_url(model))]


def column(title: str, value: Callable[[Any], object]) -> Any:
    """A list column that cannot be sorted by, since only some orders have an index."""

    def cell(row: Any) -> object:
        return value(row)

    cell.__name__ = title.lower().replace(" ", "_")
    return admin.display(description=title)(cell)
