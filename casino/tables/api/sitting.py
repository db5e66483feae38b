"""The caller's sitting: how long it has lasted, what it has won or lost, and its reality checks."""

from datetime import datetime, timedelta
from typing import Annotated, Any

from django.db.models import F, Sum
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from casino.api import routes
from casino.api.permissions import IsPlayer
from casino.tables.models import Wager
from casino.users import sittings
from casino.users.models import Token
from games.core.records import WagerStatus
from ledger import clock

# A wager that was still in play at the sign-in is looked for this far back.
_LONGEST_IN_PLAY = timedelta(days=1)
_NOT_PLAYED = (WagerStatus.OPEN, WagerStatus.CANCELLED, WagerStatus.VOID)


class Sitting(Struct, frozen=True):
    """`net` is by currency: what wagers and matches that have ended since `started_at` won or lost.

    `reality_check_due_at` is null until the client says that it shows the check. From that time
    until the check is answered, a new stake gets 409 `reality_check_due`.
    """

    started_at: datetime
    server_time: datetime
    expires_at: datetime
    net: dict[str, int]
    reality_check_minutes: int
    reality_check_due_at: datetime | None


class SittingChange(Struct, frozen=True):
    """Once `idle_seconds` has been sent, the sign-in ends 30 minutes after the player's last touch
    or key. Neither that nor `shows_reality_check` can be undone."""

    shows_reality_check: bool = False
    idle_seconds: Annotated[int, Meta(ge=0, le=1800)] | None = None
    reality_check_minutes: Annotated[int, Meta(ge=1, le=240)] | None = None


def _sitting(digest: str) -> Sitting:
    token = get_object_or_404(Token.objects.select_related("user"), digest=digest)
    now, began_at = clock.now(), token.sitting_began_at or token.created_at
    ended = Wager.objects.filter(
        player=token.user_id,
        placed_at__gte=began_at - _LONGEST_IN_PLAY,
        closed_at__range=(began_at, now),
    ).exclude(status__in=_NOT_PLAYED)
    net = ended.values("currency").annotate(net=Sum(F("payout") - F("amount")))
    return Sitting(
        started_at=began_at,
        server_time=now,
        expires_at=token.expires_at,
        net={row["currency"]: int(row["net"]) for row in net},
        reality_check_minutes=token.user.reality_check_minutes,
        reality_check_due_at=token.reality_check_due_at,
    )


class OwnSitting(APIView):
    permission_classes = [IsPlayer]

    @routes.reads("The time and net result of this sign-in")
    def get(self, request: Request) -> Sitting:
        bearer: Any = request.auth
        return _sitting(bearer.digest)

    @routes.changes("Report activity, or set up reality checks")
    def post(self, request: Request, sent: SittingChange) -> Sitting:
        bearer: Any = request.auth
        if sent.reality_check_minutes:
            sittings.choose_interval(user=bearer.user, minutes=sent.reality_check_minutes)
        if sent.shows_reality_check:
            sittings.start_reality_checks(digest=bearer.digest)
        if sent.idle_seconds is not None:
            sittings.report_activity(digest=bearer.digest, idle_seconds=sent.idle_seconds)
        return _sitting(bearer.digest)


class RealityCheck(APIView):
    permission_classes = [IsPlayer]

    @routes.changes("Answer a reality check, to carry on playing")
    def post(self, request: Request) -> Sitting:
        bearer: Any = request.auth
        sittings.answer_reality_check(digest=bearer.digest)
        return _sitting(bearer.digest)
