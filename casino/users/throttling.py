"""Rate limits, counted in PostgreSQL so that they hold across processes and machines.

A caller may spend a minute's allowance at once, and it comes back evenly (the generic cell rate
algorithm). All that is stored is the time at which it will be whole again.
"""

import math
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models.functions import Now
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from casino.users.addresses import network_of
from casino.users.models import Allowance
from ledger import sql

MINUTE = timedelta(minutes=1)

_SPEND_FOR = """
    INSERT INTO users_allowance AS a (caller, whole_again_at)
    SELECT caller, statement_timestamp() + $2 FROM ({}) AS callers(caller) ORDER BY 1
    ON CONFLICT (caller) DO UPDATE
    SET whole_again_at = greatest(a.whole_again_at + $2, excluded.whole_again_at)
    WHERE a.whole_again_at + $2 <= clock_timestamp() + interval '1 minute'
    RETURNING caller
"""
SPEND = _SPEND_FOR.format("SELECT $1::text")
_SPEND_FOR_PLAYERS = _SPEND_FOR.format("""
    SELECT DISTINCT u.id::text FROM users_token t JOIN users_user u ON u.id = t.user_id
    WHERE t.digest = ANY($1::text[]) AND NOT u.is_staff AND t.expires_at > statement_timestamp()
""")


def spend(caller: str, per_minute: int) -> int:
    """Counts a request and returns 0, or refuses it and returns the seconds to wait."""
    if not per_minute:
        return 0
    cost = MINUTE // per_minute
    return 0 if sql.run(SPEND, (caller, cost)) else math.ceil(cost.total_seconds())


def spending(digests: Iterable[str]) -> sql.Query:
    """Counts one request for each player among the tokens' holders, and names those counted."""
    per_minute = settings.CASINO_PLAYER_REQUESTS_PER_MINUTE
    return _SPEND_FOR_PLAYERS, (
        sql.as_array(digests if per_minute else ()),
        MINUTE // (per_minute or 1),
    )


def spend_anonymously(request: HttpRequest) -> int:
    return spend(network_of(request), settings.CASINO_ANONYMOUS_REQUESTS_PER_MINUTE)


def forget_idle_callers() -> None:
    Allowance.objects.filter(whole_again_at__lt=Now()).delete()


class RateLimit(BaseThrottle):
    wait_seconds = 0

    def allow_request(self, request: Request, view: Any) -> bool:
        user = request.user
        bearer: Any = request.auth
        if not user.is_authenticated:
            self.wait_seconds = spend_anonymously(request)
        elif user.is_staff:
            # An integration that runs away must not shut out its issuer, nor the others.
            caller = str(user.pk) if user.scope is None else bearer.digest
            self.wait_seconds = spend(caller, settings.CASINO_STAFF_REQUESTS_PER_MINUTE)
        elif not bearer.counted:
            self.wait_seconds = spend(str(user.pk), settings.CASINO_PLAYER_REQUESTS_PER_MINUTE)
        return not self.wait_seconds

    def wait(self) -> int:
        return self.wait_seconds
