"""What waits in each seamless operator's outbox, and for how long."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Min, Q, QuerySet, Sum

from casino.players.models import Operator
from casino.players.seamless.holds import HELD
from casino.players.seamless.models import Movement, MovementState
from casino.players.seamless.outbox import NO_SUCH_BET

LATE_AFTER = timedelta(minutes=1)
# It is repeated only in case its bet is still on the way, and nobody is waiting for it.
_PRECAUTION = Q(is_held=False, outcome=NO_SUCH_BET)


class Backlog(NamedTuple):
    """`owed` is what the players have yet to get, by currency. `since` is when the oldest was made
    that waits for the wallet, and not for a case of ours.
    """

    operator: Operator
    movements: int
    owed: dict[str, int]
    since: datetime | None

    def lag(self, now: datetime) -> timedelta:
        return max(now - (self.since or now), timedelta(0))

    def is_late(self, now: datetime) -> bool:
        return self.lag(now) > LATE_AFTER


def seamless_operators() -> QuerySet[Operator]:
    return Operator.objects.filter(wallet__isnull=False).order_by("name")


def backlogs(**which: object) -> list[Backlog]:
    """One for each seamless operator, even with nothing waiting."""
    operators = list(seamless_operators().filter(**which))
    waiting = Movement.objects.filter(
        state=MovementState.WAITING, operator__in=[one.code for one in operators]
    )
    held_here = Q(round__in=waiting.filter(outcome__startswith=HELD).values("round"))
    sums = waiting.values("operator", "currency").annotate(
        movements=Count("*"),
        owed=Sum("amount", filter=Q(is_held=True)),
        since=Min("created_at", filter=~_PRECAUTION & ~held_here),
    )
    rows, found = list(sums.order_by("currency")), []
    for operator in operators:
        own = [row for row in rows if row["operator"] == operator.code]
        owed = {row["currency"]: row["owed"] for row in own if row["owed"]}
        since = min((row["since"] for row in own if row["since"]), default=None)
        found.append(Backlog(operator, sum(row["movements"] for row in own), owed, since))
    return found
