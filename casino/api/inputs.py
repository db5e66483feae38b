"""Holds every request to its route's schema, so that no field or filter is passed over."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from http import HTTPStatus
from typing import Any, NamedTuple

from django.http import QueryDict
from django.urls import URLPattern, URLResolver
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import idempotency, schema
from casino.api.formats import fields_of
from casino.runtime.http import errands
from casino.runtime.http.errands import Errand
from games.core.parsing import Outline, check_fields, outline_of, unknown_field
from games.core.refusals import Malformed

Route = URLPattern | URLResolver


class Takes(NamedTuple):
    """All that one method of one route understands."""

    parameters: Sequence[str]
    body: Outline | None


def checked(routes: list[Route]) -> list[Route]:
    """The routes, each of which refuses what its `extend_schema` does not declare."""
    for route in leaves(routes):
        view: Any = route.callback
        if not issubclass(view.cls, _Checked):
            strict: Any = type(view.cls.__name__, (_Checked, view.cls), {})
            route.callback = strict.as_view(**view.initkwargs)
    return routes


def check_filters(given: Mapping[str, str], known: Sequence[str]) -> None:
    """Each must be known, and must have one value. Or the answer would be to another question."""
    for name in given:
        if name not in known:
            raise unknown_field(name, known)
        values = given.getlist(name) if isinstance(given, QueryDict) else [given[name]]
        if len(set(values)) > 1:
            detail = f"{name} is given more than once, with different values. Give one."
            raise Malformed("duplicate_field", detail, name)
        if not values[0].replace(",", "").strip():  # a list with commas can be empty too
            detail = f"{name} is empty. Give it a value, or leave it out."
            raise Malformed("unknown_field", detail, name)


@cache
def takes(view_class: type[APIView], method: str) -> Takes:
    view: Any = view_class(request=None, kwargs={})
    described = getattr(getattr(view, method), "kwargs", {}).get("schema", type(view.schema))()
    described.view, described.method = view, method.upper()
    # Of two with one name the later counts, as in the schema.
    declared = {
        one.name: one
        for one in described.get_override_parameters()
        if one.location == OpenApiParameter.QUERY
    }
    names = [name for name, one in declared.items() if not one.exclude]
    if method == "get" and (pages := getattr(view, "paginator", None)):
        names += [pages.cursor_query_param, pages.page_size_query_param]
    names += [one.parameter for one in view.authentication_classes if hasattr(one, "parameter")]
    records = schema.records_in(described.get_request_serializer())
    return Takes(names, outline_of(*records) if records else Outline({}))


class _Checked:
    # No docstring: the schema would take it for the description of every route.

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)  # type: ignore[misc]
        method = _HANDLERS.get(request.method or "")
        if method is not None and hasattr(self, method):
            view_class: Any = type(self)
            check(request, takes(view_class, method))

    def handle_exception(self: Any, error: Exception) -> Any:
        request = self.request
        if not isinstance(error, Errand) or errands.run_for(request.META, Errand):
            return super().handle_exception(error)  # type: ignore[misc]
        if "asgi.scope" in request.META:
            request.META[errands.ASKED] = error
            return Response(status=HTTPStatus.ACCEPTED)  # which the bridge does not send
        again = partial(getattr(self, request.method.lower()), request, **self.kwargs)
        try:
            return errands.see_through(error, request.META, again)
        except Exception as failure:
            return super().handle_exception(failure)  # type: ignore[misc]


def check(request: Request, known: Takes) -> None:
    try:
        if request.META.get("QUERY_STRING"):
            check_filters(request.query_params, known.parameters)
        if request.stream is not None:
            check_fields(fields_of(request), known.body)
    except Malformed:
        # A refusal would tell the sender that nothing was done, and it would send it anew.
        if not idempotency.was_carried_out(request):
            raise


_HANDLERS = {"GET": "get", "HEAD": "get"} | {
    method: method.lower() for method in ("POST", "PUT", "PATCH", "DELETE")
}


def leaves(routes: Sequence[Route]) -> Iterator[URLPattern]:
    for route in routes:
        if isinstance(route, URLResolver):
            yield from leaves(route.url_patterns)
        else:
            yield route
