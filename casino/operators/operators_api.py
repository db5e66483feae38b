"""The routes that read operators, and the answers about them."""

from typing import Any, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.operators import branding
from casino.players.models import Operator
from casino.tables.models import Table, open_to
from casino.tables.rummy.models import Tier
from games.core.refusals import Forbidden
from games.core.table import Status
from games.rummy.game import RUMMY

_READ = [needs("players.view_operator")]


class OperatorRecord(Struct, frozen=True):
    """Only a seamless one has the last three. Its wallet checks our calls by `our_public_key`."""

    id: UUID
    code: str
    name: str
    wallet_url: str | None
    public_key: str | None
    our_public_key: str | None


class Offer(Struct, frozen=True):
    """A table, or a tier of the Rummy lobby, that an operator's players may play at."""

    id: UUID
    kind: Literal["table", "tier"]
    name: str
    game: str
    currencies: list[str]
    is_open: bool


class OwnOperator(OperatorRecord, frozen=True):
    games: list[Offer]


def operator_of(row: Operator) -> OperatorRecord:
    link = getattr(row, "wallet", None)
    wallet = (link.url, link.public_key, link.our_public_key) if link else (None, None, None)
    return OperatorRecord(row.id, row.code, row.name, *wallet)


def offers_to(code: str) -> list[Offer]:
    tables = Table.objects.fixed().filter(open_to(code)).order_by("id")
    tiers = Tier.objects.filter(open_to(code)).order_by("id")
    return [
        *(
            Offer(
                one.id,
                "table",
                one.name,
                one.game,
                [one.currency, *one.currencies],
                one.status == Status.OPEN,
            )
            for one in tables
        ),
        *(
            Offer(one.id, "tier", one.name, RUMMY.name, [one.currency], one.is_open)
            for one in tiers
        ),
    ]


@routes.lists("Operators, newest first", operator_of)
class Operators(ListView):
    permission_classes = _READ
    queryset = Operator.objects.select_related("wallet")


class OneOperator(APIView):
    permission_classes = _READ

    @routes.reads("An operator")
    def get(self, request: Request, code: str) -> OperatorRecord:
        return operator_of(get_object_or_404(Operator, code=code.lower()))


class Branding(APIView):
    permission_classes = _READ

    @routes.reads("What an operator has of its own in the client")
    def get(self, request: Request, code: str) -> branding.OperatorBranding:
        return branding.chosen_by(get_object_or_404(Operator, code=code.lower()).code)


class Own(APIView):
    for_operators = {"GET"}

    @routes.reads("The operator that the caller's token belongs to, and the games open to it")
    def get(self, request: Request) -> OwnOperator:
        user: Any = request.user
        if not user.operator:
            raise Forbidden("permission_denied", "Only an operator's token has an operator.")
        operator = Operator.objects.get(code=user.operator)
        return OwnOperator(**asdict(operator_of(operator)), games=offers_to(operator.code))


urlpatterns = [
    path("operators", Operators.as_view()),
    path("operators/<str:code>", OneOperator.as_view()),
    path("operators/<str:code>/branding", Branding.as_view()),
    path("me/operator", Own.as_view()),
]
