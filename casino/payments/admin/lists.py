from django.db.models import QuerySet
from django.http import HttpRequest

from casino.adminkit.lists import RecordAdmin
from casino.payments import providers


class ReferenceAdmin(RecordAdmin):
    """A list whose search also takes a provider's reference."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        found, _ = super().get_search_results(request, queryset, search_term)
        if term := search_term.strip():
            found |= queryset.filter(providers.in_any_case(term))
        return found, False
