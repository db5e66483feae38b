"""The stack that `casino serve` runs, for requests that a test makes in its own process.

The event loop has a thread of its own. The lanes' work comes back to the thread that made the
request, and so sees its transaction.
"""

import asyncio
import atexit
import queue
import threading
from concurrent.futures import Executor, Future
from functools import cache, partial
from uuid import uuid4

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.core.signals import request_finished, request_started, setting_changed
from django.db import close_old_connections
from django.dispatch import receiver
from django.http import HttpResponse, StreamingHttpResponse
from django.test import RequestFactory

from casino import lanes
from casino.api.plain_requests import headers_for
from casino.players.seamless import hub88
from casino.runtime.http.bridge import WsgiBridge
from casino.runtime.http.handler import Handler

_sites = threading.local()
_settings_changes = []


class Site(Executor):
    def __init__(self):
        self.jobs, self.made_after = queue.SimpleQueue(), len(_settings_changes)
        routes = lanes.routes()
        for route in routes:
            route.lane.threads = self
        self.handler = Handler()
        origins = settings.CORS_ALLOWED_ORIGINS
        self.bridge = WsgiBridge(self.django, threads=1, routes=routes, cors_origins=origins)

    def django(self, environ, start_response):
        response = self.handler(environ, start_response)
        self.streamed = response.streaming
        return response

    def submit(self, work, *arguments):
        self.jobs.put((future := Future(), partial(work, *arguments)))
        return future

    def exchange(self, requests):
        """Sends (scope, body) pairs all at once. Returns the messages of each one's answer."""

        async def one(scope, body):
            incoming, sent = [{"type": "http.request", "body": body}], []

            async def receive():
                return incoming.pop() if incoming else await asyncio.Future()

            async def send(message):
                sent.append(message)

            await self.bridge(scope, receive, send)
            return sent

        async def all_of_them():
            return await asyncio.gather(*(one(*request) for request in requests))

        self.streamed = False
        answers = asyncio.run_coroutine_threadsafe(all_of_them(), _loop())
        answers.add_done_callback(lambda _: self.jobs.put(None))
        # As Django's own client does, or the test's transaction would end.
        for signal in (request_started, request_finished):
            signal.disconnect(close_old_connections)
        try:
            for future, job in iter(self.jobs.get, None):
                try:
                    future.set_result(job())
                except BaseException as error:
                    future.set_exception(error)
        finally:
            for signal in (request_started, request_finished):
                signal.connect(close_old_connections)
        return answers.result()


def site():
    if getattr(getattr(_sites, "own", None), "made_after", None) != len(_settings_changes):
        _sites.own = Site()
    return _sites.own


def as_asgi(environ):
    request = WSGIRequest(environ)
    headers = {"host": environ["SERVER_NAME"]} | {
        name.lower(): str(value) for name, value in request.headers.items()
    }
    return {
        "type": "http",
        "http_version": environ["SERVER_PROTOCOL"].removeprefix("HTTP/"),
        "scheme": environ["wsgi.url_scheme"],
        "method": request.method,
        "path": request.path,
        "query_string": environ.get("QUERY_STRING", "").encode("latin1"),
        "headers": [(name.encode(), value.encode("latin1")) for name, value in headers.items()],
        "client": (environ["REMOTE_ADDR"], 1),
        "server": (environ["SERVER_NAME"], int(environ["SERVER_PORT"])),
    }, request.read()


def as_response(messages, streamed=False):
    start, *rest = messages
    headers = {name.decode().title(): value.decode("latin1") for name, value in start["headers"]}
    kind, pieces = StreamingHttpResponse if streamed else HttpResponse, [m["body"] for m in rest]
    return kind(pieces, status=start["status"], headers=headers)


def post_together(requests):
    """(person, route, body) for each request. They reach the site at the same moment."""
    environs = (
        RequestFactory()
        .post(
            f"/api/v1/{route}",
            body,
            "application/json",
            headers={"Authorization": f"Bearer {person.token}", "Idempotency-Key": str(uuid4())},
        )
        .environ
        for person, route, body in requests
    )
    return [as_response(one) for one in site().exchange(list(map(as_asgi, environs)))]


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    atexit.register(lambda: asyncio.run_coroutine_threadsafe(hub88.hang_up(), loop).result())
    return loop


@receiver(setting_changed)
def _forget_sites(setting, **_):
    headers_for.cache_clear()
    _settings_changes.append(setting)
