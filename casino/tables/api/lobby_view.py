"""`GET tables?view=lobby`: what a lobby draws of each table, which is the same for everybody."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal
from uuid import UUID

import msgspec
from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from msgspec import Struct
from rest_framework.request import Request

from casino.tables import display_names
from casino.tables.models import Table
from casino.tables.registry import all_games, game_named
from games.core import codec
from games.core.table import Status

# Until a page is asked for this often in one second, each caller gets it as it is now.
_MADE_ANEW_PER_SECOND = 3


class LobbyTable(Struct, frozen=True):
    """`state` is null for a game that has nothing to show."""

    id: UUID
    name: str
    game: str
    currency: str
    status: Status
    stake: int
    free_seats: int | None
    state: Any


@dataclass
class _Page:
    made: int = 0
    text: bytes = b""


def table(row: Table) -> LobbyTable:
    game = game_named(row.game)
    state, glance = codec.decode_state(game, row.snapshot), getattr(game, "glance", None)
    return LobbyTable(
        row.id,
        state.name,
        row.game,
        row.currency,
        state.status,
        row.stake,
        row.free_seats,
        glance(state) if glance else None,
    )


def shared_page(
    request: Request, make: Callable[[], Any], operator: str | None
) -> HttpResponseBase:
    """One for each operator, never more than a second old. 304 for a caller who has it already."""
    address = f"{operator} {request.build_absolute_uri()}"
    page = _page_of(hashlib.sha256(address.encode()).digest(), int(time.monotonic()))
    if page.made < _MADE_ANEW_PER_SECOND:
        page.text = bytes(display_names.named(make()))
        page.made += 1
    etag = f'"{hashlib.sha256(text := page.text).hexdigest()[:32]}"'
    headers = {"ETag": etag, "Cache-Control": "private, no-cache"}
    response = HttpResponse(text, "application/json", headers=headers)
    return get_conditional_response(request, etag=etag, response=response) or response


@lru_cache(maxsize=256)
def _page_of(address: bytes, second: int) -> _Page:
    return _Page()


@cache
def types() -> list[type[Struct]]:
    return [
        msgspec.defstruct(
            f"{game.name.title()}LobbyTable",
            [("game", Literal[game.name]), ("state", getattr(game, "glance_type", type(None)))],
            bases=(LobbyTable,),
        )
        for game in all_games().values()
    ]
