"""Withdrawals that players ask for: their own routes, and staff's lists."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import IsPlayer, needs
from casino.payments import models, second_person, withdrawals
from casino.payments.models import WithdrawalStatus
from casino.players.api.me import calling_player
from games.core.fields import Amount

REQUESTS = models.WithdrawalRequest.objects.select_related("provider", "approval")


class NewWithdrawalRequest(Struct, frozen=True):
    amount: Amount
    currency: Annotated[str, Meta(examples=["INR"])]


class OwnWithdrawalRequest(Struct, frozen=True, kw_only=True):
    """`changed_at` is when it took its status. It can be cancelled until it is approved.

    `paid_amount` is what has reached the player and stayed there. An amendment changes it, even to
    0, and leaves the `status` alone.
    """

    id: UUID
    status: WithdrawalStatus
    amount: int
    currency: str
    requested_at: datetime
    changed_at: datetime
    can_cancel: bool = False
    paid_amount: int = 0


class WithdrawalRequest(OwnWithdrawalRequest, frozen=True):
    """`first_approved_by` is set while a large one waits for a second person.

    One that `is_recalled` was approved, and is `requested` again: it must not be paid.
    """

    player: UUID
    needs_two: bool
    first_approved_by: UUID | None
    provider: str | None
    provider_reference: str | None
    is_recalled: bool = False


class OwnWithdrawalFilter(Period, frozen=True):
    status: WithdrawalStatus | None = None


class WithdrawalFilter(OwnWithdrawalFilter, frozen=True):
    player: UUID | None = None


def _for_its_player(row: models.WithdrawalRequest) -> OwnWithdrawalRequest:
    return record_of(row, OwnWithdrawalRequest)


def for_staff(row: models.WithdrawalRequest, needs_two: bool | None = None) -> WithdrawalRequest:
    first = withdrawals.first_approval(row)
    return record_of(
        row,
        WithdrawalRequest,
        needs_two=second_person.needs_two(row) if needs_two is None else needs_two,
        first_approved_by=first.requested_by_id if first else None,
        provider=row.provider.code if row.provider else None,
        provider_reference=row.reference or None,
    )


@routes.lists("The caller's withdrawals, newest first", _for_its_player, OwnWithdrawalFilter)
class OwnRequests(ListView):
    permission_classes = [IsPlayer]

    def get_queryset(self) -> QuerySet[models.WithdrawalRequest]:
        wanted = query(self.request, OwnWithdrawalFilter)
        own = calling_player(self.request).withdrawal_requests.with_payouts()
        return narrowed(own, wanted, "requested_at", status=wanted.status)

    @routes.changes(
        "Ask for a withdrawal, whose amount is held at once", status=201, key_required=True
    )
    def post(self, request: Request, sent: NewWithdrawalRequest) -> OwnWithdrawalRequest:
        return _for_its_player(withdrawals.ask(player=calling_player(request), **asdict(sent)))


class Cancel(APIView):
    permission_classes = [IsPlayer]

    @routes.changes("Take back a withdrawal that is not yet approved")
    def post(self, request: Request, id: UUID) -> OwnWithdrawalRequest:
        return _for_its_player(withdrawals.cancel(id, player=calling_player(request)))


@routes.lists("List withdrawals, oldest first", WithdrawalRequest, WithdrawalFilter)
class Requests(ListView):
    permission_classes = [needs("payments.view_withdrawalrequest")]
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[models.WithdrawalRequest]:
        wanted = query(self.request, WithdrawalFilter)
        rows = REQUESTS.with_payouts()
        return narrowed(rows, wanted, "requested_at", status=wanted.status, player=wanted.player)

    def present(self, rows: Sequence[models.WithdrawalRequest]) -> list[WithdrawalRequest]:
        taking_two = second_person.needing_two(rows)
        return [for_staff(row, row.id in taking_two) for row in rows]


class OneRequest(APIView):
    permission_classes = [needs("payments.view_withdrawalrequest")]

    @routes.reads("One withdrawal")
    def get(self, request: Request, id: UUID) -> WithdrawalRequest:
        return for_staff(get_object_or_404(REQUESTS, id=id))
