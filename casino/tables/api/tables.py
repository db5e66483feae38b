"""The lobby, one table, and making a table."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from msgspec import Meta, Struct
from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import body, query
from casino.api.idempotency import respond_once
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.tables import execution, moments
from casino.tables.actors import actor_for, operator_of
from casino.tables.api import answers, lobby_view
from casino.tables.api.named_view import NamedView
from casino.tables.models import Table, open_to, taking
from casino.tables.path.orders import TableNow
from casino.tables.registry import all_games, exposure_of, game_named
from casino.tables.reserved import is_tier_hidden, table_for
from games.core import codec
from games.core.commands import Reserve
from games.core.fields import MAX_AMOUNT, OperatorCodes, TableName
from games.core.game import Exposure
from games.core.money import parse_play_currency
from games.core.refusals import Missing
from ledger import clock, sql

Stake = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]


class NewTable(Struct, frozen=True):
    name: TableName
    game: str
    currency: Annotated[str, Meta(examples=["INR"])]
    rules: dict[str, Any] = {}
    operators: OperatorCodes = ()


class LobbyFilter(Struct, frozen=True):
    game: str | None = None
    status: Literal["closed", "open", "paused", "closing"] | None = None
    currency: str | None = None
    min_stake: Stake | None = None
    max_stake: Stake | None = None
    free_seats: Annotated[int, Meta(ge=0, le=100, description="At least this many.")] | None = None
    tier: Annotated[UUID, Meta(description="That tier's tables, not the fixed ones.")] | None = None
    view: (
        Annotated[Literal["lobby"], Meta(description="Only what a lobby draws, with an ETag.")]
        | None
    ) = None


def _staked_between(
    tables: QuerySet[Table], least: int, most: int, currency: str
) -> QuerySet[Table]:
    """A row's `stake` is in the table's own currency. That in another is in its settings."""
    as_another = Q(currencies__contains=[currency])

    def stake_at(row: Table) -> int:
        rules: Any = codec.decode_state(game_named(row.game), row.snapshot).rules
        return int(rules.in_currency(currency).least_stake)

    fitting = [row.id for row in tables.filter(as_another) if least <= stake_at(row) <= most]
    return tables.filter(Q(id__in=fitting) | Q(~as_another, stake__range=(least, most)))


def _new_table_types() -> list[type[Struct]]:
    return [
        msgspec.defstruct(
            f"New{game.name.title()}Table",
            [("game", Literal[game.name]), ("rules", game.rules_type, msgspec.UNSET)],
            bases=(NewTable,),
        )
        for game in all_games().values()
    ]


class TableList(NamedView, ListView):
    ordering = ("id",)

    def present(self, rows: Sequence[Table]) -> list[answers.Table]:
        viewer, now = actor_for(self.request.user), clock.now()
        return [answers.table(TableNow.of(row, now), viewer) for row in rows]


@extend_schema_view(
    get=extend_schema(
        summary="List tables",
        parameters=schema.parameters(LobbyFilter),
        responses={200: schema.record(*answers.table_types())},
        # Not among the responses, or typed clients that never ask for it would have to handle it.
        extensions={"x-lobby-view": schema.record(*lobby_view.types())},
    )
)
class Tables(TableList):
    def get(self, request: Request, **kwargs: Any) -> Any:
        if not query(request, LobbyFilter).view:
            return super().get(request, **kwargs)

        def page() -> Any:
            rows = self.paginate_queryset(self.get_queryset()) or []
            return self.get_paginated_response([lobby_view.table(row) for row in rows]).data

        return lobby_view.shared_page(request, page, operator_of(request.user))

    def get_permissions(self) -> Sequence[Any]:
        making = self.request.method == "POST"
        return [needs("tables.manage_table")()] if making else super().get_permissions()

    def get_queryset(self) -> QuerySet[Table]:
        wanted = query(self.request, LobbyFilter)
        conditions = {
            "game": wanted.game and game_named(wanted.game).name,
            "status": wanted.status,
        }
        given = {name: value for name, value in conditions.items() if value is not None}
        tables: QuerySet[Table] = Table.objects.filter(**given)
        if currency := parse_play_currency(wanted.currency) if wanted.currency else "":
            tables = tables.filter(taking(currency))
        if (wanted.min_stake, wanted.max_stake) != (None, None):
            most = MAX_AMOUNT if wanted.max_stake is None else wanted.max_stake
            tables = _staked_between(tables, wanted.min_stake or 0, most, currency)
        operator = operator_of(self.request.user)
        if is_tier_hidden(wanted.tier, operator):
            return tables.none()
        tables = tables.filter(open_to(operator))
        # A table without seats always has room.
        return tables.filter(tier_id=wanted.tier).exclude(free_seats__lt=wanted.free_seats or 0)

    @extend_schema(
        summary="Make a table, closed",
        parameters=[schema.key_parameter()],
        request=schema.json_body(*_new_table_types()),
        responses={201: schema.record(*answers.table_types())},
    )
    def post(self, request: Request) -> Response:
        actor = actor_for(request.user)

        def create() -> answers.Table:
            wanted = msgspec.structs.asdict(body(request, NewTable))
            kept_to = wanted.pop("operators")
            made = execution.create_table(**wanted, actor=actor)
            if kept_to:
                made = execution.execute(made.state.id, Reserve(operators=kept_to), actor=actor)
            return answers.table(made, actor)

        return respond_once(request, create, status=201)


class OneTable(NamedView):
    @extend_schema(
        summary="A table, as the caller sees it: now, or at a version or a time",
        parameters=schema.parameters(moments.When),
        responses={200: schema.record(*answers.table_types())},
    )
    def get(self, request: Request, id: UUID) -> Response:
        viewer, when = actor_for(request.user), query(request, moments.When)
        if when != moments.When():
            moment = moments.find(table_for(request.user, id=id), when)
            seen = answers.table(moment.table, viewer, moment.history)
            return Response(replace(seen, hands=moment.hands(viewer) or msgspec.UNSET))
        with sql.consistent_read():
            table = TableNow.of(table_for(request.user, id=id), clock.now())
            return Response(answers.table(table, viewer))


class TableExposure(APIView):
    permission_classes = [needs("tables.view_table")]

    @extend_schema(
        operation_id="tables_exposure",
        summary="The most that the running deal can cost the house",
        responses={200: schema.record(Exposure)},
    )
    def get(self, request: Request, id: UUID) -> Response:
        table = get_object_or_404(Table, id=id)
        game = game_named(table.game)
        if exposure := exposure_of(game, table.state):
            return Response(exposure)
        raise Missing("no_exposure", f"The house takes no side in {game.title}, so risks nothing.")
