"""The page that a row of a list leads to."""

from functools import cached_property
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from casino.adminkit.pages import Page
from casino.adminkit.references import References, list_crumb, permission_to_view


class RecordPage(Page):
    """One record, for whoever may see its list. Serve it under the list's "change" name."""

    records: ClassVar[QuerySet]
    template_name = "adminkit/record.html"

    @cached_property
    def record(self) -> Any:
        return get_object_or_404(self.records, pk=self.kwargs["id"])

    @cached_property
    def refer(self) -> References:
        return References(self.request.user)

    @cached_property
    def permission_required(self) -> str:
        return permission_to_view(self.records.model)

    def get_title(self) -> str:
        return str(self.record)

    def get_breadcrumbs(self) -> list[tuple[str, str]]:
        return super().get_breadcrumbs() or [list_crumb(self.records.model)]
