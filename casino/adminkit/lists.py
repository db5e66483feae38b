"""Lists of records that staff read and never edit, however many rows there are."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from http import HTTPStatus
from operator import or_
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.admin import ShowFacets
from django.contrib.admin.utils import get_fields_from_path
from django.contrib.admin.views.main import ORDER_VAR, PAGE_VAR, SEARCH_VAR
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import CharField, Model, Q, QuerySet, TextField, UUIDField
from django.http import HttpRequest
from django.shortcuts import redirect
from unfold.admin import ModelAdmin
from unfold.views import ChangeList

from casino.adminkit.filters import Filter
from casino.adminkit.names import as_uuid, names_of
from casino.adminkit.quotes import Quote
from casino.adminkit.references import References
from casino.adminkit.templatetags.kit import moment, zoned
from casino.usernames import FoldedName

LAST_PAGE = 1_000_000
# Django's own: the page, the search, the order, the mark of a bad page, and "show all".
_LIST_PARAMETERS = {"p", "q", "o", "e", "all"}
TEXT_LOOKUPS = {"=": "iexact", "^": "istartswith"}


def page_asked_for(request: HttpRequest, parameter: str = PAGE_VAR) -> int:
    try:
        return min(max(int(request.GET.get(parameter, 1)), 1), LAST_PAGE)
    except ValueError:
        return 1


class InfinitePaginator(Paginator):
    """Looks one row past the page instead of counting. Unfold hides totals by this class name."""

    template_name = "adminkit/pagination.html"

    def __init__(self, rows: QuerySet, per_page: int, page_number: int) -> None:
        super().__init__(rows, per_page)
        self.rows = rows
        self.skipped = (page_number - 1) * per_page

    @cached_property
    def count(self) -> int:
        keys = self.rows.values_list("pk")
        return self.skipped + len(keys[self.skipped : self.skipped + self.per_page + 1])


class RecordList(ChangeList):
    """Django would filter by any column named in the address, and so tell what a hand holds.

    Here the address reaches the database only through the admin's own `filters`.
    """

    model_admin: "RecordAdmin"

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        self.request = request
        # Django's own addresses spell "status" as "status__exact".
        self._asked = {name.removesuffix("__exact"): text for name, text in request.GET.items()}
        super().__init__(request, *args, **kwargs)

    @property
    def misunderstood(self) -> list[str]:
        """A sentence for each parameter of the address that the list cannot obey."""
        known, values = self.model_admin.filters.keys() | _LIST_PARAMETERS, defaultdict(set)
        for name, texts in self.request.GET.lists():
            values[name.removesuffix("__exact")].update(texts)
        if not self.search_fields and any(values.get(SEARCH_VAR, ())):
            known.remove(SEARCH_VAR)
        return [
            f"This list cannot be filtered by “{name}”{' twice' if name in known else ''}."
            for name, texts in sorted(values.items())
            if name not in known or len(texts) > 1
        ]

    @cached_property
    def filter_form(self) -> forms.Form:
        filters = self.model_admin.filters
        fields = {name: one.field for name, one in filters.items()}
        form = type("Filters", (forms.Form,), fields)(self._asked, auto_id="filter_%s")
        for sentence in self.misunderstood:
            form.add_error(None, sentence)
        return form

    def offered(self) -> list[forms.BoundField]:
        """A filter whose only choice is "any" is left out."""
        shown = self.filter_form.visible_fields()
        return [one for one in shown if len(list(getattr(one.field, "choices", ()))) != 1]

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

    def get_ordering_field(self, field_name: Any) -> Any:
        sortable = field_name in self.model_admin.sortable_by
        return super().get_ordering_field(field_name) if sortable else None

    def get_ordering(self, request: HttpRequest, queryset: QuerySet) -> list[Any]:
        if self.model_admin.sortable_by and self.params.get(ORDER_VAR):
            return super().get_ordering(request, queryset)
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


class RecordAdmin(ModelAdmin):
    """Changes are made by pages that call the product's functions, never by saving a row.

    The first filter that is on decides the order. A column is `sortable_by` only if an index
    serves it, or the rows are few.
    """

    filters: ClassVar[Mapping[str, Filter]] = {}
    # The field whose ids pages print by their last characters alone. Index its `Brief`.
    printed_short = ""
    unread: tuple[str, ...] = ()
    sortable_by: tuple[str, ...] = ()

    actions: Any = None
    change_list_template = "adminkit/list.html"
    list_disable_select_all = True
    list_max_show_all = 0
    list_per_page = 50
    show_facets = ShowFacets.NEVER
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # PostgreSQL cannot compare text that holds a NUL.
        if "%00" in request.get_full_path():
            return redirect(request.get_full_path().replace("%00", ""))
        response: Any = super().changelist_view(request, extra_context)
        shown = (getattr(response, "context_data", None) or {}).get("cl")
        if isinstance(shown, RecordList) and shown.misunderstood:
            response.status_code = HTTPStatus.BAD_REQUEST
        return response

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return RecordList

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).defer(*self.unread)

    def get_urls(self) -> list[Any]:
        """Only the list. Django's own form would print every column: a RecordPage has its name."""
        return [url for url in super().get_urls() if str(url.name).endswith("_changelist")]

    def get_preserved_filters(self, request: HttpRequest) -> str:
        return ""

    def prepare(self, rows: Sequence[Any]) -> None:
        """Fetches, for a whole page at once, what its columns need beyond joins."""

    def name(self, model: type[Model], id: object) -> str:
        """What to call the record that the list is kept to: a person by name, others by id."""
        return names_of(filter(as_uuid, [id])).get(str(id), str(id))

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet, per_page: int, *args: Any, **kwargs: Any
    ) -> Paginator:
        return InfinitePaginator(queryset, per_page, page_asked_for(request))

    def get_list_select_related(self, request: HttpRequest) -> Any:
        """Django alone would fetch a nullable foreign key once per row."""
        shown = self.get_list_display(request)
        keys = [f.name for f in self.model._meta.fields if f.is_relation and f.name in shown]
        return [*keys, *(self.list_select_related or ())]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        if not (quote := Quote(search_term)).text:
            return queryset, False
        return queryset.filter(self.matching(quote)), False

    def matching(self, quote: Quote) -> Q:
        """The rows that the search box finds."""
        return reduce(or_, (self._match(name, quote) for name in self.search_fields), Q(pk__in=[]))

    def _match(self, name: str, quote: Quote) -> Q:
        """Ids and numbers are compared as what they are, so that their index is used."""
        path, term = name.lstrip("=^").removesuffix("__exact"), quote.text
        field: Any = get_fields_from_path(self.model, path)[-1]
        if isinstance(field, UUIDField):
            return Q(**{f"{path}__in": quote.ids})
        if isinstance(field, CharField | TextField):
            exact = name.endswith("__exact")
            lookup = "exact" if exact else TEXT_LOOKUPS.get(name[0], "icontains")
            if isinstance(field, FoldedName):  # which has no case
                lookup = lookup.removeprefix("i")
            elif exact:  # such as an owner, which is an id kept as text
                return Q(**{f"{path}__in": [term, *map(str, quote.ids)]})
            return Q(**{f"{path}__{lookup}": term})
        try:
            return Q(**{path: field.to_python(term)})
        except ValidationError:
            return Q()


def column(title: str, value: Callable[[Any], object]) -> Any:
    """A list column that cannot be sorted by, since only some orders have an index."""

    def cell(row: Any) -> object:
        return value(row)

    cell.__name__ = title.lower().replace(" ", "_")
    return admin.display(description=title)(cell)


def time_column(title: str, field: str) -> Any:
    cell = column(title, lambda row: moment(getattr(row, field)))
    return admin.display(description=zoned(title))(cell)
