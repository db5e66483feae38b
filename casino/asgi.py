"""The site as an ASGI application."""

from functools import partial

from django.conf import settings

from casino import wsgi  # isort: skip (it sets Django up, which the rest need)
from casino import lanes
from casino.operations.histograms import keep_storing
from casino.operations.mail.rounds import keep_mailing
from casino.operations.watcher import keep_watching
from casino.runtime.http.bridge import Message, Receive, Send, WsgiBridge
from casino.runtime.http.lifespan import run_for_lifespan, when_told_to_stop
from casino.tables.heartbeats import Process, keep_beating
from casino.tables.starts import keep_noting
from casino.tables.stream.handover import StreamHandover

_bridge = WsgiBridge(
    wsgi.application,
    threads=settings.CASINO_WEB_THREADS,
    routes=lanes.routes(),
    cors_origins=settings.CORS_ALLOWED_ORIGINS,
)
django_site = StreamHandover(_bridge)
_delays = [_bridge.move_delays, django_site.hub.tables.delays]


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        beating = partial(
            keep_beating,
            Process.WEB,
            served=_bridge.served_players,
            delays=_delays,
            is_leaving=lambda: django_site.hub.is_stopping,
        )
        when_told_to_stop(django_site.hub.let_all_go)
        chores = (keep_noting, keep_storing, keep_watching, keep_mailing)
        await run_for_lifespan([beating, *chores], receive, send)
    else:
        await django_site(scope, receive, send)
