"""Providers, what they owe, and their payments with the house, as routes give them."""

from datetime import datetime
from typing import ClassVar
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.payments import models
from casino.payments.api.payments import PaymentAmendment, amendments_of
from casino.payments.balances import ProviderBalance, balances_of
from casino.payments.models import PaymentKind


class Provider(Struct, frozen=True):
    id: UUID
    code: str
    name: str


class ProviderBalances(Struct, frozen=True):
    balances: list[ProviderBalance]


class HousePayment(Struct, frozen=True):
    """`id` is also that of its transaction. Its `amendments` add to its `amount` and `fee`."""

    id: UUID
    kind: PaymentKind
    provider: str
    reference: str
    amount: int
    fee: int
    currency: str
    at: datetime
    amendments: list[PaymentAmendment]


def house_payment(row: models.Payment) -> HousePayment:
    return record_of(row, HousePayment, provider=row.provider.code, amendments=amendments_of(row))


def _provider(code: str) -> models.Provider:
    return get_object_or_404(models.Provider, code__iexact=code)


@routes.lists("List payment providers", Provider)
class Providers(ListView):
    permission_classes = [needs("payments.view_provider")]
    ordering = ("id",)
    queryset = models.Provider.objects.all()


class Balances(APIView):
    permission_classes = [needs("payments.view_provider")]

    @routes.reads("What a provider owes by the books, beside its latest stated balance")
    def get(self, request: Request, code: str) -> ProviderBalances:
        return ProviderBalances(balances_of(_provider(code)))


class _HousePayments(ListView):
    permission_classes = [needs("payments.view_payment")]
    kinds: ClassVar[tuple[PaymentKind, ...]]

    def get_queryset(self) -> QuerySet[models.Payment]:
        rows = _provider(self.kwargs["code"]).payments.filter(player=None, kind__in=self.kinds)
        return narrowed(rows.prefetch_related("amendments"), query(self.request, Period), "at")


@routes.lists("List a provider's settlements and top-ups, newest first", house_payment, Period)
class Settlements(_HousePayments):
    kinds = (PaymentKind.SETTLEMENT, PaymentKind.TOP_UP)


@routes.lists("List a provider's own fees and their refunds, newest first", house_payment, Period)
class Fees(_HousePayments):
    kinds = (PaymentKind.FEE, PaymentKind.FEE_REFUND)
