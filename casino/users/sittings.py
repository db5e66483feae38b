"""A sitting is a player's time without a break: its reality checks, and its end when idle.

Both bind only a sign-in whose client has asked for them, and cannot be turned off again.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Min, Q, Value
from django.db.models.functions import Coalesce, Greatest, Least, Now

from casino.users.models import Token, TokenQuerySet, User
from ledger import clock

IDLE_FOR = timedelta(minutes=30)


def report_activity(*, digest: str, idle_seconds: int) -> None:
    """The sign-in ends `IDLE_FOR` after the latest activity that any of its pages has reported."""
    ends_at = Now() + (IDLE_FOR - timedelta(seconds=idle_seconds))
    sign_in = _sign_in(digest).live()
    sign_in.filter(latest_expiry=None).update(
        latest_expiry=F("expires_at"), expires_at=Least("expires_at", ends_at)
    )
    sign_in.update(expires_at=Least("latest_expiry", Greatest("expires_at", ends_at)))


def start_reality_checks(*, digest: str) -> None:
    """They count from the sitting's start, so asking late or signing in again puts nothing off."""
    began, due = Min(Coalesce("sitting_began_at", "created_at")), Min("reality_check_due_at")
    began_at, due_at = _in_use_beside(digest).aggregate(began=began, due=due).values()
    first = F("created_at") + _interval(digest)
    _sign_in(digest).filter(reality_check_due_at=None).update(
        sitting_began_at=began_at and Least("created_at", Value(began_at)),
        reality_check_due_at=Least(first, Value(due_at)) if due_at else first,
    )


def answer_reality_check(*, digest: str) -> None:
    """For all the sitting's sign-ins. An answer before the check is due changes nothing."""
    now = clock.now()
    is_due, next_at = Q(reality_check_due_at__lte=now), now + _interval(digest)
    if _sign_in(digest).filter(is_due).update(reality_check_due_at=next_at):
        _in_use_beside(digest).filter(is_due).update(reality_check_due_at=next_at)


@transaction.atomic
def choose_interval(*, user: User, minutes: int) -> None:
    """For all their sign-ins. It can bring the next check nearer, and never put it off."""
    User.objects.filter(pk=user.pk).update(reality_check_minutes=minutes)
    soonest = clock.now() + timedelta(minutes=minutes)
    later = Token.objects.filter(user=user.pk, reality_check_due_at__gt=soonest)
    later.update(reality_check_due_at=soonest)


def _sign_in(digest: str) -> TokenQuerySet:
    return Token.objects.of_sign_ins().filter(digest=digest)


def _in_use_beside(digest: str) -> TokenQuerySet:
    """The player's other sign-ins that show the check.

    One that reports no activity does not end when idle, so a check left unanswered stands for that.
    """
    others = Token.objects.of_sign_ins().live().exclude(digest=digest)
    return others.filter(
        Q(latest_expiry__isnull=False) | Q(reality_check_due_at__gt=clock.now() - IDLE_FOR),
        user__in=_sign_in(digest).values("user"),
        reality_check_due_at__isnull=False,
    )


def _interval(digest: str) -> timedelta:
    chosen = _sign_in(digest).values_list("user__reality_check_minutes", flat=True)
    return timedelta(minutes=chosen.first() or 0)
