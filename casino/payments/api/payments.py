"""Players' payments through providers, as routes give them."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.payments import models, providers
from casino.payments.models import PaymentKind


class PaymentAmendment(Struct, frozen=True):
    """What a booked break added, or if negative took away. `id` is that of its transaction."""

    id: UUID
    amount: int
    fee: int
    at: datetime


class Payment(Struct, frozen=True):
    """`id` is also that of its transaction. `undoes` is the payment that it takes back.

    Its `amendments` add to its `amount` and `fee`.
    """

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
    amendments: list[PaymentAmendment]


class PaymentFilter(Period, frozen=True):
    provider: str | None = None
    provider_reference: str | None = None
    kind: PaymentKind | None = None
    player: UUID | None = None


def amendments_of(row: models.Payment) -> list[PaymentAmendment]:
    return [record_of(one, PaymentAmendment) for one in row.amendments.all()]


def present_payment(row: models.Payment) -> Payment:
    return record_of(
        row,
        Payment,
        provider=row.provider.code,
        provider_reference=row.reference,
        undoes=row.origin_id,
        amendments=amendments_of(row),
    )


@routes.lists(
    "List players' payments through providers, newest first", present_payment, PaymentFilter
)
class Payments(ListView):
    permission_classes = [needs("payments.view_payment")]

    def get_queryset(self) -> QuerySet[models.Payment]:
        wanted = query(self.request, PaymentFilter)
        rows = models.Payment.objects.exclude(player=None).select_related("provider")
        rows = rows.prefetch_related("amendments")
        if wanted.provider_reference is not None:
            rows = rows.filter(providers.exactly(wanted.provider_reference.strip()))
        provider = providers.find_provider(wanted.provider) if wanted.provider else None
        return narrowed(
            rows, wanted, "at", provider=provider, kind=wanted.kind, player=wanted.player
        )
