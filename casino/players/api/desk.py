"""The cashier's routes."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar
from uuid import UUID

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.formats import body
from casino.api.idempotency import respond_once
from casino.api.permissions import needs
from casino.players import cashier
from casino.players.models import Player
from games.core.fields import MAX_AMOUNT, Amount
from games.core.refusals import Malformed

ProviderCode = Annotated[str, Meta(max_length=40, examples=["razorpay"])]
ProviderReference = Annotated[str, Meta(max_length=200)]
Fee = Annotated[int, Meta(ge=0, le=MAX_AMOUNT, description="What the provider charged the house.")]


class CashMovement(Struct, frozen=True):
    """Without a `provider`, a deposit or withdrawal is cash over the desk. A repayment has none."""

    amount: Amount
    currency: Annotated[str, Meta(examples=["INR"])]
    reference: Annotated[str, Meta(max_length=200)] = ""
    provider: ProviderCode = ""
    provider_reference: ProviderReference = ""
    fee: Fee = 0


class CashDesk(APIView):
    permission_classes = [needs("players.move_cash")]
    move: ClassVar[Callable[..., cashier.Receipt]]

    @schema.change(None, CashMovement, cashier.Receipt, 201, key_required=True)
    def post(self, request: Request, id: UUID) -> Response:
        def move() -> cashier.Receipt:
            player = get_object_or_404(Player, pk=id)
            wanted = self.terms(body(request, CashMovement))
            return type(self).move(player=player, by=request.user, **wanted)

        return respond_once(request, move, key_required=True, status=201)

    def terms(self, wanted: CashMovement) -> dict[str, Any]:
        return asdict(wanted)


class Repayments(CashDesk):
    """Repay, from a player's wallet, what they owe after a corrected deal or a chargeback."""

    move = cashier.repay

    def terms(self, wanted: CashMovement) -> dict[str, Any]:
        terms = asdict(wanted)
        for name in ("provider", "provider_reference", "fee"):
            if terms.pop(name):
                raise Malformed("unknown_field", "A repayment goes through no provider.", name)
        return terms
