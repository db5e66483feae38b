"""The routes that read movements and the outbox. A session's token is in none of them."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import Struct
from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.filters import Period, narrowed
from casino.api.formats import query, record_of
from casino.api.paging import ListView
from casino.api.permissions import needs
from casino.operators.wallets.backlog import backlogs
from casino.operators.wallets.interventions import MAY_VIEW
from casino.operators.wallets.reconciling import api as reconciling
from casino.players.operators import OperatorCode, acting_for
from casino.players.seamless.holds import HELD
from casino.players.seamless.models import Movement, MovementKind, MovementState
from ledger import clock


class WalletMovement(Struct, frozen=True):
    """`id` is the wallet's `transaction_uuid`, and `bet_id` its `reference_transaction_uuid`.

    `amount` is in minor units. `attempts` are the tries that failed, and `outcome` is the last
    answer. Only one that is `waiting` has a `next_try_at`.
    """

    id: UUID
    operator: str
    player: UUID
    external_id: str
    kind: MovementKind
    state: MovementState
    currency: str
    amount: int
    round: UUID
    bet_id: UUID | None
    created_at: datetime
    attempts: int
    outcome: str
    next_try_at: datetime | None
    ended_at: datetime | None


class MovementFilter(Period, frozen=True):
    operator: OperatorCode | None = None
    player: UUID | None = None
    round: UUID | None = None
    kind: MovementKind | None = None
    state: MovementState | None = None


class OperatorBacklog(Struct, frozen=True):
    """`owed` is what its players have yet to get, in minor units by currency."""

    operator: str
    movements: int
    owed: dict[str, int]
    waiting_since: datetime | None
    is_late: bool


class Outbox(Struct, frozen=True):
    operators: list[OperatorBacklog]


def movement_of(row: Movement) -> WalletMovement:
    return record_of(
        row,
        WalletMovement,
        external_id=row.player.external_id,
        next_try_at=row.due_at if row.state == MovementState.WAITING else None,
    )


def _as_told(row: Movement, request: Request) -> WalletMovement:
    """An operator is not told that we suspect its player."""
    told = movement_of(row)
    is_secret = acting_for(request.user, None) and row.outcome.startswith(HELD)
    return replace(told, outcome="") if is_secret else told


def _reached(request: Request, asked: str | None = None) -> QuerySet[Movement]:
    rows, operator = Movement.objects.select_related("player"), acting_for(request.user, asked)
    return rows.filter(operator__code=operator) if operator else rows


class _Reader(APIView):
    permission_classes = [needs(MAY_VIEW)]
    for_operators = {"GET"}


@routes.lists(
    "Seamless wallets' movements: newest first, or oldest first with state=waiting",
    WalletMovement,
    MovementFilter,
)
class Movements(_Reader, ListView):
    def get_queryset(self) -> QuerySet[Movement]:
        wanted = query(self.request, MovementFilter)
        self.ordering = ("id",) if wanted.state is MovementState.WAITING else ("-id",)
        equal = {name: getattr(wanted, name) for name in ("player", "round", "kind", "state")}
        return narrowed(_reached(self.request, wanted.operator), wanted, "created_at", **equal)

    def present(self, rows: Sequence[Movement]) -> list[WalletMovement]:
        return [_as_told(row, self.request) for row in rows]


class OneMovement(_Reader):
    @routes.reads("A movement")
    def get(self, request: Request, id: UUID) -> WalletMovement:
        return _as_told(get_object_or_404(_reached(request), id=id), request)


class Backlogs(_Reader):
    @routes.reads("What waits to be sent to each seamless operator's wallet")
    def get(self, request: Request) -> Outbox:
        own, now = acting_for(request.user, None), clock.now()
        rows = [
            OperatorBacklog(one.operator.code, one.movements, one.owed, one.since, one.is_late(now))
            for one in (backlogs(code=own) if own else backlogs())
        ]
        return Outbox(rows)


urlpatterns = [
    path("movements", Movements.as_view()),
    path("movements/<uuid:id>", OneMovement.as_view()),
    path("outbox", Backlogs.as_view()),
    *reconciling.urlpatterns,
]
