"""Providers, and the money that goes through them at once."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino.api import schema
from casino.api.filters import Period, narrowed
from casino.api.formats import body, query, record_of
from casino.api.idempotency import respond_once
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.payments import chargebacks, instant, models, providers
from casino.payments.models import PaymentKind
from casino.players.api.desk import CashDesk, Fee, ProviderCode, ProviderReference
from games.core.fields import Amount, Reason


class NewProvider(Struct, frozen=True):
    code: ProviderCode
    name: Annotated[str, Meta(max_length=providers.LONGEST_NAME)]


class Provider(Struct, frozen=True):
    id: UUID
    code: str
    name: str


class NewChargeback(Struct, frozen=True):
    """`provider_reference` is that of the deposit."""

    provider: ProviderCode
    provider_reference: ProviderReference
    amount: Amount
    reason: Reason
    fee: Fee = 0


class ChargebackReversal(Struct, frozen=True):
    reason: Reason = ""


class Payment(Struct, frozen=True):
    """`id` is also that of its transaction. `undoes` is the payment that it takes back."""

    id: UUID
    kind: PaymentKind
    provider: str
    provider_reference: str
    player: UUID
    amount: int
    fee: int
    currency: str
    at: datetime
    undoes: UUID | None


class PaymentFilter(Period, frozen=True):
    provider: str | None = None
    provider_reference: str | None = None
    kind: PaymentKind | None = None
    player: UUID | None = None


def _provider(row: models.Provider) -> Provider:
    return record_of(row, Provider)


def _payment(row: models.Payment) -> Payment:
    return record_of(
        row,
        Payment,
        provider=row.provider.code,
        provider_reference=row.reference,
        undoes=row.origin_id,
    )


@schema.listing("List payment providers", Provider)
class Providers(ListView):
    permission_classes = [needs("payments.add_provider", to_read="payments.view_provider")]
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[models.Provider]:
        return models.Provider.objects.all()

    def present(self, rows: Sequence[models.Provider]) -> list[Provider]:
        return [_provider(row) for row in rows]

    @schema.change("Add a payment provider", NewProvider, Provider, 201)
    def post(self, request: Request) -> Response:
        def add() -> Provider:
            wanted = asdict(body(request, NewProvider))
            return _provider(providers.add_provider(by=request.user, **wanted))

        return respond_once(request, add, status=201)


class Deposits(CashDesk):
    """Put money into a player's wallet.

    A provider's reference again gets the first receipt, or 409 `provider_reference_used` if the
    player, amount or currency differs.
    """

    move = instant.deposit


class Withdrawals(CashDesk):
    """Pay money out of a player's wallet, at once."""

    move = instant.withdraw


class Chargebacks(APIView):
    """Withdrawals not yet sent are rejected first. What the wallet then lacks becomes a debt."""

    permission_classes = [needs("payments.record_chargeback")]

    @schema.change(
        "Record that a provider took back a deposit, or part of one",
        NewChargeback,
        Payment,
        201,
        key_required=True,
    )
    def post(self, request: Request) -> Response:
        def charge_back() -> Payment:
            wanted = asdict(body(request, NewChargeback))
            quoted = wanted.pop("provider"), wanted.pop("provider_reference")
            deposit = chargebacks.find_deposit(*quoted)
            return _payment(chargebacks.charge_back(deposit=deposit, by=request.user, **wanted))

        return respond_once(request, charge_back, key_required=True, status=201)


class Reverse(APIView):
    """The answer is the reversal. Asking again gets the same one."""

    permission_classes = [needs("payments.record_chargeback")]

    @schema.change("Reverse a chargeback", ChargebackReversal, Payment)
    def post(self, request: Request, id: UUID) -> Response:
        def reverse() -> Payment:
            reason = body(request, ChargebackReversal).reason
            return _payment(chargebacks.reverse(id, reason=reason, by=request.user))

        return respond_once(request, reverse)


@schema.listing("List what went through providers, newest first", Payment, PaymentFilter)
class Payments(ListView):
    permission_classes = [needs("payments.view_payment")]

    def get_queryset(self) -> QuerySet[models.Payment]:
        wanted = query(self.request, PaymentFilter)
        rows = models.Payment.objects.select_related("provider")
        if wanted.provider_reference is not None:
            rows = rows.filter(providers.exactly(wanted.provider_reference.strip()))
        code = wanted.provider and wanted.provider.lower()
        return narrowed(
            rows, wanted, "at", provider__code=code, kind=wanted.kind, player=wanted.player
        )

    def present(self, rows: Sequence[models.Payment]) -> list[Payment]:
        return [_payment(row) for row in rows]
