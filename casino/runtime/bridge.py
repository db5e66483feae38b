"""Runs Django's WSGI application under ASGI, which is faster than Django's own ASGI handler."""

import json
import string
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import quote

from a2wsgi import WSGIMiddleware

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

MAX_BODY_BYTES = 10 * 1024 * 1024
FRAMING_HEADERS = {b"content-length", b"transfer-encoding"}


class WsgiBridge:
    """Reads a request whole before giving it a thread.

    So a slow client holds no thread, and a chunked body, which Django would take for an empty
    one, arrives with its length.
    """

    def __init__(self, application: Any, *, threads: int) -> None:
        self.threaded: Any = WSGIMiddleware(application, workers=threads)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.threaded(scope, receive, send)
        body = bytearray()
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            if len(body) > MAX_BODY_BYTES:
                return await _refuse_as_too_large(send)
            if not message.get("more_body"):
                break

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        return await self.threaded(_fit_for_wsgi(scope, len(body)), replay, send)


def _fit_for_wsgi(scope: Message, body_bytes: int) -> Message:
    headers = [
        (name, value)
        for name, value in scope["headers"]
        # WSGI would take X_Forwarded_Proto for the header that only the proxy may set.
        if b"_" not in name and name not in FRAMING_HEADERS
    ]
    return scope | {
        "headers": [*headers, (b"content-length", b"%d" % body_bytes)],
        "query_string": quote(scope["query_string"], safe=string.punctuation).encode(),
    }


async def _refuse_as_too_large(send: Send) -> None:
    detail = f"A request's body may be at most {MAX_BODY_BYTES} bytes."
    error = {"code": "body_too_large", "detail": detail, "attr": None}
    body = json.dumps({"type": "client_error", "errors": [error]}).encode()
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
