"""Runs Django's WSGI application under ASGI, which is faster than Django's own ASGI handler."""

import asyncio
import io
import json
import re
import string
import threading
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from itertools import takewhile
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote

from a2wsgi.wsgi import build_environ
from django.core.signals import request_finished, request_started
from django.db import Error

from casino.runtime.http import downloads, errands
from casino.runtime.http.errands import Errand
from casino.runtime.http.punctuality import Delays
from casino.runtime.http.queueing import DOWNLOAD_THREADS, Lane, Overloaded, QueuedRequest

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

MAX_BODY_BYTES = 10 * 1024 * 1024
FRAMING_HEADERS = {b"content-length", b"transfer-encoding"}
OVERLOADED = "The site is too busy just now, and did nothing. Send the same request again."
# For a sender to finish a request, and for a reader to take the next piece of an answer.
PATIENCE_SECONDS = 30
_MOST_BUFFERED_BYTES = 64 * 1024 * 1024
_SMALL_BODY_BYTES = 64 * 1024
_SMALL_FILE_BYTES = 2 * 1024 * 1024


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes


class Shortcut(Protocol):
    """Serves some of a route's requests without Django's handler."""

    def turns_away(self, scope: Message) -> bool:
        """Whether to refuse it unread. Reading all of a flood would hold up the loop."""

    async def serve(
        self, scope: Message, body: bytes, queued: QueuedRequest
    ) -> Answer | Errand | None:
        """None if it has done nothing, and leaves the request to Django."""


class Route(NamedTuple):
    """The requests whose "METHOD /path" starts with a match of `pattern`."""

    pattern: str
    lane: Lane
    max_body_bytes: int = MAX_BODY_BYTES
    shortcut: Shortcut | None = None


