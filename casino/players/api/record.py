"""Finding players, and reading and exporting a record."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.formats import query
from casino.api.paging import ListView
from casino.api.permissions import IsPlayer, needs
from casino.jobs.requests import attachment
from casino.players.actions.resource import PLAYERS
from casino.players.api.me import calling_player
from casino.players.models import Player
from casino.players.operators import OperatorCode, acting_for
from casino.players.privacy.export import export, export_staff_texts
from casino.players.records.answers import PlayerName, records_of


class PlayerFilter(Struct, frozen=True):
    username: str | None = None
    external_id: str | None = None
    operator: OperatorCode | None = None
    is_test: bool | None = None


_AN_EXPORT = {200: OpenApiTypes.OBJECT}


@routes.lists("Find players", PlayerName, PlayerFilter)
class Players(ListView):
    permission_classes = [needs("players.view_player")]
    for_operators = {"GET"}
    ordering = ("-user_id",)

    def get_queryset(self) -> QuerySet[Player]:
        wanted = query(self.request, PlayerFilter)
        given = {"user__folded_name": wanted.username, "external_id": wanted.external_id}
        players = Player.objects.of(acting_for(self.request.user, wanted.operator))
        players = players.select_related("user")
        if wanted.is_test is not None:
            players = players.filter(is_test=wanted.is_test)
        return players.filter(**{name: value for name, value in given.items() if value})

    def present(self, rows: Sequence[Player]) -> list[PlayerName]:
        return records_of(rows)


class OnePlayer(APIView):
    permission_classes = [needs("players.view_player")]
    for_operators = {"GET"}

    @routes.reads("A player's record")
    def get(self, request: Request, id: UUID) -> PlayerName:
        return records_of([PLAYERS.find_for(request.user, id)])[0]


class PlayerExport(APIView):
    permission_classes = [needs("players.export_player")]
    for_operators = {"GET"}

    @extend_schema(summary="All that is held about a player", responses=_AN_EXPORT)
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        return attachment(export(player=PLAYERS.find_for(request.user, id), by=request.user))


class StaffTexts(APIView):
    permission_classes = [needs("players.export_player")]

    @extend_schema(summary="Staff's notes and reasons about a player", responses=_AN_EXPORT)
    def get(self, request: Request, id: UUID) -> StreamingHttpResponse:
        return attachment(export_staff_texts(player=PLAYERS.find(id), by=request.user))


class OwnExport(APIView):
    permission_classes = [IsPlayer]

    @extend_schema(summary="All that is held about the caller", responses=_AN_EXPORT)
    def get(self, request: Request) -> StreamingHttpResponse:
        return attachment(export(player=calling_player(request), by=request.user))
