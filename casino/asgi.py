"""The site as an ASGI application."""

from functools import partial

from django.conf import settings

from casino import wsgi
from casino.operations.histograms import keep_storing
from casino.runtime.bridge import Message, Receive, Send, WsgiBridge
from casino.runtime.lifespan import run_for_lifespan
from casino.stream.handover import StreamHandover
from casino.tables.heartbeats import Process, keep_beating

django_site = StreamHandover(WsgiBridge(wsgi.application, threads=settings.CASINO_WEB_THREADS))


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await run_for_lifespan([partial(keep_beating, Process.WEB), keep_storing], receive, send)
    else:
        await django_site(scope, receive, send)
