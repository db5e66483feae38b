"""A table's log, or one deal's part of it, redacted for the caller."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import query
from casino.api.paging import page_schema
from casino.tables import display_names, visibility
from casino.tables.actors import actor_for
from casino.tables.models import Event
from casino.tables.registry import all_games, game_named
from casino.tables.reserved import heading_for, table_for
from casino.tables.storage import event_store
from games.core import codec


class EventStart(Struct, frozen=True):
    after: Annotated[int, Meta(ge=0, le=2**53, description="The last version you have.")] = 0


class EventRange(EventStart, frozen=True):
    limit: Annotated[int, Meta(ge=1, le=1000)] = 200


@cache
def event_types() -> list[type[Struct]]:
    """For the schema: each event in its envelope. The optional fields are for auditors."""
    shared = visibility.VisibleEvent.__struct_fields__
    audited = msgspec.structs.fields(visibility.AuditedEvent)
    optional = [(f.name, f.type, msgspec.UNSET) for f in audited if f.name not in shared]
    owners = {}
    for game in all_games().values():
        for event in codec.event_types(game):
            owners[event] = game.name.title() if event in game.events else ""
    return [
        msgspec.defstruct(
            f"{owner}{event.__name__}Event",
            [("type", Literal[event.type_name()]), ("data", event), *optional],
            bases=(visibility.VisibleEvent,),
        )
        for event, owner in owners.items()
    ]


def _listing(summary: str) -> Any:
    return extend_schema(
        summary=summary,
        parameters=schema.parameters(EventRange),
        responses={200: page_schema({"type": "array", "items": schema.record(*event_types())})},
    )


class Events(APIView):
    @_listing("A table's events, oldest first, with no version missing")
    def get(self, request: Request, id: UUID) -> Response:
        wanted = query(request, EventRange)
        table = heading_for(request.user, id)
        stored = event_store.page(id, after=wanted.after, limit=wanted.limit)
        has_more = bool(stored) and stored[-1].version < table.version
        return _page(request, table.game, stored, has_more)


class DealEvents(APIView):
    @_listing("A deal's events, oldest first")
    def get(self, request: Request, id: UUID) -> Response:
        wanted = query(request, EventRange)
        table = table_for(request.user, deals=id)
        later = Event.objects.filter(deal_id=id, version__gt=wanted.after).order_by("version")
        stored = event_store.load(later[: wanted.limit + 1])
        return _page(request, table.game, stored[: wanted.limit], len(stored) > wanted.limit)


def _page(
    request: Request, game: str, stored: Sequence[event_store.StoredEvent], has_more: bool
) -> Response:
    viewer = actor_for(request.user)
    events = visibility.visible_events(game_named(game), stored, viewer)
    here = request.build_absolute_uri()
    following = replace_query_param(here, "after", events[-1].version) if has_more else None
    page = {"results": events, "next": following}
    return Response(page if visibility.reads_as_sealed(viewer) else display_names.named(page))
