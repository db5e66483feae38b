"""The routes that an operator's server calls, and the one that its player's browser does."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.filters import Period, narrowed
from casino.api.formats import body, query, record_of
from casino.api.idempotency import respond_once
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.operators import launching, models, transfers
from casino.operators.models import TransferDirection
from casino.players.models import Player
from casino.users import lockouts
from casino.users.addresses import address_of
from casino.users.api import OpenToAnyone, Session
from games.core.fields import Amount
from games.core.refusals import Malformed
from ledger import sql

_NOT_STORED = {"Cache-Control": "no-store"}


class NewLaunch(Struct, frozen=True):
    """The client opens at `table_id`, and links back to `return_url`."""

    table_id: UUID | None = None
    return_url: Annotated[str, Meta(max_length=2000)] | None = None


class Launch(Struct, frozen=True):
    """Send the player's browser to `url`, or give the `code` to a client of your own."""

    code: str
    url: str
    expires_at: datetime


class LaunchCode(Struct, frozen=True):
    code: Annotated[str, Meta(min_length=1, max_length=256)]


class LaunchedSession(Session, frozen=True):
    """`id` is the player's. `table_id` and `return_url` are as the operator gave them."""

    table_id: UUID | None
    return_url: str | None


class SignedOut(Struct, frozen=True):
    tokens_revoked: int


class NewTransfer(Struct, frozen=True):
    """Give an `amount`, or `all` to take out the whole balance."""

    reference: Annotated[str, Meta(min_length=1, max_length=200)]
    direction: TransferDirection
    currency: Annotated[str, Meta(examples=["INR"])]
    amount: Amount | None = None
    all: bool = False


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


class TransferFilter(Period, frozen=True):
    reference: str | None = None
    player: UUID | None = None


def _transfer(row: models.Transfer) -> Transfer:
    return record_of(row, Transfer)


class Sessions(APIView):
    permission_classes = [needs("operators.launch_player")]

    @extend_schema(
        summary="Get a code that signs a player in once, within 60 seconds",
        request=schema.json_body(NewLaunch),
        responses={201: schema.record(Launch)},
    )
    def post(self, request: Request, id: UUID) -> Response:
        # An Idempotency-Key is ignored, since a stored answer would hold the code.
        player, wanted = get_object_or_404(Player, pk=id), asdict(body(request, NewLaunch))
        launch, code = launching.issue_code(player=player, by=request.user, **wanted)
        # A browser sends a fragment to no server, and puts it in no referrer.
        url = f"{request.build_absolute_uri(reverse('play'))}#/launch/{code}"
        return Response(Launch(code, url, launch.expires_at), 201, headers=_NOT_STORED)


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
        )
        return Response(session, headers=_NOT_STORED)


class SignOut(APIView):
    permission_classes = [needs("operators.launch_player")]

    @extend_schema(
        summary="End all of a player's sign-ins, streams and unused launch codes",
        request=None,
        responses={200: schema.record(SignedOut)},
    )
    def post(self, request: Request, id: UUID) -> Response:
        player = get_object_or_404(Player, pk=id)
        ended = sql.atomically(partial(launching.sign_out, player=player, by=request.user))
        return Response(SignedOut(ended))


class PlayerTransfers(APIView):
    """The same reference again gets the first answer, or 409 `reference_used` if it differs."""

    permission_classes = [needs("operators.transfer_money")]

    @schema.change(
        "Move money in from the operator's wallet, or out to it", NewTransfer, Transfer, 201
    )
    def post(self, request: Request, id: UUID) -> Response:
        def move() -> Transfer:
            player, wanted = get_object_or_404(Player, pk=id), asdict(body(request, NewTransfer))
            if wanted.pop("all") != (wanted["amount"] is None):
                raise Malformed("invalid", "Give either an amount or `all: true`.", "amount")
            return _transfer(transfers.transfer(player=player, by=request.user, **wanted))

        return respond_once(request, move, status=201)


@schema.listing("List transfers, newest first", Transfer, TransferFilter)
class Transfers(ListView):
    permission_classes = [needs("players.view_player")]

    def get_queryset(self) -> QuerySet[models.Transfer]:
        wanted = query(self.request, TransferFilter)
        found = transfers.under(wanted.reference) if wanted.reference else models.Transfer.objects
        return narrowed(found.all(), wanted, "at", player=wanted.player)

    def present(self, rows: Sequence[models.Transfer]) -> list[Transfer]:
        return [_transfer(row) for row in rows]


urlpatterns = [
    path("auth/launch", Redeem.as_view()),
    path("players/<uuid:id>/sessions", Sessions.as_view()),
    path("players/<uuid:id>/sign-out", SignOut.as_view()),
    path("players/<uuid:id>/transfers", PlayerTransfers.as_view()),
    path("transfers", Transfers.as_view()),
]
