"""Decorators for a view's handlers, whose signatures are their schemas.

A handler returns a record, and its return annotation describes the answer. A parameter called
`wanted` gets the query, and one called `sent` gets the body, each as the record that it names.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, get_type_hints

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import Presenter, body, query, type_presented_by
from casino.api.idempotency import respond_once
from casino.api.paging import ListView

Handler = Callable[..., Any]
V = TypeVar("V", bound=type[ListView])


def reads(summary: str, description: str | None = None) -> Callable[[Handler], Handler]:
    """For a GET."""

    def decorate(handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        filters = hints.get("wanted")

        @extend_schema(
            summary=summary,
            description=description,
            parameters=filters and schema.parameters(filters),
            responses={200: schema.record(hints["return"])},
        )
        @wraps(handler)
        def get(self: APIView, request: Request, **named: Any) -> Response:
            wanted = {"wanted": query(request, filters)} if filters else {}
            return Response(handler(self, request, **named, **wanted))

        return get

    return decorate


def changes(
    summary: str, description: str | None = None, *, status: int = 200, key_required: bool = False
) -> Callable[[Handler], Handler]:
    """For a POST. It runs in one transaction, and not at all for a retry."""

    def decorate(handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        takes = hints.get("sent")

        @extend_schema(
            summary=summary,
            description=description,
            parameters=[schema.key_parameter(required=key_required)],
            request=takes and schema.json_body(takes),
            responses={status: schema.record(hints["return"])},
        )
        @wraps(handler)
        def post(self: APIView, request: Request, **named: Any) -> Response:
            def change() -> Any:
                sent = {"sent": body(request, takes)} if takes else {}
                return handler(self, request, **named, **sent)

            return respond_once(request, change, key_required=key_required, status=status)

        return post

    return decorate


def lists(
    summary: str, presenter: Presenter, filters: Any = None, description: str | None = None
) -> Callable[[V], V]:
    """For a whole `ListView`, each of whose rows the `presenter` answers for."""
    get = extend_schema(
        summary=summary,
        description=description,
        parameters=filters and schema.parameters(filters),
        responses={200: schema.record(type_presented_by(presenter))},
    )

    def decorate(view: V) -> V:
        view.presenter = staticmethod(presenter)
        return extend_schema_view(get=get)(view)

    return decorate
