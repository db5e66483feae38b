"""A POST of JSON with a token, read without Django's handler, which costs more than a wager does.

Django's middleware and DRF still say which requests are plain, and which headers their answers
get. They are asked once for each kind of sender, and not for each request.
"""

import io
from functools import cached_property, lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from rest_framework.exceptions import NotAcceptable
from rest_framework.views import APIView

from casino.api.formats import JsonParser, JsonRenderer
from casino.runtime.http import request_ids
from casino.runtime.http.bridge import Answer, Headers, Message, encoded, environ_of

# These look only at the headers below, and only redirect or add to the answer's.
_HEADER_MIDDLEWARE = {
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
}
_SENDERS_HEADERS = (b"host", b"origin", b"x-forwarded-proto", b"accept", b"content-type")
_LONGEST_SENDERS_HEADERS = 1024
# These leave a route of the API alone, or their work is done here.
_OTHER_MIDDLEWARE = {
    "casino.runtime.http.request_ids.RequestIdMiddleware",
    "casino.runtime.http.outages.OutageMiddleware",
    "casino.operations.health.LivenessMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "casino.api.middleware.Sessions",
    "casino.api.middleware.Authentication",
    "casino.api.middleware.Messages",
}
_REQUEST_ID = request_ids.HEADER.lower().encode()


class _Headers(dict[bytes, bytes]):
    def get(self, name: Any, default: Any = None) -> Any:
        value = super().get(name.lower().encode())
        return default if value is None else value.decode("latin1")


class PlainRequest:
    """As much of DRF's request as a view's checks read."""

    method = "POST"
    user: Any
    auth: Any

    def __init__(self, path: str, headers: _Headers, body: bytes, answer_headers: Headers) -> None:
        self.path, self.headers, self.stream = path, headers, body or None
        self.META: dict[str, Any] = {}
        self.id = request_ids.id_for(headers.get(request_ids.HEADER, ""))
        self._answer_headers = answer_headers

    @cached_property
    def data(self) -> Any:
        return JsonParser().parse(io.BytesIO(self.stream)) if self.stream else {}

    def answer(self, status: int, body: bytes, headers: Headers) -> Answer:
        own = [(_REQUEST_ID, self.id.encode()), (b"content-length", b"%d" % len(body))]
        return Answer(status, [*self._answer_headers, *own, *headers], body)

    def refusal(self, view: APIView, error: Exception) -> Answer:
        """As the view itself would answer."""
        token = request_ids.current_request_id.set(self.id)
        try:
            raise error  # the log reads the error that is being handled
        except Exception:
            response = view.handle_exception(error)
        finally:
            request_ids.current_request_id.reset(token)
        del response["Content-Type"]
        body = JsonRenderer().render(response.data)
        return self.answer(response.status_code, body, encoded(response.items()))


def plain_request(view: Any, scope: Message, body: bytes) -> PlainRequest | None:
    """None for one that needs all of Django."""
    given: dict[bytes, bytes] = dict(scope["headers"])
    if scope["query_string"] or len(given) < len(scope["headers"]):
        return None
    sender = tuple(map(given.get, _SENDERS_HEADERS))
    size = sum(map(len, filter(None, sender)))
    if size > _LONGEST_SENDERS_HEADERS or not given.get(b"authorization"):
        return None
    answer_headers = headers_for(view, scope.get("scheme", "http"), sender)
    if answer_headers is None:
        return None
    request = PlainRequest(scope["path"], _Headers(given), body, answer_headers)
    request.META["asgi.scope"] = scope
    return request


@lru_cache(maxsize=1024)
def headers_for(
    view: type[APIView], scheme: str, sender: tuple[bytes | None, ...]
) -> Headers | None:
    """Those of any answer to that sender. None if Django would not let it through to the view."""
    # Middleware of an operator's own may be a control, so nothing goes round it.
    if settings.DEBUG or not set(settings.MIDDLEWARE) <= _HEADER_MIDDLEWARE | _OTHER_MIDDLEWARE:
        return None
    given = [pair for pair in zip(_SENDERS_HEADERS, sender, strict=True) if pair[1] is not None]
    scope = {"method": "POST", "path": "/api/v1/", "query_string": b"", "http_version": "1.1"}
    request = WSGIRequest(environ_of(scope | {"scheme": scheme, "headers": given}, b""))
    reached = HttpResponse(content_type=JsonRenderer.media_type)

    def negotiate(request: HttpRequest) -> HttpResponse:
        probe: Any = view(format_kwarg=None)
        wrapped = probe.initialize_request(request)
        probe.perform_content_negotiation(wrapped)
        if not wrapped.negotiator.select_parser(wrapped, wrapped.parsers):
            raise NotAcceptable
        for name, value in probe.default_response_headers.items():
            reached[name] = value
        return reached

    chain = negotiate
    for name in reversed(settings.MIDDLEWARE):
        chain = import_string(name)(chain) if name in _HEADER_MIDDLEWARE else chain
    try:
        if b"host" not in dict(given) or chain(request) is not reached:
            return None
    except (DisallowedHost, NotAcceptable):
        return None
    del reached["Content-Length"]
    return encoded(reached.items())
