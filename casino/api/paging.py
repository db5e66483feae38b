"""Lists: filtered, paged by cursor, and never counted."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import QuerySet
from msgspec import Meta, Struct
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView
from rest_framework.metadata import SimpleMetadata
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.formats import presented, query
from games.core.refusals import Malformed


class _PageSize(Struct, frozen=True):
    limit: Annotated[int, Meta(ge=1)] = 50


class Pages(CursorPagination):
    page_size = _PageSize().limit
    page_size_query_param = "limit"
    max_page_size = 200

    def get_page_size(self, request: Request) -> int:
        """DRF's own takes whatever it cannot read for the usual size."""
        return min(query(request, _PageSize).limit, self.max_page_size)

    def get_ordering(self, request: Request, queryset: QuerySet, view: Any) -> tuple[str, ...]:
        return view.ordering

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (NotFound, ValidationError, ValueError, DataError):
            detail = "That cursor is not one of ours. Follow `next` as it is."
            raise Malformed("invalid_cursor", detail, "cursor") from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return page_schema(schema)


def page_schema(results: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "required": ["results", "next"],
        "properties": {"results": results, "next": {"type": ["string", "null"]}},
    }


class WithoutSerializer(SimpleMetadata):
    """To answer OPTIONS, DRF would ask a list that also takes a POST for its serializer."""

    def determine_actions(self, request: Request, view: Any) -> dict[str, Any]:
        return {}


class ListView(GenericAPIView):
    metadata_class = WithoutSerializer
    pagination_class = Pages
    ordering: tuple[str, ...] = ("-id",)
    presenter: ClassVar[Any]  # which `routes.lists` sets

    def get(self, request: Request, **kwargs: Any) -> Response:
        rows = self.paginate_queryset(self.filter_queryset(self.get_queryset()))
        return self.get_paginated_response(self.present(rows or []))

    def present(self, rows: Sequence[Any]) -> Sequence[Any]:
        """The answer's records for one page of rows. Override it to fetch for all at once."""
        return [presented(row, self.presenter) for row in rows]
