"""Limits and exclusions: a player reads and sets their own, and staff read anybody's."""

from typing import Annotated, Any
from uuid import UUID

from django import forms
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.adminkit.forms import StaffReason
from casino.adminkit.record_forms import look
from casino.api import routes
from casino.api.permissions import IsPlayer, needs
from casino.players.api.me import calling_player, running_exclusion
from casino.players.models import ExclusionKind, LimitKind, LimitPeriod, Player
from casino.players.protection import exclusions, limits
from casino.players.records.answers import RunningExclusion
from games.core.fields import MAX_AMOUNT, MONEY
from ledger import clock

_LENGTHS = {
    kind.value: f"{kind.label}: {least} to {most} days"
    for kind, (least, most) in exclusions.DAYS.items()
}


class NewLimit(Struct, frozen=True):
    """A null `amount` removes the limit. Staff must give a `reason`."""

    kind: Annotated[LimitKind, look(label="Limit on")]
    period: Annotated[LimitPeriod, look(label="Per", help="The last 24 hours, 7 days or 30 days.")]
    currency: Annotated[str, Meta(examples=["INR"])]
    amount: (
        Annotated[
            int,
            Meta(ge=0, le=MAX_AMOUNT),
            MONEY,
            look(none=("remove", "Remove the limit that staff set")),
        ]
        | None
    )
    reason: StaffReason = ""


class LimitList(Struct, frozen=True):
    """Always one page."""

    results: list[limits.LimitInForce]
    next: None = None


class NewExclusion(Struct, frozen=True):
    """A time-out is 1 to 179 `days`; a self-exclusion is 180 or more, or null for no end.

    Staff must give a `reason`.
    """

    kind: Annotated[ExclusionKind, look(widget=forms.RadioSelect, labels=_LENGTHS)]
    days: (
        Annotated[
            int,
            Meta(ge=1, le=exclusions.MAX_DAYS),
            look(none=("endless", "A self-exclusion with no end")),
        ]
        | None
    )
    reason: StaffReason = ""


class ExclusionStatus(Struct, frozen=True):
    exclusion: RunningExclusion | None


def limit_list(player: Player) -> LimitList:
    return LimitList(limits.limits_of(player, clock.now()))


def exclusion_status(player: Player) -> ExclusionStatus:
    return ExclusionStatus(running_exclusion(player))


def _player(request: Request, id: UUID | None) -> Player:
    user: Any = request.user
    reached = Player.objects.of(user.operator)
    return calling_player(request) if id is None else get_object_or_404(reached, pk=id)


class Limits(APIView):
    permission_classes: Any = [needs("players.view_player")]
    for_operators = {"GET"}

    @routes.reads("The limits in force")
    def get(self, request: Request, id: UUID | None = None) -> LimitList:
        return limit_list(_player(request, id))


class Exclusions(APIView):
    permission_classes: Any = [needs("players.view_player")]
    for_operators = {"GET"}

    @routes.reads("The time-out or self-exclusion that is running")
    def get(self, request: Request, id: UUID | None = None) -> ExclusionStatus:
        return exclusion_status(_player(request, id))


class OwnLimits(Limits):
    permission_classes = [IsPlayer]

    @routes.changes("Set a limit: a tighter one holds at once, a looser one after 24 hours")
    def post(self, request: Request, sent: NewLimit) -> LimitList:
        player = calling_player(request)
        limits.set_limit(player=player, by=request.user, **asdict(sent))
        return limit_list(player)


class OwnExclusion(Exclusions):
    permission_classes = [IsPlayer]

    @routes.changes("Start or lengthen a time-out or self-exclusion, which nobody can shorten")
    def post(self, request: Request, sent: NewExclusion) -> ExclusionStatus:
        player = calling_player(request)
        exclusions.exclude(player=player, by=request.user, **asdict(sent))
        return exclusion_status(player)
