"""Lock-out by username, kept by django-axes. Every test of a password or a code runs in here."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from axes.handlers.proxy import AxesProxyHandler as Axes
from axes.models import AccessAttempt
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from casino.staff.log import required_reason
from casino.usernames import fold
from casino.users.access_log import note
from casino.users.addresses import address_of
from casino.users.models import User
from games.core.refusals import Forbidden
from ledger import sql


class Denied(Forbidden):
    """Somebody has not shown who they are."""


class WrongGuess(Denied):
    """A wrong password or code, which counts towards a lock-out."""


@contextmanager
def attempt(request: HttpRequest, username: str) -> Iterator[None]:
    """A denial raised inside undoes the block, but is itself logged and counted.

    Attempts on one name take turns, so that guesses sent at once get no more tries than others.
    """
    user = User.objects.named(username).first()
    # A name that is nobody's locks too, or the lock-out would tell which names exist.
    name = user.username if user else _as_stranger(username)
    with transaction.atomic():
        take_turn(name)
        if _is_locked(name):
            minutes = settings.AXES_COOLOFF_TIME.total_seconds() / 60
            raise Denied(
                "locked_out",
                f"Too many failed attempts. Try again in {minutes:.0f} min, or ask a manager.",
                minutes=round(minutes),
            )
        try:
            with transaction.atomic():
                yield
            return
        except Denied as raised:
            denial = raised
        origin = {"address": address_of(request)}
        note("sign_in_failed", user, by=None, reason=denial.detail, after=origin)
        if isinstance(denial, WrongGuess):
            Axes.user_login_failed(__name__, {"username": name}, _blank_request())
            if _is_locked(name):
                note("locked_out", user, by=None, after=origin)
    raise denial


def take_turn(username: str) -> None:
    """Until the transaction ends, nobody else tests or changes this user's credentials."""
    sql.take_turn(f"sign-in {username}")


def forgive(user: User) -> None:
    Axes.reset_attempts(username=user.username)


@transaction.atomic
def unlock(*, user: User, by: User | None, reason: str) -> None:
    reason = required_reason(reason)
    take_turn(user.username)
    if _is_locked(user.username):
        note("unlocked", user, by=by, reason=reason)
    forgive(user)


def locked_until() -> dict[str, datetime]:
    """By username."""
    wait = settings.AXES_COOLOFF_TIME
    locked = AccessAttempt.objects.filter(
        failures_since_start__gte=settings.AXES_FAILURE_LIMIT,
        attempt_time__gte=timezone.now() - wait,
    )
    return {str(row.username): row.attempt_time + wait for row in locked}


def forget(username: str) -> None:
    """Also the attempts on it from before it was anybody's."""
    AccessAttempt.objects.filter(username__in=[username, _as_stranger(username)]).delete()


def _as_stranger(username: str) -> str:
    return hashlib.sha256(fold(username).encode()).hexdigest()


def _is_locked(name: str) -> bool:
    return Axes.is_locked(_blank_request(), {"username": name})


def _blank_request() -> HttpRequest:
    """axes would store the real one's form, codes included, and keep a count per browser."""
    return HttpRequest()
