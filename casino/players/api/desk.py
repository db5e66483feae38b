"""The cashier's routes."""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import body, query
from casino.api.idempotency import respond_once
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.players import cashier
from casino.players.models import Player
from casino.players.registration import register_player
from games.core.fields import Amount


class NewPlayer(Struct, frozen=True):
    username: Annotated[str, Meta(min_length=1, max_length=150)]
    password: Annotated[str, Meta(min_length=1, max_length=256)]


class PlayerName(Struct, frozen=True):
    id: UUID
    username: str


class PlayerFilter(Struct, frozen=True):
    username: str | None = None


class CashMovement(Struct, frozen=True):
    amount: Amount
    currency: Annotated[str, Meta(examples=["INR"])]
    reference: Annotated[str, Meta(max_length=200)] = ""


@extend_schema_view(
    get=extend_schema(
        summary="Find players",
        parameters=schema.parameters(PlayerFilter),
        responses={200: schema.record(PlayerName)},
    )
)
class Players(ListView):
    permission_classes = [needs("players.add_player", to_read="players.view_player")]
    ordering = ("-user_id",)

    def get_queryset(self) -> QuerySet[Player]:
        username = query(self.request, PlayerFilter).username
        players = Player.objects.select_related("user")
        return players.filter(user__folded_name=username) if username else players

    def present(self, rows: Sequence[Player]) -> list[PlayerName]:
        return [PlayerName(player.pk, str(player)) for player in rows]

    @extend_schema(
        summary="Register a player",
        parameters=[schema.key_parameter()],
        request=schema.json_body(NewPlayer),
        responses={201: schema.record(PlayerName)},
    )
    def post(self, request: Request) -> Response:
        def register() -> PlayerName:
            player = register_player(**asdict(body(request, NewPlayer)), by=request.user)
            return PlayerName(player.pk, str(player))

        return respond_once(request, register, status=201)


class CashDesk(APIView):
    permission_classes = [needs("players.move_cash")]
    move: ClassVar[Callable[..., cashier.Receipt]]

    @extend_schema(
        parameters=[schema.key_parameter(required=True)],
        request=schema.json_body(CashMovement),
        responses={201: schema.record(cashier.Receipt)},
    )
    def post(self, request: Request, id: UUID) -> Response:
        def move() -> cashier.Receipt:
            player = get_object_or_404(Player, pk=id)
            wanted = asdict(body(request, CashMovement))
            return type(self).move(player=player, by=request.user, **wanted)

        return respond_once(request, move, key_required=True, status=201)


class Deposits(CashDesk):
    """Put money into a player's wallet."""

    move = cashier.deposit


class Withdrawals(CashDesk):
    """Pay money out of a player's wallet."""

    move = cashier.withdraw


class Repayments(CashDesk):
    """Repay, from a player's wallet, what they owe after a corrected deal."""

    move = cashier.repay
