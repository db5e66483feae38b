"""An id for each request, sent back as X-Request-ID and put on every line that it logs."""

import logging
import re
import time
from collections.abc import Callable
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponseBase

from ledger.identifiers import random_bytes

HEADER = "X-Request-ID"
META_KEY = "casino.request_id"
ACCEPTABLE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")

current_request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
logger = logging.getLogger("casino.requests")


def id_for(offered: str) -> str:
    """The id that a proxy or client sent, if it is harmless, so that logs can be joined."""
    return offered if ACCEPTABLE_ID.fullmatch(offered) else random_bytes(16).hex()


def log_answer(request_id: str, request_line: str, status: int, seconds: float) -> None:
    if logger.isEnabledFor(logging.INFO):
        facts = {"status_code": status, "duration_ms": round(seconds * 1000, 1)}
        logger.info("%s", request_line, extra=facts | {"request_id": request_id})


class RequestIdMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.META[META_KEY] = request_id = id_for(request.META.get("HTTP_X_REQUEST_ID", ""))
        token = current_request_id.set(request_id)
        started = time.perf_counter()
        try:
            response = self.get_response(request)
            response[HEADER] = request_id
            seconds = time.perf_counter() - started
            log_answer(
                request_id, f"{request.method} {request.path}", response.status_code, seconds
            )
            return response
        finally:
            current_request_id.reset(token)
