"""Lists of records that staff read and never edit, however many rows there are."""

from functools import cached_property
from typing import Any

from django.contrib.admin import ShowFacets
from django.contrib.admin.utils import get_fields_from_path
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import CharField, Q, QuerySet, TextField
from django.http import HttpRequest
from django.shortcuts import redirect
from unfold.admin import ModelAdmin

LAST_PAGE = 1_000_000
TEXT_LOOKUPS = {"=": "iexact", "^": "istartswith"}


class InfinitePaginator(Paginator):
    """Looks one row past the page instead of counting. Unfold hides totals by this class name."""

    template_name = "kit/pagination.html"

    def __init__(self, rows: QuerySet, per_page: int, page_number: int) -> None:
        super().__init__(rows, per_page)
        self.rows = rows
        self.skipped = (page_number - 1) * per_page

    @cached_property
    def count(self) -> int:
        keys = self.rows.values_list("pk")
        return self.skipped + len(keys[self.skipped : self.skipped + self.per_page + 1])


def _filtered_name(list_filter: Any) -> str:
    if isinstance(list_filter, tuple):
        return list_filter[0]
    return getattr(list_filter, "parameter_name", list_filter)


class ReadOnlyAdmin(ModelAdmin):
    """Changes are made by pages that call the product's functions, never by saving a row."""

    actions: Any = None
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
        return super().changelist_view(request, extra_context)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Only the filters on offer. Django would let a hidden column be read by guessing at it."""
        offered = {self.date_hierarchy, *map(_filtered_name, self.get_list_filter(request))}
        return lookup in offered or lookup.rpartition("__")[0] in offered

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet, per_page: int, *args: Any, **kwargs: Any
    ) -> Paginator:
        try:
            page_number = int(request.GET.get(PAGE_VAR, 1))
        except ValueError:
            page_number = 1
        return InfinitePaginator(queryset, per_page, min(max(page_number, 1), LAST_PAGE))

    def get_list_select_related(self, request: HttpRequest) -> Any:
        """Django alone would fetch a nullable foreign key once per row."""
        shown = self.get_list_display(request)
        keys = [f.name for f in self.model._meta.fields if f.is_relation and f.name in shown]
        return [*keys, *(self.list_select_related or ())]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        term = search_term.strip()
        if not term:
            return queryset, False
        matches = Q(pk__in=[])
        for name in self.get_search_fields(request):
            matches |= self._match(name, term)
        return queryset.filter(matches), False

    def _match(self, name: str, term: str) -> Q:
        """Ids and numbers are compared as what they are, so that their index is used."""
        path = name.lstrip("=^").removesuffix("__exact")
        field: Any = get_fields_from_path(self.model, path)[-1]
        if isinstance(field, CharField | TextField):
            exact = name.endswith("__exact")
            lookup = "exact" if exact else TEXT_LOOKUPS.get(name[0], "icontains")
            return Q(**{f"{path}__{lookup}": term})
        try:
            return Q(**{path: field.to_python(term)})
        except ValidationError:
            return Q()
