"""Which lane each request waits in, and how large its body may be. The first match counts."""

from collections.abc import Iterable

from django.conf import settings
from django.urls.converters import UUIDConverter

from casino.api.formats import MAX_BODY_BYTES
from casino.jobs.sheets.limits import MOST_BYTES
from casino.runtime.environment import usable_cores
from casino.runtime.http.bridge import Route
from casino.runtime.http.queueing import Lane
from casino.tables.api.actions import routed_commands
from casino.tables.api.shortcut import Commands
from games.core.actors import Power


def routes() -> list[Route]:
    moves = Lane("move", 4, moves=True)
    api = Lane("api", settings.CASINO_WEB_THREADS, play=True)
    office = Lane("office", 4)
    # Hashing a password is all work and no waiting, so it gets half of the cores at most.
    passwords = Lane("password", max(1, usable_cores() // 2 // settings.CASINO_WEB_PROCESSES))
    form_bytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    upload_bytes = MOST_BYTES + form_bytes
    return [
        _commands(_moves(), moves),
        _commands(routed_commands(), api),
        Route(r"\w+ /(?:healthz|livez|metrics)$", Lane("health", 2), MAX_BODY_BYTES),
        Route(
            r"POST /api/v1/(?:auth/(?!logout|launch)|players$|demo/guest)",
            passwords,
            MAX_BODY_BYTES,
        ),
        Route(r"POST /admin/login/", passwords, MAX_BODY_BYTES),
        Route(r"\w+ /api/(?:schema|v1/(?:reports|ledger|evidence)/)", office, MAX_BODY_BYTES),
        Route(r"\w+ /api/v1/(?:me|players/[^/]+)/(?:export|erase)$", office, MAX_BODY_BYTES),
        Route(r"GET /api/v1/feed$", Lane("feed", 2), MAX_BODY_BYTES),
        Route(r"POST /admin/(?:imports|statements|reconciliations)/add/$", office, upload_bytes),
        Route(
            r"POST /api/v1/(?:imports|statements/uploads|reconciliations)$", office, upload_bytes
        ),
        Route(r"\w+ /api/v1/(?:imports|statements|breaks)", office, MAX_BODY_BYTES),
        Route(r"\w+ /api/v1/(?:reconciliations|movements|outbox)", office, MAX_BODY_BYTES),
        # An aggregator sends a crowd at once, and each launch may register a player.
        Route(r"\w+ /hub88/", Lane("launch", 2), MAX_BODY_BYTES),
        Route(r"\w+ /admin/", office, form_bytes),
        Route("", api, MAX_BODY_BYTES),
    ]


def _commands(actions: Iterable[str], lane: Lane) -> Route:
    pattern = rf"POST /api/v1/tables/{UUIDConverter.regex}/(?:{'|'.join(actions)})\Z"
    return Route(pattern, lane, MAX_BODY_BYTES, Commands(lane))


def _moves() -> list[str]:
    """What a player does in a running match."""
    return [
        action
        for action, commands in routed_commands().items()
        for command in commands
        if command.power is Power.PLAY and not (command.enters_play or command.shares_commit)
    ]
