"""Providers and their payments, as routes give them."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct

from casino.api import schema
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.payments import models, providers
from casino.payments.models import PaymentKind


class Provider(Struct, frozen=True):
    id: UUID
    code: str
    name: str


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


def present_provider(row: models.Provider) -> Provider:
    return record_of(row, Provider)


def present_payment(row: models.Payment) -> Payment:
    return record_of(
        row,
        Payment,
        provider=row.provider.code,
        provider_reference=row.reference,
        undoes=row.origin_id,
    )


@schema.listing("List payment providers", Provider)
class Providers(ListView):
    permission_classes = [needs("payments.view_provider")]
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[models.Provider]:
        return models.Provider.objects.all()

    def present(self, rows: Sequence[models.Provider]) -> list[Provider]:
        return [present_provider(row) for row in rows]


@schema.listing("List what went through providers, newest first", Payment, PaymentFilter)
class Payments(ListView):
    permission_classes = [needs("payments.view_payment")]

    def get_queryset(self) -> QuerySet[models.Payment]:
        wanted = query(self.request, PaymentFilter)
        rows = models.Payment.objects.exclude(player=None).select_related("provider")
        if wanted.provider_reference is not None:
            rows = rows.filter(providers.exactly(wanted.provider_reference.strip()))
        code = wanted.provider and wanted.provider.lower()
        return narrowed(
            rows, wanted, "at", provider__code=code, kind=wanted.kind, player=wanted.player
        )

    def present(self, rows: Sequence[models.Payment]) -> list[Payment]:
        return [present_payment(row) for row in rows]
