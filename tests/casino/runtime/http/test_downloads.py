"""No reader can take a part of a download for the whole."""

import asyncio
from wsgiref.util import setup_testing_defaults

import pytest
from django.core.signals import request_started
from django.http import StreamingHttpResponse
from django.urls import path

from casino.runtime.http.bridge import WsgiBridge
from casino.runtime.http.handler import Handler


def file(request, ending):
    def lines():
        yield from (b"one\n", b"two\n")
        if ending == "cut":
            raise ConnectionError

    return StreamingHttpResponse(lines())


urlpatterns = [path("<ending>", file)]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture(autouse=True)
def _bare_site(settings, db, monkeypatch):
    settings.MIDDLEWARE = []
    # Their receivers would close the test's connection.
    monkeypatch.setattr(request_started, "send", lambda **_: None)
    monkeypatch.setattr(StreamingHttpResponse, "close", lambda response: None)


def by_the_bridge(sent, address, version, via):
    scope = {"type": "http", "method": "GET", "path": address, "query_string": b""}
    scope |= {"http_version": version, "headers": [(b"via", via.encode())]}
    incoming = [{"type": "http.request"}]

    async def receive():
        return incoming.pop() if incoming else await asyncio.Future()

    async def send(message):
        if "headers" in message:
            sent["length"] = int(dict(message["headers"]).get(b"content-length", -1))
        sent["body"] = sent.get("body", b"") + message.get("body", b"")

    asyncio.run(WsgiBridge(Handler(), threads=1)(scope, receive, send))


def by_plain_wsgi(sent, address, version, via):
    environ = {"PATH_INFO": address, "SERVER_PROTOCOL": f"HTTP/{version}", "HTTP_VIA": via}
    setup_testing_defaults(environ)

    def start(status, headers):
        sent["length"] = int(dict(headers).get("Content-Length", -1))

    sent["body"] = b"".join(Handler()(environ, start))


servers = pytest.mark.parametrize("get", [by_the_bridge, by_plain_wsgi])
old_hops = pytest.mark.parametrize(
    ("version", "via"), [("1.0", ""), ("1.1", "HTTP/1.0 nginx"), ("1.1", "2 edge, 1.0 squid")]
)


@servers
@old_hops
def test_over_http_1_0_a_download_has_its_length(get, version, via):
    get(sent := {}, "/whole", version, via)
    assert sent == {"length": 8, "body": b"one\ntwo\n"}


@servers
@old_hops
def test_over_http_1_0_nothing_is_sent_of_a_download_that_fails(get, version, via):
    with pytest.raises(ConnectionError):
        get(sent := {}, "/cut", version, via)
    assert sent == {}


@servers
def test_over_http_1_1_a_download_is_sent_as_it_is_made(get):
    get(sent := {}, "/whole", "1.1", "HTTP/1.1 nginx (1.0 beta)")
    assert sent == {"length": -1, "body": b"one\ntwo\n"}
