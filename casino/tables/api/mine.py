"""A player's own tables and history."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view

from casino.api import schema
from casino.api.permissions import IsPlayer
from casino.tables.api import answers, records, tables
from casino.tables.models import Table, Wager
from games.core.records import WagerStatus

NO_PLAYER = [OpenApiParameter("player", exclude=True)]


@extend_schema_view(
    get=extend_schema(
        summary="The tables where the caller has a seat or an open wager",
        responses={200: schema.record(*answers.table_types())},
    )
)
class MyTables(tables.TableList):
    permission_classes = [IsPlayer]

    def get_queryset(self) -> QuerySet[Table]:
        in_play = Wager.objects.filter(player_id=self.request.user.pk, status=WagerStatus.OPEN)
        return Table.objects.filter(id__in=in_play.values("table"))


class OwnRecords:
    """An auditor's list, held to the caller."""

    request: Any
    permission_classes: Any = [IsPlayer]

    def player(self, wanted: records.MatchFilter) -> UUID | None:
        return self.request.user.pk


@extend_schema_view(
    get=extend_schema(summary="The caller's deals, newest first", parameters=NO_PLAYER)
)
class MyDeals(OwnRecords, records.Deals):
    pass


@extend_schema_view(
    get=extend_schema(summary="The caller's matches, newest first", parameters=NO_PLAYER)
)
class MyMatches(OwnRecords, records.Matches):
    pass


@extend_schema_view(
    get=extend_schema(
        summary="The caller's wagers and entry fees, newest first", parameters=NO_PLAYER
    )
)
class MyWagers(OwnRecords, records.Wagers):
    pass