class Refusal(Exception):
    """An answer in the API's shape, for a request that is not to cost a thread."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        self.status = status
        kind = "client_error" if status < 500 else "server_error"
        error = {"code": code, "detail": detail, "attr": None}
        self.body = json.dumps({"type": kind, "errors": [error]}).encode()

    async def send(self, send: Send, cors_headers: Headers) -> None:
        headers = [(b"content-type", b"application/json"), *cors_headers]
        if self.status in (429, 503):
            headers.append((b"retry-after", b"1"))
        await _send_whole(send, Answer(self.status, headers, self.body))


class WsgiBridge:
    """Reads a request whole before giving it a thread, and frees the thread before it answers.

    So a slow client holds no thread, and a chunked body, which Django would take for an empty
    one, arrives with its length. Only a download keeps a thread, in a lane of its own.
    """

    def __init__(
        self,
        application: Any,
        *,
        threads: int,
        routes: Sequence[Route] = (),
        cors_origins: Collection[str] = (),
    ) -> None:
        self._application = application
        routes = [*routes, Route("", Lane("other", threads))]
        self._routes = [(re.compile(route.pattern), route) for route in routes]
        self._cors_origins = {origin.encode() for origin in cors_origins}
        self._downloads = threading.Semaphore(DOWNLOAD_THREADS)
        self._buffered_bytes = 0
        self._loop: asyncio.AbstractEventLoop | None = None
        self._failed_players = False
        self.move_delays = Delays()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        self._loop = asyncio.get_running_loop()
        route = self._route_of(f"{scope['method']} {scope['path']}")
        body = bytearray()
        try:
            if route.shortcut and route.shortcut.turns_away(scope):
                raise self._overloaded(route.lane, 0)
            if await self._read(body, scope, receive, route.max_body_bytes):
                await self._serve(route, scope, body, receive, send)
        except Refusal as refusal:
            await refusal.send(send, self._cors_headers(scope))
        finally:
            self._buffered_bytes -= len(body)

    def served_players(self) -> bool:
        """From another thread: whether, since it was last asked, players could rely on the site."""
        failed, self._failed_players = self._failed_players, False
        if self._loop:
            try:
                asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop).result(1)
            except TimeoutError:
                return False
        return not failed

    async def _read(self, body: bytearray, scope: Message, receive: Receive, most: int) -> bool:
        """Returns False if the sender has gone."""
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while (size := max(declared, len(body))) <= most:
                    if size > _SMALL_BODY_BYTES and self._buffered_bytes > _MOST_BUFFERED_BYTES:
                        raise Refusal(503, "overloaded", OVERLOADED)
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return False
                    body += message.get("body", b"")
                    self._buffered_bytes += len(message.get("body", b""))
                    if not message.get("more_body") and len(body) <= most:
                        return True
        except TimeoutError:
            detail = f"A request must arrive within {PATIENCE_SECONDS} seconds."
            raise Refusal(408, "request_timeout", detail) from None
        raise Refusal(413, "body_too_large", f"The body is over {most // 1024:,} KB.")

    def _route_of(self, request_line: str) -> Route:
        return next(route for pattern, route in self._routes if pattern.match(request_line))

    async def _serve(
        self, route: Route, scope: Message, body: bytearray, receive: Receive, send: Send
    ) -> None:
        answer = await self._answer(route, scope, body, receive, send)
        if isinstance(errand := answer, Errand):
            if not errand.is_prepared:
                await self._in_thread(route.lane, type(errand).prepare, errand)
            try:
                await errand.run()
                answer = await self._answer(
                    route, scope | {errands.RUN: errand}, body, receive, send
                )
            finally:
                if errand.is_left_over(isinstance(answer, Answer) and answer.status < 400):
                    with suppress(Refusal):
                        await self._in_thread(route.lane, type(errand).undo, errand)
        if isinstance(answer, Errand):
            raise Refusal(503, "overloaded", OVERLOADED)
        if answer:
            await _send_whole(send, answer)

    async def _in_thread(self, lane: Lane, step: Callable[[Any], None], errand: Errand) -> None:
        queued = QueuedRequest(asyncio.Event().wait)  # it is done even if the sender has gone
        try:
            await lane.in_batch(queued, step, errand, partial(_for_errands, step))
        except Overloaded:
            raise self._overloaded(lane, queued.age) from None
        finally:
            queued.end()

    async def _answer(
        self, route: Route, scope: Message, body: bytearray, receive: Receive, send: Send
    ) -> Answer | Errand | None:
        lane, queued = route.lane, QueuedRequest(partial(hang_up, receive))
        try:
            answer = route.shortcut and await route.shortcut.serve(scope, bytes(body), queued)
            if not answer:
                answer = await lane.alone(queued, partial(self._run, scope, body, send, queued))
        except Overloaded:
            raise self._overloaded(lane, queued.age, is_gone=queued.gone) from None
        finally:
            queued.end()
        lane.report("served", queued.waited_for_threads)
        if isinstance(answer, Answer) and lane.is_for_moves:
            self._failed_players |= answer.status == 503
            self.move_delays.note(queued.age)
        return answer

    def _overloaded(self, lane: Lane, waited_seconds: float, *, is_gone: bool = False) -> Refusal:
        lane.report("abandoned" if is_gone else "refused", waited_seconds)
        self._failed_players |= lane.is_for_play and not is_gone
        return Refusal(503, "overloaded", OVERLOADED)

    def _run(
        self, scope: Message, body: bytearray, send: Send, queued: QueuedRequest
    ) -> Answer | Errand | None:
        """In a thread. Returns the answer, unless it is a download, which this has sent."""
        started: list[Any] = []

        def start_response(status: str, headers: list[tuple[str, str]], error: Any = None) -> None:
            started[:] = int(status[:3]), encoded(headers)

        environ = environ_of(scope, body)
        answer = self._application(environ, start_response)
        try:
            if errand := environ.get(errands.ASKED):
                return errand
            status, headers = started
            size = int(dict(headers).get(b"content-length", _SMALL_FILE_BYTES + 1))
            is_small = size <= _SMALL_FILE_BYTES or status == HTTPStatus.NOT_MODIFIED
            if is_small or not getattr(answer, "streaming", False):
                return Answer(status, headers, b"".join(answer))
            measure = b"content-length" not in dict(headers) and downloads.needs_length(environ)
            self._download(status, headers, answer, send, queued, measure=measure)
            return None
        finally:
            if hasattr(answer, "close"):
                answer.close()

    def _download(
        self,
        status: int,
        headers: Headers,
        pieces: Iterable[bytes],
        send: Send,
        queued: QueuedRequest,
        *,
        measure: bool,
    ) -> None:
        def deliver(kind: str, **fields: Any) -> None:
            sending = asyncio.wait_for(send({"type": kind, **fields}), PATIENCE_SECONDS)
            asyncio.run_coroutine_threadsafe(sending, queued.loop).result()

        if not self._downloads.acquire(blocking=False):
            raise Refusal(503, "overloaded", OVERLOADED)
        try:
            queued.loop.call_soon_threadsafe(queued.leave_lane)
            if measure:
                wanted = takewhile(lambda _: not queued.gone, pieces)
                size, pieces = downloads.measured(wanted)
                if queued.gone:
                    return
                headers = [*headers, (b"content-length", b"%d" % size)]
            deliver("http.response.start", status=status, headers=headers)
            for piece in pieces:
                if queued.gone:
                    return
                deliver("http.response.body", body=piece, more_body=True)
            deliver("http.response.body", body=b"")
        finally:
            self._downloads.release()

    def _cors_headers(self, scope: Message) -> Headers:
        origin = dict(scope["headers"]).get(b"origin")
        if origin not in self._cors_origins:
            return []
        return [
            (b"access-control-allow-origin", origin),
            (b"access-control-expose-headers", b"retry-after"),
        ]


def _for_errands(step: Callable[[Any], None], batch: Sequence[Errand]) -> list[None]:
    # So that Django looks after the thread's connection, as it does around a view.
    request_started.send(sender=Errand, environ={"REQUEST_METHOD": "POST"})
    try:
        step(batch)
    except Error:
        raise Overloaded from None
    finally:
        request_finished.send(sender=Errand)
    return [None] * len(batch)


async def hang_up(receive: Receive) -> None:
    """Ends when the other side has."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def _send_whole(send: Send, answer: Answer) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.body})


def encoded(headers: Iterable[tuple[str, str]]) -> Headers:
    return [
        (name.lower().encode("latin1"), text.strip().encode("latin1")) for name, text in headers
    ]


def environ_of(scope: Message, body: bytes | bytearray) -> dict[str, Any]:
    headers = [
        (name, value)
        for name, value in scope["headers"]
        # WSGI would take X_Forwarded_Proto for the header that only the proxy may set.
        if b"_" not in name and name not in FRAMING_HEADERS
    ]
    fit: Any = scope | {
        "headers": [*headers, (b"content-length", b"%d" % len(body))],
        "query_string": quote(scope["query_string"], safe=string.punctuation).encode(),
    }
    stream: Any = io.BytesIO(body)
    return dict(build_environ(fit, stream))
