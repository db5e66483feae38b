"""Every failure of a route has one shape, and a stable code."""

from typing import Any, Literal

from django.core.exceptions import TooManyFieldsSent
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from drf_standardized_errors import handler
from msgspec import Struct, to_builtins
from rest_framework import exceptions
from rest_framework.response import Response

from casino.api.idempotency import KeyReused
from casino.runtime.http import outages
from casino.runtime.http.bridge import OVERLOADED
from casino.runtime.http.queueing import Overloaded
from games.core.refusals import Forbidden, Malformed, Missing, Refused, Rejection
from ledger.failures import Failure

STATUSES = {Malformed: 400, Forbidden: 403, Missing: 404, Refused: 409, KeyReused: 422}


class Problem(Struct, frozen=True, omit_defaults=True):
    """`figures` are the facts in `detail`, by name. Money there is `{amount, currency}`."""

    code: str
    detail: str
    attr: str | None
    figures: dict[str, Any] = {}


class Error(Struct, frozen=True):
    """`code` is stable. `detail` is for people, and `attr` names the field at fault."""

    type: Literal["validation_error", "client_error", "server_error"]
    errors: list[Problem]


class DatabaseUnavailable(exceptions.APIException):
    status_code = 503
    default_code = "database_unavailable"
    default_detail = "The database cannot be reached. Try again with the same Idempotency-Key."
    wait = 1


class _Overloaded(DatabaseUnavailable):
    default_code = "overloaded"
    default_detail = OVERLOADED


class ExceptionHandler(handler.ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if isinstance(exc, Overloaded):
            return _Overloaded()
        if failure := outages.note(exc):
            return DatabaseUnavailable() if failure is Failure.OUTAGE else _Overloaded()
        if isinstance(exc, TooManyFieldsSent):
            return exceptions.ParseError("The query has too many parameters.")
        request: Any = self.context["request"]
        if isinstance(exc, DataError) and "\0" in request.path:
            return exceptions.NotFound()  # PostgreSQL holds no NUL, and cannot even look for one
        if not isinstance(exc, Rejection):
            return super().convert_known_exceptions(exc)
        error_type = (
            exceptions.ValidationError if isinstance(exc, Malformed) else exceptions.APIException
        )
        error = error_type({exc.attr: exc.detail} if exc.attr else exc.detail, exc.code)
        error.status_code = next(code for kind, code in STATUSES.items() if isinstance(exc, kind))
        return error

    def format_exception(self, exc: exceptions.APIException) -> dict[str, Any]:
        error = super().format_exception(exc)
        rejection = self.exc if isinstance(self.exc, Rejection) else self.exc.__cause__
        if isinstance(rejection, Rejection) and rejection.figures:
            error["errors"][0]["figures"] = to_builtins(rejection.figures)
        return error

    def report_exception(self, exc: exceptions.APIException, response: Response) -> None:
        if not isinstance(exc, DatabaseUnavailable):  # no traceback: it fails every request
            super().report_exception(exc, response)

    def set_rollback(self) -> None:
        """No request is atomic as a whole: each change has rolled itself back by now."""


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """DRF never hears of an address that matches no route."""
    if not request.path.startswith("/api/"):
        return defaults.page_not_found(request, exception)
    problem = Problem("not_found", "There is no such route, or the id in it is malformed.", None)
    return JsonResponse(to_builtins(Error("client_error", [problem])), status=404)
