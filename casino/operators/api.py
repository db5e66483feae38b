"""The list of an operator's transfers, and the route that its player's browser signs in by."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api import routes, schema
from casino.api.filters import Period, narrowed
from casino.api.formats import body, query
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.operators import launching, models, operators_api, transfers
from casino.operators.models import TransferDirection
from casino.players.operators import OperatorCode, acting_for
from casino.users import lockouts
from casino.users.addresses import address_of
from casino.users.api import OpenToAnyone, Session


class LaunchCode(Struct, frozen=True):
    code: Annotated[str, Meta(min_length=1, max_length=256)]


class LaunchedSession(Session, frozen=True):
    """`id` is the player's. `table_id`, `return_url` and `currency` are the operator's choice."""

    table_id: UUID | None
    return_url: str | None
    currency: str | None


class Transfer(Struct, frozen=True):
    """`repaid` went to the player's debt, and `balance` is what the wallet held afterwards.

    `id` is also that of its transaction, unless the `amount` is 0.
    """

    id: UUID
    reference: str
    player: UUID
    direction: TransferDirection
    currency: str
    amount: int
    repaid: int
    balance: int
    at: datetime
    operator: str


class TransferFilter(Period, frozen=True):
    reference: str | None = None
    player: UUID | None = None
    operator: OperatorCode | None = None


class Redeem(OpenToAnyone):
    """A 401 has the code `invalid_code`."""

    @extend_schema(
        summary="Sign in with a launch code",
        request=schema.json_body(LaunchCode),
        responses={200: schema.record(LaunchedSession)},
    )
    def post(self, request: Request) -> Response:
        code = body(request, LaunchCode).code
        try:
            launch, token, secret = launching.redeem(code=code, address=address_of(request))
        except lockouts.Denied as denial:
            raise AuthenticationFailed(denial.detail, denial.code) from None
        session = LaunchedSession(
            token=secret,
            expires_at=token.expires_at,
            id=token.user_id,
            username=token.user.username,
            table_id=launch.table_id,
            return_url=launch.return_url or None,
            currency=launch.currency or None,
        )
        return Response(session, headers={"Cache-Control": "no-store"})


@routes.lists("List transfers, newest first", Transfer, TransferFilter)
class Transfers(ListView):
    permission_classes = [needs("players.view_player")]
    for_operators = {"GET"}

    def get_queryset(self) -> QuerySet[models.Transfer]:
        wanted = query(self.request, TransferFilter)
        found = transfers.under(wanted.reference) if wanted.reference else models.Transfer.objects
        operator = acting_for(self.request.user, wanted.operator)
        return narrowed(found.all(), wanted, "at", player=wanted.player, operator=operator)


urlpatterns = [
    path("auth/launch", Redeem.as_view()),
    path("transfers", Transfers.as_view()),
    *operators_api.urlpatterns,
]
